"""Who is in line for the national seats that a regional gave."""

from collections.abc import Collection

from django.db.models import Q

from finals.models import Final
from finals.rules.offers import HOLDING


def out_of_line(regional: Final, national: Final, winners: Collection[str]) -> set[str]:
    """Those who have held, declined or carried a seat at `national`.

    Having given up a seat from elsewhere stops a pass-down, but never stops one of the regional's
    `winners` from taking the seat that they won.
    """
    offers = national.offers.blocking().filter(player__in=regional.finishers.values("player"))
    if national.pk == regional.national_id:
        offers = offers.filter(
            ~Q(player__in=winners) | Q(state__in=HOLDING) | Q(seat__won_at=regional)
        )
    return set(offers.values_list("player", flat=True))
