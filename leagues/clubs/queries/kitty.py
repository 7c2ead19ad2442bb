"""Each night's accounts, and the year's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from leagues.clubs.models import Cost, Payment, Share
from leagues.clubs.queries.clubs import by_name, season_parts
from leagues.clubs.rules.kitty import Transfer, still_to_pay
from leagues.clubs.rules.parts import Part
from leagues.models import Night, Placing, RosterEntry, Season
from leagues.nights.queries import summarise
from leagues.rules.games import GameStatus

KITTY_NIGHTS: QuerySet[Night] = Night.objects.select_related("season__league")
COSTS: QuerySet[Cost] = Cost.objects.select_related("paid_by__player").prefetch_related(
    Prefetch("shares", Share.objects.select_related("entry__player"))
)
PAYMENTS: QuerySet[Payment] = Payment.objects.select_related("payer__player", "payee__player")

_ORGANISER = ""
"""Stands beside the players' ids, for whatever comes in and is not paid out."""


@dataclass
class KittyAccount:
    """One person's money, in pence."""

    entry: RosterEntry
    guest: bool
    buy_ins: int = 0
    winnings: int = 0
    provided: int = 0
    """The food that they paid for, and the dessert that they brought."""
    eaten: int = 0
    paid: int = 0
    received: int = 0

    @property
    def balance(self) -> int:
        """How far up or down they are, whoever has paid."""
        return self.winnings - self.buy_ins + self.provided - self.eaten

    @property
    def outstanding(self) -> int:
        """What they are still owed or, below zero, still owe."""
        return self.balance + self.paid - self.received


@dataclass(frozen=True)
class Debt:
    """None is the organiser."""

    payer: RosterEntry | None
    payee: RosterEntry | None
    pence: int


@dataclass(frozen=True)
class Kitty:
    night: Night
    players: list[RosterEntry]
    accounts: list[KittyAccount]
    costs: list[Cost]
    payments: list[Payment]
    debts: list[Debt]
    is_history: bool
    """Its buy-ins and winnings count as paid."""
    remainder: int
    """The season pot and any difference, which the organiser takes or, below zero, makes up."""

    @property
    def currency(self) -> str:
        return self.night.season.book.currency


@dataclass(frozen=True)
class SpentAndWon:
    """What one player spent and won, in a game or over a night."""

    entry: RosterEntry
    spent: int
    won: int
    is_history: bool


def kitties(nights: Sequence[Night]) -> list[Kitty]:
    """For nights of one season."""
    if not nights:
        return []
    prefetch_related_objects(nights, Prefetch("costs", COSTS), Prefetch("payments", PAYMENTS))
    stakes = _stakes_in_pots(nights) if nights[0].season.book.nights else _stakes_in_games(nights)
    return [_kitty(night, stakes[night.played_on]) for night in nights]


def kitty_of(night: Night) -> Kitty:
    """As it is now, whatever was read of the night before."""
    return kitties([night.season.nights.get(pk=night.pk)])[0]


def season_kitties(season: Season) -> list[Kitty]:
    if Part.KITTY not in season_parts(season):
        return []
    return [each for each in kitties(list(season.nights.all())) if each.accounts]


def totals(nights: Iterable[Kitty]) -> list[KittyAccount]:
    accounts: defaultdict[RosterEntry, list[KittyAccount]] = defaultdict(list)
    for account in (each for kitty in nights for each in kitty.accounts):
        accounts[account.entry].append(account)
    _, _, *sums = (each.name for each in fields(KittyAccount))
    return [
        KittyAccount(
            entry,
            accounts[entry][0].guest,
            *(sum(getattr(each, name) for each in accounts[entry]) for name in sums),
        )
        for entry in by_name(accounts)
    ]


def _stakes_in_pots(nights: Sequence[Night]) -> dict[date, list[SpentAndWon]]:
    return {
        each.night.played_on: [
            SpentAndWon(row.entry, each.buy_in_pence, row.pence, each.is_history)
            for row in each.rows
        ]
        for each in summarise(nights)
    }


def _stakes_in_games(nights: Sequence[Night]) -> dict[date, list[SpentAndWon]]:
    stakes: dict[date, list[SpentAndWon]] = {night.played_on: [] for night in nights}
    placings = Placing.objects.filter(
        game__season=nights[0].season, game__played_on__in=stakes, game__status=GameStatus.PUBLISHED
    )
    for each in placings.select_related("game", "entry__player"):
        if each.entry:
            is_history = each.game.is_history or each.game.imported_in_id is not None
            stake = SpentAndWon(each.entry, each.spent_pence, each.won_pence, is_history)
            stakes[each.game.played_on].append(stake)
    return stakes


def _kitty(night: Night, stakes: Sequence[SpentAndWon]) -> Kitty:
    costs, payments = list(night.costs.all()), list(night.payments.all())
    accounts: dict[RosterEntry, KittyAccount] = {}

    def account(entry: RosterEntry) -> KittyAccount:
        return accounts.setdefault(entry, KittyAccount(entry, entry.is_guest_in(night.season_id)))

    for stake in stakes:
        own = account(stake.entry)
        own.buy_ins += stake.spent
        own.winnings += stake.won
        if stake.is_history:
            own.paid += stake.spent
            own.received += stake.won
    players = by_name(accounts)
    for cost in costs:
        account(cost.paid_by).provided += cost.pence
        for share in cost.shares.all():
            account(share.entry).eaten += share.pence
    before_payments = {entry.player_id: each.outstanding for entry, each in accounts.items()}
    for payment in payments:
        if payment.payer:
            account(payment.payer).paid += payment.pence
        if payment.payee:
            account(payment.payee).received += payment.pence

    people = by_name(accounts)
    return Kitty(
        night,
        players,
        [accounts[entry] for entry in people],
        costs,
        payments,
        _debts(people, before_payments, payments),
        is_history=bool(stakes) and all(each.is_history for each in stakes),
        remainder=sum(each.spent - each.won for each in stakes),
    )


def _debts(
    people: Sequence[RosterEntry], balances: dict[str, int], payments: Sequence[Payment]
) -> list[Debt]:
    parties = {_key(each): each for each in (*people, None)}
    transfers = still_to_pay(
        {**balances, _ORGANISER: -sum(balances.values())},
        (Transfer(_key(each.payer), _key(each.payee), each.pence) for each in payments),
    )
    return [
        Debt(payer, parties[each.payee], each.pence)
        for key, payer in parties.items()
        for each in transfers
        if each.payer == key
    ]


def _key(party: RosterEntry | None) -> str:
    return party.player_id if party else _ORGANISER
