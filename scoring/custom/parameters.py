"""What a league can set in its own scheme, and the features that follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from scoring.formula.compiling import Formula, compile_formula
from scoring.formula.inputs import BOUNTY_INPUTS, PRIZE_INPUTS
from scoring.formula.parsing import MAX_LENGTH
from scoring.money import WINNER_TAKES_ALL, Money
from scoring.scheme import BadParameter, Currency, Feature, Parameters, WeeklySeason, check_currency

MAX_POINTS = 100_000
MAX_TERMS = 12
MAX_LABEL = 60
HUNDREDTH = Decimal("0.01")
_KNOWN_BEFORE_PLAY = frozenset(
    {"players", "place", "buy_in", "totalBuyInsAmount", "in_the_money", "paid_places"}
)

RankBy = Literal["points", "average", "wins", "winnings", "profit"]
TieBreakName = Literal[RankBy, "knockouts", "played", "countback"]
Terms = tuple[tuple[Annotated[str, Meta(min_length=1, max_length=60)], str], ...]


@dataclass(frozen=True, kw_only=True)
class CustomParameters(Parameters):
    places: Annotated[tuple[Decimal, ...], Meta(title="Points by place", max_length=1000)] = tuple(
        map(Decimal, (10, 7, 5, 3, 2, 1))
    )
    formula: Annotated[str | Terms, Meta(title="Formula")] = ""
    """One expression, or pairs of a label and an expression."""
    per_player_beaten: Annotated[Decimal, Meta(title="Points for each player beaten")] = Decimal(0)
    per_knockout: Annotated[Decimal, Meta(title="Points for each knockout")] = Decimal(0)
    attendance: Annotated[Decimal, Meta(title="Points for attending")] = Decimal(0)
    set_bonus: Annotated[Decimal | None, Meta(title="Points for the bonus")] = None
    """One that an organiser ticks for each player who earns it."""
    set_bonus_for: Annotated[str, Meta(title="The bonus is for", max_length=MAX_LABEL)] = ""
    no_other_bonuses: Annotated[
        bool, Meta(title="Allow no other bonuses, penalties or double points")
    ] = False
    best: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None, Meta(title="Count only each player's best")
    ] = None
    ties: Annotated[Literal["split", "full"], Meta(title="Points for a shared place")] = "split"
    rank_by: Annotated[RankBy, Meta(title="Rank by")] = "points"
    tie_breaks: Annotated[tuple[TieBreakName, ...], Meta(title="Tie-breaks", max_length=8)] = ()
    min_games: Annotated[int, Meta(title="Games that a player needs", ge=0, le=1000)] = 0
    currency: Currency = "GBP"
    money: Money = field(default_factory=Money)
    weekly: WeeklySeason | None = None
    """The company's calendar, for a league that plays in its rounds."""

    def __post_init__(self) -> None:
        # A Decimal cannot declare its bounds as the whole numbers do.
        for key in ("places", "per_player_beaten", "per_knockout", "attendance"):
            for value in self.places if key == "places" else [getattr(self, key)]:
                if not (value.is_finite() and -MAX_POINTS <= value <= MAX_POINTS):
                    raise BadParameter(key, f"Expected at most {MAX_POINTS:,} points")
        self._check_set_bonus()
        texts = self.expressions
        if len(texts) > MAX_TERMS or len(dict(texts)) < len(texts):
            raise BadParameter(
                "formula", f"Expected at most {MAX_TERMS} terms, with different labels"
            )
        if texts[1:] and sum(len(text) for _, text in texts) > MAX_LENGTH:
            raise BadParameter("formula", f"Expected at most {MAX_LENGTH:,} characters in all")
        check_currency(self.currency)

    def _check_set_bonus(self) -> None:
        if self.set_bonus is None:
            if self.set_bonus_for:
                raise BadParameter("set_bonus", "Give its points, or clear what it is for")
        elif not in_hundredths(self.set_bonus, HUNDREDTH, MAX_POINTS):
            raise BadParameter("set_bonus", f"Expected from {HUNDREDTH} to {MAX_POINTS:,} points")
        elif not self.set_bonus_for.strip():
            raise BadParameter("set_bonus_for", "Say what the bonus is for")

    @property
    def expressions(self) -> Terms:
        """The formula's terms as they were typed. A lone expression has an empty label."""
        if isinstance(self.formula, str):
            return (("", self.formula),) if self.formula.strip() else ()
        return self.formula

    @cached_property
    def terms(self) -> tuple[tuple[str, Formula], ...]:
        return tuple((label, compile_formula(text)) for label, text in self.expressions)

    @cached_property
    def reads(self) -> frozenset[str]:
        """The inputs that the formula uses."""
        return frozenset(name for _, formula in self.terms for name in formula.reads)

    @cached_property
    def has_money(self) -> bool:
        ranked = {self.rank_by, *self.tie_breaks} & {"winnings", "profit"}
        paid = self.money.is_charged or self.money.payouts != WINNER_TAKES_ALL
        return bool(paid or ranked or self.reads & PRIZE_INPUTS)


def normalise(given: Mapping[str, Any]) -> dict[str, Any]:
    """A formula stands in for the usual places. Tables become pairs, whose order JSON keeps."""
    values = {"places": (), **given} if given.get("formula") else dict(given)
    if isinstance(formula := values.get("formula"), Mapping):
        values["formula"] = list(formula.items())
    money = values.get("money")
    if isinstance(money, Mapping) and isinstance(payouts := money.get("payouts"), Mapping):
        rows = sorted(payouts.items(), key=lambda row: str(row[0]).zfill(9))
        values["money"] = {**money, "payouts": [(_whole(key), shares) for key, shares in rows]}
    return values


def features(parameters: CustomParameters) -> set[Feature]:
    money, reads = parameters.money, parameters.reads
    order = {parameters.rank_by, *parameters.tie_breaks}
    knockouts = bool(parameters.per_knockout or money.bounty_pence or "knockouts" in reads | order)
    # A formula that counts rebuys says that there are some, which are free unless it prices them.
    rebuys = money.rebuy_pence is not None or bool(reads & {"rebuys", "total_rebuys"})
    addons = money.addon_pence is not None or bool(reads & {"addons", "total_addons"})
    by_winnings = bool(order & {"winnings", "profit"} or reads & BOUNTY_INPUTS)
    by_knockouts = parameters.per_knockout or "knockouts" in reads | order
    by_bounties = money.bounty_pence and by_winnings
    by_takings = (rebuys or addons) and (by_winnings or reads - _KNOWN_BEFORE_PLAY)
    wanted = {
        Feature.WEEKS: parameters.weekly is not None,
        Feature.BONUSES: True,
        Feature.KNOCKOUTS: knockouts,
        Feature.KNOCKOUT_COUNTS: knockouts,
        Feature.REBUYS: rebuys,
        Feature.ADDONS: addons,
        Feature.CHIP_COUNTS: "chips" in reads,
        Feature.MONEY: parameters.has_money,
        Feature.FORMULA: bool(parameters.terms),
        Feature.PLACE_POINTS: not (by_knockouts or by_bounties or by_takings or "chips" in reads),
    }
    return {feature for feature, is_wanted in wanted.items() if is_wanted}


def in_hundredths(value: Decimal, least: Decimal | int, most: Decimal | int) -> bool:
    return value.is_finite() and least <= value <= most and value == value.quantize(HUNDREDTH)


def _whole(key: object) -> object:
    """A key of a table is text. One that is no number is left for the validation to refuse."""
    return int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 9 else key
