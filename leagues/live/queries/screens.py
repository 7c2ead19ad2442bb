"""Everything that a phone or a TV shows of a game. It changes only when its tag does."""

from decimal import Decimal
from typing import Any, Literal

from django.db import connection

from leagues.live.hosts.base import Host
from leagues.live.models import Tournament
from leagues.live.rules.play import Play
from leagues.models import Player
from leagues.sheets.names import name_key
from pubpoker.phrases import day, points

# Every screen asks this each second, and building it with the ORM costs more than running it.
_TAG = """
    SELECT game.id, game.revision, season.revision
    FROM live_tournament game LEFT JOIN leagues_season season ON season.id = game.season_id
    WHERE game.{} = %s ORDER BY game.turn DESC LIMIT 1
"""


def tag_of(column: Literal["id", "code"], value: str) -> str | None:
    """The latest such game's. The season's revision covers names and bounties."""
    with connection.cursor() as cursor:
        cursor.execute(_TAG.format(column), [value])
        row = cursor.fetchone()
    return _tag(*row) if row else None


def names_in(play: Play, host: Host) -> dict[str, str]:
    """Someone who has since been merged, or lost their seat, is no longer known to the host."""
    names = host.names()
    strays = Player.objects.filter(pk__in=set(play.entrants) - names.keys())
    names |= dict(strays.values_list("pk", "name"))
    return {each: names.get(each, "Someone") for each in play.entrants}


def screen_of(tournament: Tournament, host: Host) -> dict[str, Any]:
    """For msgspec to encode. Instants go as ISO text, and the clock's `left` as seconds."""
    play, season = tournament.play, tournament.season
    names, stakes = names_in(play, host), host.stakes(play.entrants)
    structure = play.structure
    return {
        "id": tournament.pk,
        "tag": _tag(tournament.pk, tournament.revision, season.revision if season else None),
        "revision": tournament.revision,
        "title": host.name,
        "standings": host.path,
        "date": day(tournament.played_on, year=False),
        "number": tournament.number,
        "night": host.night(tournament),
        "published": bool(tournament.published_at),
        "levels": [
            {
                "number": number,
                "minutes": each.minutes,
                "blinds": [each.small_blind, each.big_blind],
            }
            for number, each in zip(structure.numbers, structure.levels, strict=True)
        ],
        "clock": {
            "index": play.clock.index,
            "left": play.clock.left.total_seconds(),
            "since": play.clock.since,
            "running": play.clock.running,
        },
        "finishingLevel": play.finishing_level,
        "startingChips": structure.starting_chips,
        "stopsAt": play.stops_at,
        "countsChips": play.format.counts_chips,
        "sharesPlaces": play.format.shares_places,
        "features": sorted(play.features),
        "players": [
            {
                "id": each,
                "name": names[each],
                "seat": play.seats.get(each),
                "bounty": _bounty(*stakes.bounties[each]) if stakes.bounties else None,
            }
            for each in sorted(names, key=lambda each: name_key(names[each]))
        ],
        "buttons": play.buttons,
        "exits": [{"at": each.at, "knockout": each.knockout} for each in play.exits],
        "moves": play.moves,
        "tablesBefore": play.tables_before,
        "points": [points(each) for each in stakes.points],
        "hands": play.hands,
        "stacks": play.stacks,
        "deadChips": play.dead_chips_counted,
    }


def _bounty(bounty: Decimal, worth: Decimal) -> dict[str, object]:
    return {"size": float(bounty), "shown": points(round(bounty)), "points": points(round(worth))}


def _tag(pk: str, revision: int, season_revision: int | None) -> str:
    return f"{pk}.{revision}.{season_revision or 0}"


def phone_screen_of(tournament: Tournament, host: Host) -> dict[str, Any]:
    """With the game that has followed this one, which another phone may have drawn."""
    later = host.tournaments.filter(
        code=tournament.code, turn__gt=tournament.turn, played_on=tournament.played_on
    ).first()
    return {**screen_of(tournament, host), "next": later and later.get_absolute_url()}
