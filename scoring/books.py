"""The schemes on offer, and a scheme together with one league's numbers."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from decimal import Decimal, InvalidOperation
from functools import cached_property, lru_cache
from typing import Any, cast

import msgspec

from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring import casa, custom, house, pub
from scoring.casa import CasaParameters
from scoring.custom.description import describe_ranking
from scoring.custom.parameters import CustomParameters
from scoring.formats import Format
from scoring.formula.inputs import MONEY_INPUTS
from scoring.house.parameters import HouseParameters
from scoring.money import Balance, Money, balance, describe_money
from scoring.results import Result, ScoredSeason, Tally
from scoring.scheme import Fault, Feature, Parameters, Scheme, Submission, WeeklySeason

SCHEMES: dict[str, Scheme[Any]] = {
    scheme.key: scheme for scheme in (pub.SCHEME, house.SCHEME, casa.SCHEME, custom.SCHEME)
}


@dataclass(frozen=True)
class Book:
    scheme: Scheme[Any]
    parameters: Parameters

    @cached_property
    def features(self) -> frozenset[Feature]:
        return frozenset(self.scheme.features(self.parameters))

    @property
    def weekly(self) -> WeeklySeason | None:
        return getattr(self.parameters, "weekly", None)

    @property
    def owed_unit(self) -> str:
        """The word for each thing that its calendar owes."""
        return "game" if self.weekly and self.weekly.games_a_week > 1 else "week"

    @property
    def nights(self) -> HouseParameters | None:
        """The numbers of a night's games and pot, for a book that has nights."""
        return cast(HouseParameters, self.parameters) if Feature.NIGHTS in self.features else None

    @property
    def bounties(self) -> CasaParameters | None:
        return cast(CasaParameters, self.parameters) if Feature.BOUNTIES in self.features else None

    @property
    def moves(self) -> CasaParameters | None:
        return cast(CasaParameters, self.parameters) if Feature.MOVES in self.features else None

    @property
    def honours(self) -> CasaParameters | None:
        return cast(CasaParameters, self.parameters) if Feature.HONOURS in self.features else None

    @property
    def best_games(self) -> int | None:
        """How many of a player's games count towards their total. None is all of them."""
        return getattr(self.parameters, "best", None)

    @property
    def currency(self) -> str:
        return getattr(self.parameters, "currency", "GBP")

    @property
    def money(self) -> Money:
        """Prices, caps and payouts. All is free in a book that sets none."""
        return getattr(self.parameters, "money", None) or Money()

    @property
    def sums_reveal_money(self) -> bool:
        """A term of its formula is worked out from an amount."""
        return not MONEY_INPUTS.isdisjoint(getattr(self.parameters, "reads", ()))

    @property
    def rank_by(self) -> str:
        return getattr(self.parameters, "rank_by", "points")

    @property
    def has_own_ranking(self) -> bool:
        """The league has chosen more than an order of points."""
        chosen = any(getattr(self.parameters, key, None) for key in ("tie_breaks", "min_games"))
        return chosen or self.rank_by != "points"

    @property
    def ranks_by_place_points(self) -> bool:
        """The standings are in order of a plain sum, of points that places and fields decide."""
        needs_games = getattr(self.parameters, "min_games", 0) > 1
        is_plain_sum = self.rank_by == "points" and not (self.best_games or needs_games)
        by_place = not any(self.scheme.assumptions(self.parameters))
        return is_plain_sum and by_place and Feature.PLACE_POINTS in self.features

    @property
    def set_bonus(self) -> tuple[Decimal, str] | None:
        """The points of the scheme's own bonus, and what they are for."""
        own = self.parameters
        if isinstance(own, CustomParameters) and own.set_bonus:
            return own.set_bonus, own.set_bonus_for
        return None

    @property
    def allows_any_bonus(self) -> bool:
        """And any penalty or weight, with no override."""
        own = self.parameters
        return isinstance(own, CustomParameters) and not own.no_other_bonuses

    @property
    def has_what_if(self) -> bool:
        """A finishing order alone can be scored, if only by leaving out what else a game has."""
        return Feature.PLACE_POINTS in self.features or isinstance(
            self.parameters, CustomParameters
        )

    @property
    def format(self) -> Format:
        return self.scheme.format(self.parameters)

    def score_season(self, games: Sequence[Result]) -> ScoredSeason:
        """Each game must have been through `arrange` and `check`."""
        return self.scheme.score_season(games, self.parameters, {})

    @property
    def can_resume(self) -> bool:
        """No game changes the score of one on an earlier date, as it may where some are dropped."""
        return not self.best_games

    def resume_season(self, earlier: Mapping[str, Tally], games: Sequence[Result]) -> ScoredSeason:
        """For a book that `can_resume`, and games of later dates than any in those tallies."""
        return self.scheme.score_season(games, self.parameters, earlier)

    def balance(self, result: Result) -> Balance | None:
        """None if the book has no money, or the game is an old record that kept none."""
        found = balance(result, self.money) if Feature.MONEY in self.features else None
        return found if found and (found.in_pence or found.out_pence) else None

    def arrange(self, result: Result) -> Result:
        if self.weekly and self.weekly.games_a_week == 1:
            result = replace(result, number=1)
        return self.scheme.arrange(result, self.parameters)

    def check(self, submission: Submission) -> list[Fault]:
        return list(self.scheme.check(submission, self.parameters))

    def describe(self) -> list[str]:
        return self.scheme.describe(self.parameters)

    def describe_ranking(self) -> list[str]:
        """Empty for a table that is simply in order of points."""
        own = cast(CustomParameters, self.parameters)
        return list(describe_ranking(own)) if self.has_own_ranking else []

    def describe_money(self) -> list[str]:
        """Apart from `describe`, as not every reader may see it."""
        has_money = Feature.MONEY in self.features
        return list(describe_money(self.money, self.currency)) if has_money else []

    def notes(self) -> list[str]:
        return list(self.scheme.notes(self.parameters))

    def example(self, players: int) -> Result:
        return self.scheme.example(players, self.parameters)

    def points_by_place(self, players: int) -> list[Decimal]:
        return list(_points_by_place(self.scheme.key, self.parameters, players))

    def stored_parameters(self) -> dict[str, Any]:
        """Every number spelled out, so that a later change of default rewrites no season."""
        numbers = asdict(self.parameters)
        if not self.weekly:
            numbers.pop("weekly", None)
        return msgspec.json.decode(msgspec.json.encode(numbers), type=dict)

    def with_calendar(self, weekly: WeeklySeason | None) -> "Book":
        """For a scheme that can have set weeks."""
        return Book(self.scheme, replace(cast(Any, self.parameters), weekly=weekly))


