"""Who will qualify, judged before a season is over, and the advice that follows from it.

"Certain" and "out of reach" are proofs, and lean towards saying nothing. Anyone may miss any game,
newcomers may arrive, and being level on points counts as being caught.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from heapq import nsmallest
from itertools import accumulate, islice, takewhile, zip_longest
from math import ceil

from finals.rules.qualifying import RankedPlayer
from pubpoker.shared import phrases
from pubpoker.shared.phrases import ordinal

ZERO = Decimal(0)
ROUNDING = Decimal("1e-6")
"""Split places give recurring decimals, so a smaller gap than this may be no gap."""

Scores = Mapping[str, Decimal]

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Verdict(StrEnum):
    CERTAIN = "certain"
    IN_THE_PLACES = "in_the_places"
    RESERVE = "reserve"
    CHASING = "chasing"
    OUT_OF_REACH = "out_of_reach"
    """Not even as a reserve, so no seat can pass down to them."""
    UNAVAILABLE = "unavailable"
    """A seat would pass them by, and the public is not told why."""
    TOO_FEW_GAMES = "too_few_games"
    """They can no longer play as many as qualifying needs."""


@dataclass(frozen=True)
class RemainingSeason:
    """A table, and all that can still be added to it."""

    rows: Sequence[RankedPlayer]
    """Those who can take a seat, best first, with their ranks in the whole table."""
    places: int
    last_reserve: int
    games: int
    """The most that can still be played, or sent in."""
    scores: Sequence[Decimal]
    """What each place can gain on a rival, in any field that is allowed for. Empty if unknown."""
    late: Sequence[Sequence[Scores]] = ()
    """For each lost game whose week has any, the late results. At most one is reinstated."""
    unavailable: Sequence[RankedPlayer] = ()
    """Their seats pass down, but they still take up ranks above the last reserve."""
    games_short: int = 0
    """Of the season's minimum. Until it is none, there may be no seats at all."""
    extra_places: int = 0
    """The most that newcomers can add, where the places are a percentage."""
    games_needed: Mapping[str, int] = field(default_factory=dict)
    """By player, for those of `rows` who have yet to play enough."""
    skipped: Sequence[RankedPlayer] = ()
    """They can no longer play enough. `last_reserve` allows for the ranks that they take up."""
    any_bonus: bool = False
    """An organiser can add any number to `scores`, so those guide the advice but prove nothing."""

    @property
    def over(self) -> bool:
        return not (self.games or self.late)

    @property
    def is_bounded(self) -> bool:
        """Whether there is a known limit to what a game can change."""
        return bool(self.scores) and not self.any_bonus

    def verdict(self, row: RankedPlayer) -> Verdict:
        if row in self.skipped:
            return Verdict.TOO_FEW_GAMES
        if row in self.unavailable:
            return Verdict.UNAVAILABLE
        if self.in_line(row) and row.rank <= self.last_reserve:
            certain = self.safe(row) and not self.games_short
            return Verdict.CERTAIN if certain else Verdict.IN_THE_PLACES
        if row.rank <= self.last_reserve:
            return Verdict.RESERVE
        return Verdict.CHASING if self.can_reach(row, self.last_reserve) else Verdict.OUT_OF_REACH

    def in_line(self, row: RankedPlayer) -> bool:
        """Whether they are in the places, among those who can take a seat."""
        passed_over = sum(each.rank < row.rank for each in (*self.unavailable, *self.skipped))
        return row.rank - passed_over <= self.places

    def can_reach(self, row: RankedPlayer, rank: int) -> bool:
        """False only if they would miss it by winning every game while all above stayed home."""
        if self.over:
            return row.rank <= rank
        if not self.is_bounded:
            return True
        rank += self.extra_places
        best = row.points + self.games * self._most + ROUNDING
        above = takewhile(lambda rival: rival.points > best, self.rows)
        eligible = (rival for rival in above if rival.player not in self.games_needed)
        clear = (r for r in eligible if r.points - self._swing(row.player, r.player) > best)
        return len(list(islice(clear, rank))) < rank

    def leads(self, row: RankedPlayer) -> list[Decimal]:
        """Over each rival who would have to pass them for them to drop out of the places."""
        rivals = islice((each for each in self.rows if each is not row), self.places)
        leads = [row.points - rival.points for rival in rivals]
        return nsmallest(self.places, leads + [row.points] * self.places)

    @cached_property
    def _most(self) -> Decimal:
        return max(self.scores)

    def safe(self, row: RankedPlayer) -> bool:
        """For someone in the places: whether no result can put them out."""
        if self.over:
            return sum(each.rank <= row.rank for each in self.rows) <= self.places
        if not self.is_bounded or row.player in self.games_needed:
            return False
        above = sum(each.points >= row.points for each in self.unavailable)
        skipped = sum(each.rank <= self.last_reserve for each in self.skipped)
        if self.places + above > self.last_reserve - skipped:
            return False
        leads = self._least_leads(row) if self.late else self.leads(row)
        return leads_are_safe(nsmallest(self.places, leads), self.scores, self.games)

    def _least_leads(self, row: RankedPlayer) -> Iterator[Decimal]:
        """Over everyone, if just the late results that suit each rival were reinstated."""
        totals = {player: ZERO for week in self.late for game in week for player in game}
        totals |= {each.player: each.points for each in self.rows}
        for rival, points in totals.items():
            if rival != row.player:
                yield row.points - points - self._swing(rival, row.player)
        yield from [row.points] * self.places

    def _swing(self, player: str, rival: str) -> Decimal:
        """The most that late results can gain the player on the rival."""
        gains = (
            max(ZERO, *(game.get(player, 0) - game.get(rival, ZERO) for game in week))
            for week in self.late
        )
        return sum(gains, ZERO)


