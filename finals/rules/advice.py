"""What to tell a player about their place, and about the next game."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile

from finals.rules.outlook import ROUNDING, RunIn, Verdict, holds
from finals.rules.qualifying import Row
from pubpoker.shared import phrases
from pubpoker.shared.phrases import ordinal

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class NextGame:
    when: str
    """Such as "on Tuesday"."""
    scores: Sequence[Decimal]
    """For each place, in a field of the size that is expected."""

    def __str__(self) -> str:
        return f"{self.when}, with {len(self.scores)} playing,"


@dataclass(frozen=True)
class Advice:
    position: str
    next_game: str = ""
    finish_needed: int | None = None
    """The lowest finish that takes them into the places, or keeps them there."""

    def __str__(self) -> str:
        return f"{self.position} {self.next_game}".strip()


def advise(run_in: RunIn, row: Row, verdict: Verdict, game: NextGame | None) -> Advice:
    if verdict == Verdict.CERTAIN:
        return Advice("You are certain of a seat.")
    if verdict == Verdict.UNAVAILABLE:
        return Advice("A seat won in this place passes down.")
    if verdict == Verdict.OUT_OF_REACH:
        return Advice("A seat is out of reach this season.")
    if verdict == Verdict.IN_THE_PLACES:
        return _defend(run_in, row, game)
    if run_in.in_line(row):
        return Advice(f"A seat passes down only as far as {ordinal(run_in.last_reserve)}.")
    if not run_in.can_reach(row, run_in.places):
        hope = "are" if verdict == Verdict.RESERVE else "may yet be"
        return Advice(f"You cannot reach {_top(run_in)}, but you {hope} a reserve.")
    return _chase(run_in, row, game)


def _defend(run_in: RunIn, row: Row, game: NextGame | None) -> Advice:
    if run_in.safe(row):
        more = phrases.counted(run_in.games_short, "more game")
        return Advice(f"Your place is safe, but seats need {more} or head office's approval.")
    if run_in.over:
        return Advice(f"You share {ordinal(row.rank)} place, so a draw may decide the seat.")
    leads = run_in.leads(row)
    margin = f"{_points(leads[-1])} clear" if leads[-1] > 0 else "but level with someone"
    position = f"You are in {_top(run_in)}, {margin}."
    if game is None:
        return Advice(position)
    if holds(leads, game.scores, 1):
        return Advice(position, f"No result {game} takes you out of it as it stands.")
    best = sorted(game.scores, reverse=True)[: run_in.places + 1]

    def safe_with(score: Decimal) -> bool:
        others = list(best)
        if score in others:
            others.remove(score)
        return holds([lead + score for lead in leads], others, 1)

    place = len(list(takewhile(safe_with, game.scores)))
    if not place:
        return Advice(position)
    aim = f"{_finish(place, game)} {game} keeps you there, whatever the others do."
    return Advice(position, aim, place)


def _chase(run_in: RunIn, row: Row, game: NextGame | None) -> Advice:
    gap = run_in.rows[run_in.places - 1].points - row.points
    position = f"You are {_points(gap)} off" if gap else "Only countback keeps you out of"
    position += f" {_top(run_in)}."
    if game is None:
        return Advice(position)
    if place := len(list(takewhile(lambda score: score > gap + ROUNDING, game.scores))):
        aim = f"{_finish(place, game)} {game} takes you into {_top(run_in)} as it stands."
        return Advice(position, aim, place)
    after = row.points + game.scores[0] - ROUNDING
    rivals = (each for each in (*run_in.rows, *run_in.unavailable) if each is not row)
    rank = 1 + sum(each.points > after for each in rivals)
    if rank >= row.rank:
        return Advice(position, f"A win {game} earns you {_points(game.scores[0])}.")
    return Advice(position, f"A win {game} takes you up to {ordinal(rank)} as it stands.")


def _finish(place: int, game: NextGame) -> str:
    if place == len(game.scores):
        return "Any finish"
    return "A win" if place == 1 else f"{ordinal(place)} or better"


def _top(run_in: RunIn) -> str:
    if any(each.rank <= run_in.last_reserve for each in run_in.unavailable):
        return "the qualifying places"
    if run_in.places == 1:
        return "first place"
    return f"the top {dict(enumerate(NUMBERS, 2)).get(run_in.places, run_in.places)}"


def _points(points: Decimal) -> str:
    return f"{phrases.points(points)} point{'s' * (points != 1)}"