@lru_cache(maxsize=64)
def _points_by_place(rules: str, parameters: Parameters, players: int) -> tuple[Decimal, ...]:
    """Nearly every pub's table and screens ask for the same."""
    book = Book(SCHEMES[rules], parameters)
    (game,) = book.score_season([book.example(players)]).games
    return tuple(score.points for score in game.scores)


def open_book(key: str, parameters: Mapping[str, Any] | None = None) -> Book:
    """The scheme called `key`, with its defaults wherever `parameters` is silent."""
    scheme = SCHEMES[key]
    return Book(scheme, msgspec.convert(scheme.normalise(parameters or {}), type(scheme.defaults)))


def check_book(key: object, parameters: Mapping[str, Any]) -> Book:
    """`open_book` for numbers that a person gave. A refusal's `attr` is the key at fault."""
    if not isinstance(key, str) or key not in SCHEMES:
        detail = f"There is no such rule book. Choose {listed(list(SCHEMES), 'or')}."
        raise Refused(Problem("invalid", detail, "rules"))
    refuse_if(_unknown_keys(parameters, asdict(SCHEMES[key].defaults)))
    try:
        book = open_book(key, parameters)
    except msgspec.ValidationError as error:
        complaint, _, path = str(error).partition(" - at `$.")
        attr = re.sub(r"[\[`].*", "", path)
        raise Refused(Problem("invalid", f"{attr}: {complaint}.", attr or None)) from error
    book.scheme.try_out(book.parameters)
    return book


def read_scheme_file(text: str) -> Book:
    """A league's own scheme, or with a `rules` key, another book with some numbers changed."""
    try:
        values = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise Refused(Problem("invalid", f"That is not a TOML file: {error}.")) from error
    except InvalidOperation as error:
        raise Refused(Problem("invalid", "That file has an impossibly large number.")) from error
    key = values.pop("rules", custom.SCHEME.key)
    book = check_book(key, values)
    if key == custom.SCHEME.key and "places" not in values and Feature.FORMULA not in book.features:
        detail = 'Give the points, as in places = [25, 18, 15] or formula = "players - place".'
        raise Refused(Problem("required", detail, "places"))
    return book


def _unknown_keys(given: Mapping[str, Any], known: Mapping[str, Any]) -> Iterator[Problem]:
    for key, value in given.items():
        if key not in known:
            detail = f"There is no setting called “{key[:40]}”. There are {listed(list(known))}."
            yield Problem("unknown_key", detail)
        elif isinstance(value, Mapping) and isinstance(known[key], Mapping):
            yield from _unknown_keys(value, known[key])
