"""The interface that every rule book implements."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

from babel.numbers import is_currency
from msgspec import Meta

from scoring.formats import PUB_STRUCTURE, Format
from scoring.results import Finish, GameExtras, Result, ScoredSeason, Tally, game_extras_of

Players = Annotated[int, Meta(ge=2, le=1000)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
Currency = Annotated[str, Meta(title="Currency")]


class Feature(StrEnum):
    """What a book needs of entry and pages. Callers ask for these, never for a book by name."""

    WEEKS = "weeks"
    """Set weeks, each with its games and a deadline."""
    NIGHTS = "nights"
    """Several numbered games on one date, which are entered, moved and ranked together."""
    CHIPS = "chips"
    """A game stops early, and the survivors' stacks decide its places."""
    POT = "pot"
    """Each night has a buy-in and prizes, which a kitty settles."""
    GUESTS = "guests"
    """Someone may play as a guest, and is marked as one in the standings."""
    CALENDAR_YEAR = "calendar_year"
    """A season ends with the calendar year."""
    PLACE_POINTS = "place_points"
    """A place and the size of the field are all that a game's points depend on, so they can be
    told in advance."""
    FORMULA = "formula"
    KNOCKOUTS = "knockouts"
    KNOCKOUT_COUNTS = "knockout_counts"
    """A placing can have a number of knockouts, with no word of whose they were."""
    CHIP_COUNTS = "chip_counts"
    """A placing's chips earn points, but do not decide its place."""
    REBUYS = "rebuys"
    ADDONS = "addons"
    BONUSES = "bonuses"
    """A placing can have a bonus or a penalty, and a game a weight and a title."""
    MONEY = "money"
    """Each game has buy-ins and prizes, and each player what they spent and won."""
    BOUNTIES = "bounties"
    MOVES = "moves"
    """Moving a match, or playing it away, can leave it unranked."""
    SUMMER = "summer"
    """A season can be marked as a summer one."""
    HONOURS = "honours"
    """Regulars, a Hall of Fame, fellows, and an organisation that decides the rules."""


@dataclass(frozen=True)
class WeeklySeason:
    """A season of set weeks, each of which owes its games' results by a deadline."""

    weeks: Annotated[int, Meta(title="Weeks in a season", ge=1, le=53)] = 12
    games_a_week: Annotated[int, Meta(title="Games a week", ge=1, le=7)] = 1
    min_games: Annotated[int, Meta(title="Fewest games in a season", ge=0, le=53 * 7)] = 10
    weeks_to_upload: Annotated[int, Meta(title="Weeks to send a result", ge=0, le=52)] = 4


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """When a book's fixtures fall, and how many players one takes."""

    weekday: int | None = None
    """0 is Monday. None for a book that names no day."""
    monthly: bool = False
    """Only on each month's last such day."""
    min_players: int
    max_players: int | None = None


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """The numbers that every book has. A book's own class adds the rest.

    Each `title` labels its field in the rules form, and the bounds hold wherever it is set.
    """

    min_players: Annotated[Players, Meta(title="Fewest players in a game")] = 2
    min_age: Annotated[int, Meta(title="Minimum age", ge=18, le=99)] = 18

    @property
    def schedule(self) -> Schedule:
        return Schedule(min_players=self.min_players)


class BadParameter(ValueError):
    """For `__post_init__` to raise. It names its key as msgspec's own errors do."""

    def __init__(self, key: str, complaint: str) -> None:
        super().__init__(f"{complaint} - at `$.{key}`")


def check_currency(code: str) -> None:
    if not is_currency(code):
        raise BadParameter("currency", "Expected a code such as GBP, USD or EUR")


@dataclass(frozen=True)
class Fault:
    """Something in a result that a book objects to."""

    code: str
    detail: str
    index: int | None = None
    """The finish that it concerns, if just one. `detail` then follows "Row 7: "."""
    is_warning: bool = False
    attr: str = "placings"


@dataclass(frozen=True)
class Submission:
    """A result being checked, with what a book may need to know about it."""

    result: Result
    names: Sequence[str]
    """One for each finish."""
    same_day: Sequence[Result] = ()
    """The season's other games of that date."""


def placings_only(result: Result, *, keep: Sequence[str] = ()) -> Result:
    """The result with only its players, places and given points, and the fields in `keep`."""
    finishes = tuple(
        Finish(each.player, each.place, each.given_points, **{f: getattr(each, f) for f in keep})
        for each in result.finishes
    )
    plain = without_game_extras(result)
    return replace(plain, finishes=finishes, dead_chips=0, moved=None, away=None)


def without_game_extras(result: Result) -> Result:
    return replace(result, **game_extras_of(GameExtras()))


P = TypeVar("P", bound=Parameters)


def _plain_example(players: int, parameters: Parameters) -> Result:
    places = range(1, players + 1)
    return Result(None, tuple(Finish(str(place), place) for place in places), history=True)


@dataclass(frozen=True, kw_only=True)
class Scheme(Generic[P]):
    key: str
    title: str
    defaults: P
    score_season: Callable[[Sequence[Result], P, Mapping[str, Tally]], ScoredSeason]
    """Carries on from the tallies of earlier dates, of which a whole season has none."""
    features: Callable[[P], set[Feature]]
    describe: Callable[[P], list[str]]
    """How it scores, in a few sentences that use its numbers."""
    arrange: Callable[[Result, P], Result]
    """Work out what follows from a result as it was sent, and drop what this book ignores."""
    check: Callable[[Submission, P], Iterable[Fault]] = lambda submission, parameters: ()
    normalise: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: given
    """Parameters as a person writes them, in the shape of their class."""
    try_out: Callable[[P], None] = lambda parameters: None
    """Raises `Refused` for parameters that are valid one by one, but cannot score a game."""
    notes: Callable[[P], Iterable[str]] = lambda parameters: ()
    """Where valid parameters may not do what was meant."""
    assumptions: Callable[[P], Iterable[str]] = lambda parameters: ()
    """What would change the points of `example`, and is missing from it, such as "rebuys"."""
    example: Callable[[int, P], Result] = _plain_example
    """A typical game for so many players, to show what each place earns."""
    format: Callable[[P], Format] = lambda parameters: Format(
        structure=PUB_STRUCTURE, shares_places=True
    )
    time_zone: str = ""
    """Only for a book that names its own city."""
