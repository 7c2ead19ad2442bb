"""Finding the player for a seat that head office gives by hand."""

from django.db.models import F, Q, QuerySet

from finals.models import Offer, Seat
from leagues.models import Player


def players_matching(search: str) -> QuerySet[Player]:
    """Each word must be in their name or their home league's."""
    players = Player.objects.filter(merged_into=None).select_related("home_league")
    for word in search.split()[:10]:
        players = players.filter(Q(name__icontains=word) | Q(home_league__name__icontains=word))
    return players


def next_in_table(seat: Seat) -> QuerySet[Player]:
    """Those who never had a seat at its final, each with their `place` where it was won."""
    players = Player.objects.select_related("home_league")
    if seat.qualification:
        players = players.filter(standings__season=seat.qualification.season_id)
        players = players.annotate(place=F("standings__rank"))
    elif seat.won_at_id:
        players = players.filter(finishes__final=seat.won_at_id)
        players = players.annotate(place=F("finishes__place"))
    else:
        return players.none()
    had_one = Offer.objects.blocking().filter(final=seat.final_id)
    return players.exclude(pk__in=had_one.values("player")).order_by("place", "name", "pk")
