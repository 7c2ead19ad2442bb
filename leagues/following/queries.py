from dataclasses import dataclass

from django.db.models import Q, QuerySet

from leagues.access import Reader, open_to
from leagues.following.rules import Choices, latest
from leagues.models import League, Player, RosterEntry, Standing
from pubpoker.accounts.models import User
from pubpoker.shared.sql import fetch

# These two run for each cached page that a follower reads.
_CHOICES = """
    SELECT 1, entry.id, entry.league_id, entry.player_id, FALSE
    FROM leagues_rosterentry entry JOIN leagues_player player ON player.id = entry.player_id
    WHERE player.account_id = %(user)s AND entry.active
    UNION ALL
    SELECT 2, id, league_id, player_id, stopped FROM following_follow WHERE user_id = %(user)s
    ORDER BY 1, 2
"""
_KEPT_PLAYERS = """
    SELECT player.id, coalesce(kept.id, player.id)
    FROM leagues_player player LEFT JOIN leagues_player kept ON kept.id = player.merged_into_id
    WHERE player.id IN ({}) AND player.erased_on IS NULL AND kept.erased_on IS NULL
"""


@dataclass(frozen=True)
class Followed:
    league: League
    player: Player | None
    """Who the reader says they are there."""


def choices_of(user: User) -> Choices:
    """Until they say otherwise, someone follows each league of a player that they have claimed."""
    choices: Choices = {}
    for _, _, league, player, stopped in fetch(_CHOICES, user=user.pk):
        own = choices.pop(league, "")
        if not stopped:
            choices[league] = player or own
    return latest(choices)


def up_to_date(choices: Choices) -> Choices:
    """A merged player becomes the one who was kept, and an erased or deleted one is dropped."""
    players = {f"p{n}": each for n, each in enumerate(choices.values()) if each}
    if not players:
        return choices
    slots = ", ".join(f"%({name})s" for name in players)
    now = dict(fetch(_KEPT_PLAYERS.format(slots), **players))
    return {league: now.get(player, "") for league, player in choices.items()}


def followed(choices: Choices, reader: Reader) -> list[Followed]:
    """Those that the reader may open, the latest first. `choices` must be up to date.

    Where they chose no player, one whom they chose elsewhere will do.
    """
    leagues = open_to(reader).select_related("venue__region").in_bulk(choices)
    entries = RosterEntry.objects.filter(league__in=leagues, player__in=choices.values())
    players: dict[str, Player] = {}
    for entry in entries.select_related("player").order_by("pk"):
        if entry.league_id not in players or entry.player_id == choices[entry.league_id]:
            players[entry.league_id] = entry.player
    return [Followed(leagues[pk], players.get(pk)) for pk in reversed(choices) if pk in leagues]


def choosable(league: League) -> QuerySet[Player]:
    """Its roster, less anyone whose name a reader could not find there already."""
    ranked = Standing.objects.filter(season__league=league).values("player")
    shown = Q(searchable=True) | Q(pk__in=ranked)
    return Player.objects.filter(shown, roster_entries__league=league, erased_on=None)
