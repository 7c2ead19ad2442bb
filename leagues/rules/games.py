"""Validating a result against its season, choosing its status, and what can be overridden.

Naming a code that is not in `PUBLIC_WORDS` in an override changes nothing.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from leagues.rules.people import CANNOT_BE_ENTERED, Person, SeasonBans, age_on
from leagues.rules.placings import UNWRITTEN, Findings, Listed, check_placings
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Override, Problem
from scoring.books import Book
from scoring.results import EXTRAS, GAME_EXTRAS, Away, Finish, GameExtras, Move, Result

DEADLINE_PASSED = "deadline_passed"
HISTORY = "history"

RULES_FIXED = "rules_fixed"
SEATS_AWARDED = "seats_awarded"

BOOK_LIMITS = {
    "night_size": "The limit on a night's players was set aside",
    "too_many_games": "The limit on a night's games was set aside",
    "too_many_survivors": "The game stopped with more survivors than the rules allow",
    "other_bonus": "A bonus, penalty or weight outside the scheme was allowed",
    "cannot_be_entered": "A limit on who could be entered was set aside",
}
"""A rule book's own objections to a game that can be overridden."""

PUBLIC_WORDS = {
    **BOOK_LIMITS,
    SEATS_AWARDED: "Changed after the season's seats were awarded",
    RULES_FIXED: "The season was rescored under changed rules",
    DEADLINE_PASSED: "The deadline was set aside",
    HISTORY: "Loaded as history, from before this site",
}
"""What anyone may know of an override. Its reason stays with head office and the organisers."""


class GameStatus(StrEnum):
    PUBLISHED = "published"
    HELD = "held"
    """Sent after the deadline, while a timely request for an extension waits."""
    LATE = "late"
    WITHDRAWN = "withdrawn"


OCCUPYING = (GameStatus.PUBLISHED, GameStatus.HELD)
"""The games that fill their week."""
UNSCORED = (GameStatus.HELD, GameStatus.LATE)
"""The results that wait for head office."""

MAX_GIVEN_POINTS = 1_000_000
MAX_GAMES_A_DAY = 50
MAX_GAMES_A_SEASON = 4000
"""So many of the largest possible score still fit in a total's column."""


@dataclass(frozen=True)
class Entry:
    """A result as someone sent it."""

    result: Result
    sources: tuple[str, ...] = ()
    """Where each finish was written, such as "Row 7", if it came from a file."""
    is_complete: bool = False
    """A site has already judged it in full, so loading it as history excuses nothing."""

    @property
    def played_on(self) -> date:
        """For an entry that has passed `check_entry`, and so has a date."""
        if self.result.played_on is None:
            raise ValueError("The entry has not been checked.")
        return self.result.played_on

    def source(self, index: int) -> str:
        written = self.sources[index] if index < len(self.sources) else ""
        return written or f"{UNWRITTEN} {index + 1}"

    def date_problem(self, code: str, detail: str, *, conflict: bool = False) -> Problem:
        prefix = f"{self.sources[0]}: " if self.sources and self.sources[0] else ""
        return Problem(code, prefix + detail, "played_on", conflict)


@dataclass(frozen=True)
class Occasion:
    """What was agreed beforehand about one date's games."""

    moved: Move | None = None
    away: Away | None = None
    book: Book | None = None
    """The season's, with a limit that a vote raised."""


@dataclass(frozen=True)
class SeasonFacts:
    starts_on: date
    ends_on: date
    today: date
    book: Book
    roster: Mapping[str, Person]
    bans: SeasonBans = field(default_factory=SeasonBans)
    occasions: Mapping[date | None, Occasion] = field(default_factory=dict)

    def book_on(self, played_on: date | None) -> Book:
        return self.occasions.get(played_on, Occasion()).book or self.book

    def as_agreed(self, result: Result) -> Result:
        """Where a result says nothing of a move or of being away, its date's occasion does."""
        agreed = self.occasions.get(result.played_on, Occasion())
        return replace(result, moved=result.moved or agreed.moved, away=result.away or agreed.away)


