"""A championship's holidays, cash and last table, read from its nationals."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from finals.models import Championship, Finisher, Offer
from finals.queries.eligibility import barred_among
from finals.rules.trip import CashReason, National, Stack, Trip, is_under_age, plan_trip


@dataclass(frozen=True)
class CashLine:
    player: str
    pence: int
    reason: CashReason
    number: int
    paid_at: datetime | None
    due: bool
    """False for one that was paid before a correction took away its cause."""

    @property
    def paid(self) -> bool:
        return self.paid_at is not None


def trip_of(championship: Championship) -> Trip:
    """By today's birth dates and bans while it is open, and by those it closed on afterwards."""
    rules = championship.rules
    if (starts_on := championship.trip_starts_on) is None:
        return plan_trip({}, {}, (), (), rules)
    finishers = Finisher.objects.filter(final__in=championship.nationals)
    finishers = finishers.select_related("final", "player").order_by("final__position", "place")
    stacks: defaultdict[National, list[Stack]] = defaultdict(list)
    for each in finishers:
        national = National(each.final_id, each.final.name, each.final.month)
        stacks[national].append(Stack(each.player_id, each.chips or 0))
    settled = list(championship.eligibilities.all())
    under_age = {
        each.player_id: is_under_age(each.player.born_on, starts_on, rules) for each in finishers
    } | {each.player_id: each.under_age for each in settled}
    if (table := championship.trip_final).played:
        barred = {each.player_id for each in settled if each.barred}
    else:
        won = Offer.objects.filter(
            final__in=championship.nationals, final__finishers__player=F("player")
        )
        barred = barred_among(won, table.held_on)
    staying_home = set(championship.staying_home.values_list("player", flat=True))
    return plan_trip(stacks, under_age, staying_home, barred, rules)


def nationals_to_come(championship: Championship) -> bool:
    """Whether one is still to be played, or to be planned for seats to carry over to."""
    nationals = list(championship.nationals)
    return not nationals or nationals[-1].carries_over or not all(each.played for each in nationals)


def cash_of(championship: Championship, trip: Trip) -> list[CashLine]:
    """All that is due, and then all that was paid and no longer is."""
    paid = {
        (each.player_id, CashReason(each.reason), each.number): each
        for each in championship.payments.order_by("pk")
    }
    lines = []
    for cash in trip.cash_due:
        payment = paid.pop((cash.player, cash.reason, cash.number), None)
        paid_at = payment.paid_at if payment else None
        lines.append(CashLine(cash.player, cash.pence, cash.reason, cash.number, paid_at, due=True))
    return lines + [
        CashLine(player, each.pence, reason, number, each.paid_at, due=False)
        for (player, reason, number), each in paid.items()
    ]
