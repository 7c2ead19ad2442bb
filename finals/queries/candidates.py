"""Finding the player for a seat that head office gives by hand."""

from django.db.models import F, QuerySet

from finals.models import Offer, Seat
from leagues.models import Player
from pubpoker.shared.search import words_in


def players_matching(search: str) -> QuerySet[Player]:
    """Each word must be in their name, or their home league's or its town's."""
    players = Player.objects.filter(merged_into=None).select_related("home_league__venue__region")
    return players.filter(words_in(search, "name", "home_league__name", "home_league__venue__town"))


def next_in_table(seat: Seat) -> QuerySet[Player]:
    """Those who never had a seat at its final, each with their `place` where it was won."""
    players = Player.objects.select_related("home_league__venue__region")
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
