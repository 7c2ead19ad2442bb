"""Fixing what was known of the holiday winners, so that no later edit changes the trip."""

from collections.abc import Collection

from finals.models import Championship, Eligibility
from finals.queries.trip import trip_of
from finals.rules.vegas import CashReason


def settle_winners(championship: Championship, only: Collection[str] | None = None) -> None:
    trip = trip_of(championship)
    young = {each.player for each in trip.cash if each.reason == CashReason.UNDER_AGE}
    for each in trip.holidays:
        if only is None or each.player in only:
            championship.eligibilities.update_or_create(
                player_id=each.player,
                defaults={"under_age": each.player in young, "barred": each.barred},
            )


def unsettle_winners(championship: Championship) -> None:
    """An erased player's stays, as their birth date is gone."""
    Eligibility.objects.filter(championship=championship, player__erased_on=None).delete()
