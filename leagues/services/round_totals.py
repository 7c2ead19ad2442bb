"""Updating a round's totals from its leagues' standings."""

from collections.abc import Iterable

from django.db.models import QuerySet

from leagues.models import RoundTotal, Season
from leagues.queries.seasons import counted_standings, totals_by_player


def update_round_totals(round_id: str, players: Iterable[str]) -> None:
    """Call in the transaction that changed their standings, after its other locks."""
    players = sorted(players)
    # An upsert locks a row whether or not it existed. Two pubs that share a player queue here,
    # and the second then sums what the first has committed.
    RoundTotal.objects.bulk_create(
        (RoundTotal(round_id=round_id, player_id=player) for player in players),
        update_conflicts=True,
        unique_fields=["round", "player"],
        update_fields=["played"],
    )
    RoundTotal.objects.filter(round=round_id, player__in=players).delete()
    RoundTotal.objects.bulk_create(
        RoundTotal(round_id=round_id, player_id=player, points=points, played=played)
        for player, points, played in totals_by_player(
            counted_standings(round_id).filter(player__in=players)
        )
    )


def update_totals_of_seasons(seasons: QuerySet[Season]) -> None:
    """For when locked seasons come into public view, or leave it."""
    for season in seasons.exclude(round=None).order_by("starts_on"):
        update_round_totals(
            season.round_id or "", season.standings.values_list("player", flat=True)
        )
