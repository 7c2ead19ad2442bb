from datetime import date, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.entry.services import drafts
from leagues.models import Draft
from leagues.services import calendar, corrections, games, reports, roster, weeks
from leagues.services.organisers import add_organiser
from pubpoker.accounts.services import add_staff
from tests.api import operation, placings
from tests.build import MONDAY, NAMES, TUESDAY, add_players, entry, override, pub_league
from tests.leagues.api.routes import ROUTES
from tests.leagues.sheets import readings

WEEK = timedelta(weeks=1)


def reads(caller, method, path, body=None):
    """Inserts are left out, as SQLite splits one bulk write into batches."""
    with CaptureQueriesContext(connection) as queries:
        assert caller.send(method, path, body).status_code < 300
    return [each["sql"] for each in queries if not each["sql"].startswith("INSERT")]


def busy_pub(name, clock, office, owner, region, league, season):
    """Adds a row to every list. It leaves the clock in week 10."""
    clock("2027-01-05 23:00")
    pub = pub_league(name, region, office)
    for each in (pub, league):
        add_organiser(each, f"{name}@example.com", actor=office)
    add_organiser(pub, owner.email, actor=office)
    add_staff(f"{name}.staff@example.com", actor=office)
    players = add_players(pub, owner, NAMES)
    roster.put_on_roster(league, players[0], actor=owner)
    own = calendar.start_season(pub, actor=office, starts_on=MONDAY)
    game = games.publish_game(own, entry(players), actor=owner).game
    weeks.ask_for_extension(own.weeks.get(number=2), actor=owner, reason="Away")
    clock("2027-03-09 23:00")
    corrections.withdraw_game(game, actor=owner, version=1, reason="Never played")
    games.publish_game(own, entry(players, TUESDAY + 2 * WEEK), actor=owner)
    reports.report_mistake(own, address=name, message="I won", game=game)
    pasted = readings.read("Ada Quill\nBram Oakes", today=own.today)
    drafts.save_draft(own, pasted, actor=owner, way=Draft.Way.PASTE, played_on=date(2027, 3, 9))
    regulars = [each.player for each in league.roster.all()]
    played_on = TUESDAY + (season.games.count() + 4) * WEEK
    games.publish_game(
        season, entry(regulars, played_on), actor=office, override=override("history")
    )


def test_every_read_takes_the_same_queries_for_few_rows_and_many(
    leagues_world, clock, office, owner, region, league, season, as_office, as_owner
):
    def counts():
        return {
            (str(route), name): len(reads(caller, *route.request(leagues_world)))
            for route in ROUTES
            if route.method == "GET" and operation(*route.request(leagues_world)[:2])
            for name, caller, answer in zip(
                ("office", "owner"), (as_office, as_owner), route.answers, strict=False
            )
            if answer == 200
        }

    busy_pub("Bell", clock, office, owner, region, league, season)
    few = counts()
    for name in ("Ship", "Star", "Vine"):
        busy_pub(name, clock, office, owner, region, league, season)
    board = as_office.get("board/")
    assert min(board[name] for name in board.keys() - {"last_backup_at"}) >= 4
    assert counts() == few


def test_publishing_takes_the_same_queries_for_ten_players_and_two_hundred(
    clock, as_owner, owner, league, season
):
    clock("2027-01-19 23:00")
    players = add_players(league, owner, [f"Player {number}" for number in range(200)])

    def publish(week, size):
        body = {"played_on": TUESDAY + week * WEEK, "placings": placings(players[:size])}
        return len(reads(as_owner, "POST", f"seasons/{season.pk}/games/", body))

    publish(0, 2)
    assert publish(1, 10) == publish(2, 200)
    assert len(as_owner.rows(f"seasons/{season.pk}/standings/")) == 200
