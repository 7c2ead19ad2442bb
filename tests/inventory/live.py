from dataclasses import replace
from datetime import date

from django.urls import reverse

from finals.live import StacksAdapter
from finals.services import overrides, planning
from leagues.live.models import Tournament
from leagues.live.rules.actions import Count, Hand, Knockout, Out
from leagues.live.services import closing, drawing, playing, structures
from leagues.services import calendar
from scoring.formats import PUB_STRUCTURE
from tests.access import (
    ANYONE,
    EVERYONE,
    OFFICE,
    ORGANISERS,
    SIGNED_IN,
    Route,
    governors,
    office,
    organisers,
)
from tests.build import override
from tests.leagues.live.tables import dollar_season, draw, play_out
from tests.leagues.live.tables import ids as ids_in

AUDIENCES = [
    (EVERYONE, "tv tv-state tv-standings service-worker"),
    (
        ORGANISERS,
        "start-tournament tournament tournament-state tournament-actions tournament-arrivals "
        "tournament-blinds preview-tournament discard-tournament change-tv-link league-blinds "
        "reset-blinds reopen-tournament tournament-deal",
    ),
    (OFFICE, "start-final-tournament preview-national-tournament"),
]
STAND_IN = (
    "start-tournament tournament tournament-state tournament-actions tournament-arrivals "
    "tournament-blinds preview-tournament discard-tournament reopen-tournament tournament-deal"
)
NOT_OF_A_LEAGUE = "tv tv-state tv-standings service-worker"  # The TV's link is a secret of its own.

_STRUCTURE = {
    "levels": [{"minutes": 9, "big_blind": 2, "small_blind": 1}],
    "starting_chips": 90,
    "table_size": 8,
}
_FIELD = {"players": ["{ada}", "{bram}"]}
_STACKS = [{"player": "{gambler}", "chips": 3000}, {"player": "{rival}", "chips": 1000}]
_PRIZES = [{"player": "{gambler}", "prize_pence": 2000}, {"player": "{rival}", "prize_pence": 1600}]
_NO_SEATS = (400, 403, 403, 401)
ROUTES = [
    Route("GET seasons/{season}/tournaments/", ANYONE),
    Route("POST seasons/{season}/tournaments/", organisers(201), _FIELD),
    Route("GET regionals/{regional}/tournaments/", ANYONE),
    Route("POST regionals/{regional}/tournaments/", _NO_SEATS, _FIELD),
    Route("GET nationals/{national}/tournaments/", ANYONE),
    Route("POST nationals/{national}/tournaments/", office(201), _FIELD),
    Route("GET tournaments/", SIGNED_IN),
    Route("GET tournaments/{playing}/", ANYONE),
    Route("DELETE tournaments/{playing}/", organisers(204)),
    Route("POST tournaments/{playing}/clock/", organisers(), {"action": "start"}),
    Route("POST tournaments/{playing}/knockouts/", organisers(), {"player": "{ada}"}),
    Route("POST tournaments/{finished}/undo/", organisers(), {}),
    Route("POST tournaments/{playing}/moved/", organisers(), {}),
    Route("POST tournaments/{playing}/reopen/", organisers()),
    Route("POST tournaments/{club_game}/hand-draw/", governors(), {"player": "{survivor}"}),
    Route("POST tournaments/{playing}/arrivals/", organisers(), {"players": ["{kasia}"]}),
    Route("POST tournaments/{playing}/removals/", organisers(), {"player": "{ada}"}),
    Route(
        "POST tournaments/{playing}/seats/",
        organisers(),
        {"player": "{ada}", "table": 1, "seat": 8},
    ),
    Route("POST tournaments/{club_cash}/rebuys/", governors(), {"player": "{gambler}"}),
    Route("POST tournaments/{club_cash}/addons/", governors(), {"player": "{gambler}"}),
    Route(
        "POST tournaments/{club_cash}/payments/",
        governors(),
        {"player": "{gambler}", "paid_pence": 2500},
    ),
    Route("POST tournaments/{club_cash}/splits/", governors(), {"stacks": _STACKS}),
    Route(
        "POST tournaments/{club_cash}/deal/", governors(), {"stacks": _STACKS, "prizes": _PRIZES}
    ),
    Route("PUT tournaments/{playing}/structure/", organisers(), _STRUCTURE),
    Route("POST tournaments/{playing}/new-link/", organisers()),
    Route("POST tournaments/{finished}/publish/", organisers(201), {}),
    Route(
        "POST tournaments/{club_game}/hands/",
        governors(),
        {"player": "{survivor}", "cards": "AsKsQsJsTs"},
    ),
    Route(
        "POST tournaments/{club_game}/stacks/",
        governors(),
        {"stacks": [{"player": "{survivor}", "chips": 9}]},
    ),
    Route("GET leagues/{league}/structure/", ANYONE),
    Route(
        "GET leagues/{league}/structure/suggestion/?players=9&minutes=180&smallest_chip=25", ANYONE
    ),
    Route("PUT leagues/{league}/structure/", organisers(), _STRUCTURE),
    Route("DELETE leagues/{league}/structure/", organisers(204)),
]
OWN_REGION_ROUTES = ["POST regionals/{regional}/tournaments/"]
ACTIONS = "tournament. structure."