def leads_are_safe(leads: Sequence[Decimal], scores: Sequence[Decimal], games: int) -> bool:
    """Whether it is impossible for all these leads to be closed together.

    However they finish, and even if they share places, any k rivals take no more from a game than
    its k best scores. So it is enough that the k longest leads add up to more than that.
    """
    best = sorted(scores, reverse=True)[: len(leads)]
    pairs = zip_longest(sorted(leads, reverse=True), best, fillvalue=ZERO)
    return any(spare > ROUNDING for spare in accumulate(a - games * b for a, b in pairs))


def largest_field(fields: Sequence[int]) -> int:
    """Half as many again as the season's biggest, rounded up to ten, and at least twenty."""
    return max(ceil(max(fields, default=0) * 1.5 / 10) * 10, 20)


@dataclass(frozen=True)
class NextGame:
    when: str
    """Such as "on Tuesday"."""
    scores: Sequence[Decimal]
    """For each place, in a field of the size that is expected."""
    is_within_a_week: bool = True
    results_by_then: int = 1
    """Its own, and those of earlier weeks that can still be sent in."""
    has_extras: bool = False
    """A bonus or a weight may be added to `scores`, so no finish is sure to be enough."""

    def __str__(self) -> str:
        return f"{self.when} ({len(self.scores)} playing)"


@dataclass(frozen=True)
class Advice:
    """It has no subject, since anyone may read it about anyone."""

    position: str
    next_game: str = ""
    finish_needed: int | None = None
    """The lowest finish that takes them into the places, or keeps them there."""

    def __str__(self) -> str:
        return f"{self.position} {self.next_game}".strip()


def advise(
    remaining: RemainingSeason, row: RankedPlayer, verdict: Verdict, game: NextGame | None
) -> Advice:
    if verdict == Verdict.CERTAIN:
        return Advice("Certain of a seat.")
    if verdict == Verdict.UNAVAILABLE:
        return Advice("A seat won in this place passes down.")
    if verdict == Verdict.OUT_OF_REACH:
        return Advice("A seat is out of reach this season.")
    if verdict == Verdict.TOO_FEW_GAMES:
        return Advice("Has too few games to qualify this season.")
    advice = _standing(remaining, row, verdict, game)
    if needed := remaining.games_needed.get(row.player):
        more = phrases.counted(needed, "more game")
        return replace(advice, position=f"{advice.position} Must play {more} to qualify.")
    return advice


