from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from finals.models import Championship, Final, Finisher
from finals.rules.vegas import CashReason, Month, Stack, Trip, plan_trip


@dataclass(frozen=True)
class CashLine:
    player: str
    pence: int
    reason: CashReason
    paid_at: datetime | None
    due: bool
    """False for one that was paid before a correction took away its cause."""

    @property
    def paid(self) -> bool:
        return self.paid_at is not None


def trip_of(championship: Championship) -> Trip:
    """Worked out afresh each time, so that a correction or a birth date shows at once."""
    finishers = Finisher.objects.filter(
        final__championship=championship, final__kind=Final.Kind.NATIONAL
    ).select_related("final", "player")
    stacks: defaultdict[Month, list[Stack]] = defaultdict(list)
    for each in finishers:
        stacks[Month(each.final.month)].append(Stack(each.player_id, each.chips or 0))
    return plan_trip(
        stacks,
        {each.player_id: each.player.born_on for each in finishers},
        set(championship.staying_home.values_list("player", flat=True)),
        championship.trip_starts_on,
        championship.rules,
    )


def cash_of(championship: Championship, trip: Trip) -> list[CashLine]:
    """All that is due, and then all that was paid and no longer is."""
    paid = {
        (each.player_id, CashReason(each.reason)): each
        for each in championship.payments.order_by("pk")
    }
    lines = []
    for cash in trip.cash:
        payment = paid.pop((cash.player, cash.reason), None)
        paid_at = payment.paid_at if payment else None
        lines.append(CashLine(cash.player, cash.pence, cash.reason, paid_at, due=True))
    return lines + [
        CashLine(player, each.pence, reason, each.paid_at, due=False)
        for (player, reason), each in paid.items()
    ]
