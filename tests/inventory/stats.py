from dataclasses import replace
from datetime import date

from django.urls import reverse

from leagues.rules.games import Entry
from leagues.services import games
from tests.access import ANYONE, EVERYONE, Route
from tests.build import entry, roster_of

AUDIENCES = [(EVERYONE, "through what-if race knockouts season-player rivals head-to-head")]
GUESS = {"players": 9, "placings": [{"player": "{rival}", "place": 1}]}
ROUTES = [
    Route("GET seasons/{season}/outlook/", ANYONE),
    Route("GET seasons/{season}/form/", ANYONE),
    Route("GET seasons/{season}/race/", ANYONE),
    Route("GET seasons/{season}/knockouts/", ANYONE),
    Route("POST seasons/{season}/what-if/", ANYONE, GUESS),
    Route("GET players/{player}/career/", ANYONE),
    Route("GET players/{player}/against/", ANYONE),
    Route("GET players/{player}/against/{rival}/", ANYONE),
]


def match(order, played_on):
    """The winner knocks everyone else out."""
    result = entry(order, played_on).result
    out = [replace(each, knocked_out_by=order[0].pk) for each in result.finishes[1:]]
    return Entry(replace(result, finishes=(result.finishes[0], *out)))


def ids(fixture):
    season, players, owner = map(fixture, ("season", "players", "owner"))
    fixture("clock")("2027-01-13 12:00")
    played = [entry(players[:9]), entry(players[::-1], date(2027, 1, 12))]
    games.publish_games(season, played, actor=owner)
    return {"season": season.pk, "player": players[0].pk, "rival": players[1].pk}


def pages(fixture):
    season, player, rival = ids(fixture).values()
    club = fixture("casa")
    club.league.visibility = "public"
    club.league.save()
    members = roster_of(club)
    matches = [match(members, date(2026, 1, 2)), match(members[::-1], date(2026, 1, 9))]
    games.publish_games(club, matches, actor=fixture("owner"))
    arguments = {
        "through": [season],
        "what-if": [season],
        "race": [season],
        "knockouts": [club.pk],
        "season-player": [season, player],
        "rivals": [rival],
        "head-to-head": [player, rival],
    }
    addresses = {name: reverse(name, args=args) for name, args in arguments.items()}
    return addresses | {"what-if?tried": f"{addresses['what-if']}?players=9&{player}=1"}