def same_result(one: Result, other: Result) -> bool:
    """Equal but for the order in which the players who share a place were listed."""

    def ordered(result: Result) -> Result:
        finishes = sorted(result.finishes, key=lambda each: (each.place or 0, each.player or ""))
        return replace(result, finishes=tuple(finishes))

    return ordered(one) == ordered(other)


def same_but_for_number(one: Result, other: Result) -> bool:
    return same_result(one, replace(other, number=one.number))


def keeping_extras(correction: Result, stored: Result, given: Collection[str] = ()) -> Result:
    """A field that a correction has for nobody stays as it was, unless `given` names it."""
    plain, finishes = Finish(None, None), correction.finishes
    stated = {
        *given,
        *(name for name in EXTRAS for f in finishes if getattr(f, name) != getattr(plain, name)),
        *(name for name in GAME_EXTRAS if getattr(correction, name) != getattr(GameExtras, name)),
    }
    kept = [name for name in EXTRAS if name not in stated]
    pairs = list(zip(finishes, _counterparts(finishes, stored.finishes), strict=True))
    moved = _moved_knockouts(pairs)

    def completed(finish: Finish, was: Finish) -> Finish:
        values = {name: getattr(was, name) for name in kept}
        if values.get("knockouts") is not None:
            values["knockouts"] = max(values["knockouts"] + moved[finish.player], Decimal(0))
        return replace(finish, **values)

    return replace(
        correction,
        finishes=tuple(completed(each, was) if was else each for each, was in pairs),
        **{name: getattr(stored, name) for name in GAME_EXTRAS if name not in stated},
    )


def _moved_knockouts(pairs: Sequence[tuple[Finish, Finish | None]]) -> Counter[str | None]:
    """What each player gains or loses where a correction names a different collector."""
    successors = {was.player: now.player for now, was in pairs if was}
    moved = Counter[str | None]()
    for now, was in pairs:
        if was and was.knocked_out_by and now.knocked_out_by:
            moved[successors.get(was.knocked_out_by)] -= 1
            moved[now.knocked_out_by] += 1
    return moved


def _counterparts(now: Sequence[Finish], before: Sequence[Finish]) -> list[Finish | None]:
    """The same player or, for a name that was wrong or unknown, whoever has left that place."""
    by_player = {each.player: each for each in before if each.player}
    staying = {each.player for each in now} & by_player.keys()
    left: defaultdict[int | None, deque[Finish]] = defaultdict(deque)
    for each in before:
        if each.player not in staying:
            left[each.place].append(each)

    def counterpart(finish: Finish) -> Finish | None:
        if finish.player and finish.player in staying:
            return by_player[finish.player]
        return left[finish.place].popleft() if left[finish.place] else None

    return [counterpart(each) for each in now]


def check_entry(
    entry: Entry, season: SeasonFacts, override: Override, same_day: Sequence[Result] = ()
) -> Findings:
    """All that is wrong with an arranged result, beside the season's other games of its date."""
    order = [
        Listed(finish, _name(finish.player, season.roster), entry.source(index))
        for index, finish in enumerate(entry.result.finishes)
    ]
    placings = check_placings(entry.result, order, season.book_on(entry.result.played_on), same_day)
    errors = [
        *_check_date(entry, season),
        *placings.errors,
        *_check_people(order, entry.result.played_on, season),
        *_check_conduct(order, entry.result, season),
        *_check_given_points(order, override),
    ]
    set_aside = {error.code for error in errors} & override.codes & BOOK_LIMITS.keys()
    standing = tuple(error for error in errors if error.code not in set_aside)
    # Whoever sets a ban aside must see whose it is.
    entered_anyway = (
        replace(each, detail=f"{each.detail} That is being set aside.")
        for each in errors
        if each.code == CANNOT_BE_ENTERED and each.code in set_aside
    )
    return Findings(standing, (*entered_anyway, *placings.warnings), tuple(sorted(set_aside)))