def pages(fixture):
    season, _, owner, head = map(fixture, ("season", "players", "owner", "office"))
    finished, drawn = play_out(draw(season, owner, 3), owner), draw(season, owner, 10)
    national = _national(fixture)
    final = drawing.start_tournament(
        StacksAdapter(national), ids_in(season, 2), actor=head
    ).tournament
    playing.act(play_out(final, head), Count({ids_in(season)[0]: 4000}), actor=head)
    for_money = draw(dollar_season(owner), owner, 3)
    arguments = {
        "start-tournament": season.pk,
        "start-final-tournament": national.pk,
        "preview-national-tournament": final.pk,
        **dict.fromkeys(["league-blinds", "reset-blinds"], season.league_id),
        **dict.fromkeys(["tv", "tv-state", "tv-standings"], drawn.code),
    }
    names = {name for _, each in AUDIENCES for name in each.split()} - {"service-worker"}
    return {
        **{name: reverse(name, args=[arguments.get(name, drawn.pk)]) for name in names},
        "service-worker": reverse("service-worker"),
        "tournament-deal?money": reverse("tournament-deal", args=[for_money.pk]),
        "tournament?money": for_money.get_absolute_url(),
        "tournament?over": finished.get_absolute_url(),
        "tournament?count": final.get_absolute_url(),
    }


def ids(fixture):
    season, players, owner, head = map(fixture, ("season", "players", "owner", "office"))
    national = _national(fixture)
    regional = planning.plan_regional(
        actor=head,
        region=season.region,
        round_=season.round,
        national=national,
        held_on=date(2027, 5, 15),
    )
    club = fixture("house").league
    club.visibility = "members"
    club.save()
    year = calendar.start_season(club, actor=owner, starts_on=date(2027, 1, 1))
    survivor, *others = ids_in(year, 4)
    club_game = playing.act(draw(year, owner, 4), Knockout(tuple(map(Out, others))), actor=owner)
    playing.act(club_game, Hand(survivor, "As Ks Qs Js 9s"), actor=owner)
    dollars = dollar_season(owner, visibility="members")
    gambler, rival = ids_in(dollars, 2)
    return {
        "club_cash": draw(dollars, owner, 2).pk,
        "gambler": gambler,
        "rival": rival,
        "league": season.league_id,
        "season": season.pk,
        "regional": regional.pk,
        "national": national.pk,
        "finished": play_out(draw(season, owner, 2), owner).pk,
        "playing": draw(season, owner, 3).pk,
        "club_game": club_game.pk,
        "survivor": survivor,
        "ada": players[0].pk,
        "bram": players[1].pk,
        "kasia": players[-1].pk,
    }


def act(fixture):
    season, _, owner = map(fixture, ("season", "players", "owner"))
    structures.set_structure(season.league, replace(PUB_STRUCTURE, table_size=6), actor=owner)
    structures.reset_structure(season.league, actor=owner)
    tournament = drawing.change_tv_link(draw(season, owner), actor=owner)
    closing.close(Tournament.objects.filter(pk=tournament.pk))
    closing.reopen_tournament(tournament, actor=owner)
    drawing.discard_tournament(tournament, actor=owner)


def _national(fixture):
    head = fixture("office")
    trip = {"trip_starts_on": date(2028, 7, 1), "trip_ends_on": date(2028, 7, 8)}
    championship = planning.plan_championship(actor=head, name="2027/28", **trip)
    national = planning.plan_national(
        championship, actor=head, month="november", held_on=date(2027, 11, 20), holidays=1
    )
    for player in fixture("players")[:2]:
        overrides.add_seat(national, player, actor=head, override=override("no_seat"))
    return national
