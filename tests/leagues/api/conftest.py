"""The shared cast as API callers, and a league in which one of everything exists."""

from datetime import date

import pytest

from leagues.models import Draft
from leagues.rules.games import Entry
from leagues.services import calendar, corrections, drafts, games, members, reports, setup, weeks
from leagues.sheets.reading import read_text
from pubpoker.accounts.services import add_staff, let_in
from scoring.results import Finish, Result
from tests.build import entry, pub_league, roster_of
from tests.finals.api import routes as finals_routes
from tests.finals.api.world import build_finals_world
from tests.leagues.api import routes
from tests.leagues.api.caller import Caller


@pytest.fixture
def as_office(office):
    return Caller(office)


@pytest.fixture
def as_owner(owner):
    return Caller(owner)


@pytest.fixture
def as_outsider(outsider):
    return Caller(outsider)


@pytest.fixture
def as_visitor(db):
    return Caller()


@pytest.fixture
def game(season, owner, players):
    """Week 1's: Ada, Bram, Cleo."""
    return games.publish_game(season, entry(players[:3]), actor=owner).game


@pytest.fixture
def world(clock, office, owner, as_owner, region, league, season, players, game):
    """Ids by name, on the Tuesday of week 6, when only week 1's deadline has passed."""
    clock("2027-02-09 23:00")
    week = {each.number: each for each in season.weeks.all()}
    weeks.mark_rest([week[4]], actor=owner)
    pasted = read_text("Ada Quill\nBram Oakes", today=season.today)
    spare_league = pub_league("The Plough", region, office, status="paused")
    rows = {
        "region": region,
        "league": league,
        "season": season,
        "player": players[0],
        "rival": players[1],
        "owner": owner,
        "game": games.publish_game(season, entry(players, date(2027, 1, 12)), actor=owner).game,
        "correction": corrections.withdraw_game(
            game, actor=owner, version=1, reason="Never played"
        ),
        "extension": weeks.ask_for_extension(week[3], actor=owner, reason="Away")[0],
        "asked_week": week[3],
        "rest_week": week[4],
        "week": week[5],
        "report": reports.report_mistake(season, address="192.0.2.1", message="I came second"),
        "draft": drafts.save_draft(
            season, pasted, actor=owner, way=Draft.Way.PASTE, played_on=date(2027, 2, 9)
        ),
        "colleague": add_staff("colleague@example.com", actor=office),
        "spare_region": setup.add_region(actor=office, name="South"),
        "spare_venue": setup.add_venue(actor=office, name="The Anchor", region=region),
        "spare_league": spare_league,
        "spare_round": calendar.open_round(actor=office, name="Autumn", starts_on=date(2027, 9, 6))[
            0
        ],
        "spare_season": calendar.start_season(league, actor=office, starts_on=date(2027, 3, 29)),
    }
    token = owner.auth_token_set.get().token_key
    return {"token": token} | {name: row.pk for name, row in rows.items()}


@pytest.fixture
def leagues_world(world, house, owner, office):
    """With a home game that the owner governs."""
    stacks = [9000, 4000, 2000, None, None, None]
    finishes = [
        Finish(player.pk, None, chips=chips)
        for player, chips in zip(roster_of(house), stacks, strict=False)
    ]
    result = Entry(Result(date(2026, 1, 30), tuple(finishes)))
    return world | {
        "club": house.league_id,
        "club_season": house.pk,
        "night": games.publish_game(house, result, actor=owner).game.night_id,
        "member": members.add_member(house.league, "member@example.com", actor=owner)[0].pk,
        "admitted": let_in("admitted@example.com", actor=office)[0].pk,
    }


@pytest.fixture
def finals_world(clock, office, owner, region):
    return build_finals_world(clock, office, region)


@pytest.fixture(params=["leagues", "finals"])
def requests(request):
    """Each route of one app, with a sound request for it. One world serves them all."""
    table = {"leagues": routes.ROUTES, "finals": finals_routes.ROUTES}[request.param]
    ids = request.getfixturevalue(f"{request.param}_world")
    return [(route, *route.request(ids)) for route in table]
