"""Who cannot be offered a seat. Nothing public may say that a ban was the cause."""

from collections.abc import Collection, Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from finals.models import Final, Offer
from finals.rules.seats import HOLDING
from leagues.queries.players import bans
from leagues.rules.people import Ban, kept_out
from leagues.rules.weeks import DAY


def bans_for(finals: Iterable[Final]) -> list[Ban]:
    return bans(min((min(each.today, each.held_on) for each in finals), default=date.max))


def barred_from_offers(found: Collection[Ban], final: Final, league: str) -> set[str]:
    """Those kept out today or on the final's day, for a seat that comes through `league`."""
    today = min(final.today, final.held_on)
    return kept_out(found, today, league) | kept_out(found, final.held_on, league)


def is_barred(player: str, final: Final, league: str) -> bool:
    """On the final's day, for a seat that comes through `league`."""
    return player in kept_out(bans(final.held_on), final.held_on, league)


def barred_holders(offers: QuerySet[Offer]) -> list[Offer]:
    """A seat already held is lost only to a ban that covers the day, and never once sat in."""
    yesterday = timezone.localdate() - DAY  # It is still today further west.
    if not (found := bans(yesterday)):
        return []
    held = Offer.objects.holding() & offers.filter(
        player__in={ban.player for ban in found},
        final__version=0,
        final__held_on__gte=yesterday,
        checked_in_at=None,
    )
    return [
        offer
        for offer in held.select_related("seat__final__championship", "final", "player", "league")
        if offer.final.held_on >= offer.final.today
        and offer.player_id in kept_out(found, offer.final.held_on, offer.league_id)
    ]


def barred_among(offers: QuerySet[Offer], on: date) -> set[str]:
    """The holders of these offers who are kept out on that day."""
    found = bans(on)
    held = Offer.objects.holding() & offers.filter(player__in={ban.player for ban in found})
    return {
        player
        for player, league in held.values_list("player", "league")
        if player in kept_out(found, on, league)
    }


def holders_leagues(final: Final) -> dict[str, str]:
    """For each holder of a seat at a final, the league that they came from."""
    return dict(final.offers.holding().values_list("player", "league"))


def barred_from(national: Final, regional: Final) -> set[str]:
    """Among the players of a regional."""
    found, leagues = bans_for([national]), holders_leagues(regional)
    return {
        player
        for player in leagues.keys() & {ban.player for ban in found}
        if player in barred_from_offers(found, national, leagues[player])
    }


def ineligible_for(regional: Final, national: Final, winners: Collection[str]) -> set[str]:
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