def with_number(
    result: Result, same_day: Sequence[Result], may_repeat: Sequence[Result] = ()
) -> Result:
    """A game that gives no number is one of `may_repeat` sent again, or else that date's next."""
    if result.number:
        return result
    twins = (each.number for each in may_repeat if same_but_for_number(each, result))
    latest = max((each.number or 0 for each in same_day), default=0)
    return replace(result, number=next(twins, latest + 1))


def arrival_status(
    deadline: datetime, *, extension_waiting: bool, override: Override, now: datetime
) -> GameStatus:
    if now < deadline or DEADLINE_PASSED in override or HISTORY in override:
        return GameStatus.PUBLISHED
    return GameStatus.HELD if extension_waiting else GameStatus.LATE


def rules_set_aside(override: Override, *, overdue: bool) -> list[str]:
    """The codes of an override that made a difference, which are the ones to put on record."""
    if HISTORY in override:
        return [HISTORY]
    return [DEADLINE_PASSED] if overdue and DEADLINE_PASSED in override else []


def _name(player: str | None, roster: Mapping[str, Person]) -> str:
    if player is None:
        return "an unnamed player"
    return roster[player].name if player in roster else "this player"


def _check_date(entry: Entry, season: SeasonFacts) -> Iterator[Problem]:
    played_on = entry.result.played_on
    if played_on is None:
        yield entry.date_problem("no_date", "This game has no date. Add one beside its rows.")
    elif not season.starts_on <= played_on <= season.ends_on:
        yield entry.date_problem(
            "outside_season",
            f"{day(played_on)} is outside this season, which runs from {day(season.starts_on)} "
            f"to {day(season.ends_on)}. Correct the date, or enter the game in its own season.",
        )
    elif not 1 <= (entry.result.number or 1) <= MAX_GAMES_A_DAY:
        yield entry.date_problem(
            "no_such_game", f"One date's games count from 1 to {MAX_GAMES_A_DAY} at most."
        )
    elif played_on > season.today:
        yield entry.date_problem(
            "future_date",
            f"{day(played_on)} has not come yet. Give the date on which the game started.",
        )


def _check_people(
    order: Sequence[Listed], played_on: date | None, season: SeasonFacts
) -> Iterator[Problem]:
    limit = season.book.parameters.min_age
    for each in order:
        if each.finish.player is None:
            continue
        person = season.roster.get(each.finish.player)
        if person is None:
            yield each.problem("not_on_roster", "this player is not on the roster. Add them first.")
        elif person.born_on and played_on and age_on(person.born_on, played_on) < limit:
            yield each.problem(
                "under_age",
                f"{person.name} was under {limit} on {day(played_on)} and cannot be entered. "
                "If their birth date is wrong, their home league can correct it.",
            )


def _check_conduct(
    order: Sequence[Listed], result: Result, season: SeasonFacts
) -> Iterator[Problem]:
    if result.played_on:
        kept_out = season.bans.kept_out_of(result.played_on, result.number or 1)
        for each in order:
            if each.finish.player in kept_out:
                # Whoever reads this may have no right to know why.
                detail = f"{each.name} cannot be entered for {day(result.played_on)}."
                yield each.problem(CANNOT_BE_ENTERED, detail)


def _check_given_points(order: Sequence[Listed], override: Override) -> Iterator[Problem]:
    given = [each for each in order if each.finish.given_points is not None]
    if given and HISTORY not in override:
        yield given[0].problem(
            "points_need_history",
            "points are worked out from the places. Only history may bring its own.",
        )
    elif given:
        for each in order:
            points = each.finish.given_points
            if points is not None and not (points.is_finite() and abs(points) <= MAX_GIVEN_POINTS):
                detail = f"one game can give at most {MAX_GIVEN_POINTS:,} points. Check the number."
                yield each.problem("points_out_of_range", detail)
            elif points is None and each.finish.player:
                yield each.problem(
                    "points_missing", f"{each.name} has no points. Give them for all or for none."
                )
