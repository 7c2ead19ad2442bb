from datetime import date

from django.urls import reverse

from leagues.identity.services import merges
from leagues.identity.services.aliases import add_alias, remove_alias
from leagues.services import games, newcomers, roster
from tests.access import OFFICE, ORGANISERS, SIGNED_IN, Route, office, organisers
from tests.build import add_players, entry

AUDIENCES = [
    (
        ORGANISERS,
        "league-duplicates choose-duplicate merge-players keep-apart merge undo-merge add-alias "
        "remove-alias tell-apart",
    ),
    (OFFICE, "duplicates office-players"),
]
PAIR = {"kept": "{ada}", "duplicate": "{twin}"}
THEIR_OWN = (200, 200, 404, 401)
ROUTES = [
    Route("GET leagues/{league}/aliases/", organisers()),
    Route("POST leagues/{league}/aliases/", organisers(201), {"name": "Q", "player": "{ada}"}),
    Route("GET leagues/{league}/aliases/{alias}/", organisers()),
    Route("DELETE leagues/{league}/aliases/{alias}/", organisers(204)),
    Route("GET leagues/{league}/duplicates/", organisers()),
    Route("GET all-players/?search=ada", office()),
    Route("GET duplicates/", office()),
    Route("GET distinct-pairs/", SIGNED_IN),
    Route("POST distinct-pairs/", organisers(201), {"one": "{ada}", "other": "{twin}"}),
    Route("GET distinct-pairs/{pair}/", THEIR_OWN),
    Route("DELETE distinct-pairs/{pair}/", (204, 204, 404, 401)),
    Route("GET merges/", SIGNED_IN),
    Route("POST merges/", organisers(201), PAIR),
    Route("POST merges/preview/", organisers(), PAIR),
    Route("GET merges/{merge}/", THEIR_OWN),
    Route("POST merges/{merge}/undo/", THEIR_OWN),
    Route("POST merges/{merge}/undo/preview/", THEIR_OWN),
]
ACTIONS = "alias. distinct. merge. namesake. players.removed"
MAILS = ""


def _build(fixture):
    season, players, owner = fixture("season"), fixture("players"), fixture("owner")
    ada, bram, cleo = players[:3]
    twin, slip = add_players(season.league, owner, ["Ada Quill", "Bram Oaks"])
    fixture("clock")("2027-01-13 12:00")
    game = games.publish_game(season, entry([ada, bram, cleo]), actor=owner).game
    games.publish_game(season, entry([twin, slip, cleo], date(2027, 1, 12)), actor=owner)
    return {
        "league": season.league,
        "season": season,
        "game": game,
        "ada": ada,
        "twin": twin,
        "alias": add_alias(ada.roster_entries.get(), "The Quill", actor=owner)[0],
        "pair": merges.mark_distinct(cleo, players[3], actor=owner)[0],
        "merge": merges.merge_players(bram, slip, actor=owner).merge,
    }


def ids(fixture):
    return {name: row.pk for name, row in _build(fixture).items()}


def pages(fixture):
    known = ids(fixture)

    def address(name, *keys):
        return reverse(name, args=[known[key] for key in keys])

    return {
        "league-duplicates": address("league-duplicates", "league"),
        "duplicates": address("duplicates") + "?q=ada",
        "office-players": address("office-players") + "?q=ada",
        "choose-duplicate": address("choose-duplicate", "ada") + "?q=ada",
        "merge-players": address("merge-players", "ada", "twin"),
        "keep-apart": address("keep-apart", "ada", "twin"),
        "merge": address("merge", "merge"),
        "undo-merge": address("undo-merge", "merge"),
        "add-alias": address("add-alias", "league", "ada"),
        "remove-alias": address("remove-alias", "league", "ada", "alias"),
        "tell-apart": address("tell-apart", "league", "ada"),
    }


def act(fixture):
    built, owner = _build(fixture), fixture("owner")
    roster.set_note(built["twin"].roster_entries.get(), "the younger", actor=owner)
    remove_alias(built["alias"], actor=owner)
    merges.unmark_distinct(built["pair"], actor=owner)
    merges.undo_merge(built["merge"], actor=owner)
    stray = roster.find_or_add_player(built["league"], "Zed Young", actor=owner, guest=False)
    newcomers.remove_unused_newcomers(built["league"], [stray.pk], actor=owner)
