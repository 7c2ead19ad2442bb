"""Who is in line for the national seats that a regional gave."""

from collections.abc import Collection

from django.db.models import Q

from finals.models import Final
from finals.queries.bans import bans_for, not_to_be_offered
from finals.rules.offers import HOLDING


def league_at(regional: Final) -> dict[str, str]:
    """For each holder of a seat at a regional, the league that they came from."""
    return dict(regional.offers.holding().values_list("player", "league"))


def barred_from(national: Final, regional: Final) -> set[str]:
    """Among the players of a regional."""
    found, leagues = bans_for([national]), league_at(regional)
    return {
        player
        for player in leagues.keys() & {ban.player for ban in found}
        if player in not_to_be_offered(found, national, leagues[player])
    }


def out_of_line(regional: Final, national: Final, winners: Collection[str]) -> set[str]:
    """Those who are barred, or have held, declined or carried a seat at `national`.

    Having given up a seat from elsewhere stops a pass-down, but never stops one of the regional's
    `winners` from taking the seat that they won.
    """
    offers = national.offers.blocking().filter(player__in=regional.finishers.values("player"))
    if national.pk == regional.national_id:
        offers = offers.filter(
            ~Q(player__in=winners) | Q(state__in=HOLDING) | Q(seat__won_at=regional)
        )
    return {*offers.values_list("player", flat=True), *barred_from(national, regional)}