def _standing(
    remaining: RemainingSeason, row: RankedPlayer, verdict: Verdict, game: NextGame | None
) -> Advice:
    if verdict == Verdict.IN_THE_PLACES:
        return _defend(remaining, row, game)
    if remaining.in_line(row):
        return Advice(f"A seat passes down only as far as {ordinal(remaining.last_reserve)}.")
    if not remaining.can_reach(row, remaining.places):
        hope = "A reserve" if verdict == Verdict.RESERVE else "May yet be a reserve"
        return Advice(f"{hope}, but cannot reach {_top(remaining)}.")
    return _chase(remaining, row, game)


def _defend(remaining: RemainingSeason, row: RankedPlayer, game: NextGame | None) -> Advice:
    if remaining.safe(row):
        more = phrases.counted(remaining.games_short, "more game")
        return Advice(f"Safe, but seats need {more} or head office's approval.")
    if remaining.over:
        return Advice(f"Joint {ordinal(row.rank)}, so a draw may decide the seat.")
    if not remaining.scores or row.player in remaining.games_needed:
        return Advice(f"In {_top(remaining)}.")
    leads = remaining.leads(row)
    margin = f"{_points(leads[-1])} clear" if leads[-1] > 0 else "but level with someone"
    position = f"In {_top(remaining)}, {margin}."
    if game is None:
        return Advice(position)
    if replace(remaining, games=game.results_by_then).safe(row):
        when = "this week" if game.is_within_a_week else game.when
        return Advice(f"Safe {when}, whatever happens. {position}")
    if leads_are_safe(leads, game.scores, 1):
        return Advice(position, f"Should be safe {game}.")
    if game.has_extras:
        return Advice(position)
    best = sorted(game.scores, reverse=True)[: remaining.places + 1]

    def safe_with(score: Decimal) -> bool:
        others = list(best)
        if score in others:
            others.remove(score)
        return leads_are_safe([lead + score for lead in leads], others, 1)

    place = len(list(takewhile(safe_with, game.scores)))
    if not place:
        return Advice(position)
    aim = f"Needs {_finish(place, game)} {game} to be sure of staying there."
    return Advice(position, aim, place)


def _chase(remaining: RemainingSeason, row: RankedPlayer, game: NextGame | None) -> Advice:
    if not remaining.scores:
        return Advice(f"Outside {_top(remaining)}.")
    gap = remaining.rows[remaining.places - 1].points - row.points
    position = f"{_points(gap)} off" if gap else "Level on points with"
    position += f" {_top(remaining)}."
    if game is None:
        return Advice(position)
    if place := len(list(takewhile(lambda score: score > gap + ROUNDING, game.scores))):
        aim = f"Needs {_finish(place, game)} {game} to get in, as it stands."
        return Advice(position, aim, place)
    passed_over = (*remaining.unavailable, *remaining.skipped)
    after = row.points + game.scores[0] - ROUNDING
    rivals = (each for each in (*remaining.rows, *passed_over) if each is not row)
    rank = 1 + sum(each.points > after for each in rivals)
    if rank >= row.rank:
        return Advice(position, f"A win {game} is worth {_points(game.scores[0])}.")
    return Advice(position, f"A win {game} would mean {ordinal(rank)}, as it stands.")


def _finish(place: int, game: NextGame) -> str:
    if place == len(game.scores):
        return "only to play"
    return "a win" if place == 1 else f"{ordinal(place)} or better"


def _top(remaining: RemainingSeason) -> str:
    passed_over = (*remaining.unavailable, *remaining.skipped)
    if any(each.rank <= remaining.last_reserve for each in passed_over):
        return "the qualifying places"
    if remaining.places == 1:
        return "first place"
    return f"the top {dict(enumerate(NUMBERS, 2)).get(remaining.places, remaining.places)}"


def _points(points: Decimal) -> str:
    return f"{phrases.points(points)} point{'s' * (points != 1)}"
