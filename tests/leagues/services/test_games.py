from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import PermissionDenied

from leagues.models import Game, Placing
from leagues.services import calendar, games, league_admin, roster, weeks
from pubpoker.audit.models import AuditEntry
from tests.build import MONDAY, add_players, entry, override, table
from tests.leagues.steps import (
    DEADLINE,
    HISTORY,
    SET_ASIDE,
    TICK,
    fresh,
    mail,
    refused,
    send,
    tuesday,
    week,
    with_points,
)

DEADLINES = pytest.mark.parametrize(
    ("monday", "played_on", "deadline"),
    [
        (date(2027, 2, 15), date(2027, 2, 21), datetime(2027, 3, 22, tzinfo=UTC)),
        (date(2027, 2, 22), date(2027, 2, 22), datetime(2027, 3, 28, 23, tzinfo=UTC)),
        (date(2027, 9, 20), date(2027, 9, 26), datetime(2027, 10, 24, 23, tzinfo=UTC)),
        (date(2027, 9, 27), date(2027, 9, 27), datetime(2027, 11, 1, tzinfo=UTC)),
        (date(2026, 12, 28), date(2027, 1, 1), datetime(2027, 2, 1, tzinfo=UTC)),
    ],
    ids=["before spring", "into summer time", "before autumn", "into winter time", "week 53"],
)


def test_eleven_players_make_the_books_table(season, players, owner):
    send(season, players, owner)
    points = [points for _, _, points in table(season)]
    assert points == [1940, 1400, 1110, 820, 530, 340, 200, 160, 120, 80, 40]
    assert week(season).state == "published"
    assert fresh(season).revision > season.revision


def test_a_three_way_split_is_stored_to_nine_places(season, players, owner):
    games.publish_game(season, entry([*players[:3], None], places=[1, 1, 1, 4]), actor=owner)
    assert {(rank, str(points)) for rank, _, points in table(season)} == {(1, "1203.333333333")}


@DEADLINES
@pytest.mark.parametrize(
    ("early", "before", "status", "after"),
    [(TICK, "open", "published", "published"), (0 * TICK, "void", "late", "void")],
    ids=["last instant", "first late instant"],
)
def test_the_deadline_holds_to_the_microsecond_with_no_job_run(
    league, players, office, owner, clock, monday, played_on, deadline, early, before, status, after
):
    season = calendar.start_season(league, actor=office, starts_on=monday)
    clock(deadline - early)
    assert week(season).state == before
    assert send(season, players[:2], owner, played_on).status == status
    assert week(season).state == after
    assert bool(table(season)) == (status == "published")


def test_today_is_the_leagues_own_day(league, players, office, clock):
    league_admin.change_league(league, actor=office, time_zone="Europe/Amsterdam")
    season = calendar.start_season(league, actor=office, starts_on=MONDAY)
    clock("2027-01-05 22:59")
    with refused("future_date"):
        send(season, players, office, date(2027, 1, 6))
    clock("2027-01-05 23:00")
    assert send(season, players, office, date(2027, 1, 6)).status == "published"


def test_the_same_game_again_changes_nothing_even_after_the_deadline(game, players, owner, clock):
    clock(DEADLINE)
    entries = AuditEntry.objects.count()
    again = games.publish_game(game.season, entry(players[:3]), actor=owner)
    assert (again.game, again.game.status, again.is_news) == (game, "published", False)
    assert AuditEntry.objects.count() == entries


def test_a_late_result_is_kept_once_and_unscored(season, players, owner, clock):
    clock(DEADLINE)
    assert send(season, players, owner) == send(season, players, owner) == Game.objects.get()
    assert [placing.points for placing in Placing.objects.all()] == [None] * 11


def test_a_late_result_sent_again_with_an_override_is_published(season, players, office, clock):
    clock(DEADLINE)
    late = send(season, players[:2], office)
    game = send(season, players[:2], office, override=SET_ASIDE)
    assert (game, game.status, week(season).state) == (late, "published", "published")
    assert [placing.points for placing in game.placings.all()] == [1580, 1040]
    last = game.versions.last()
    assert (last.overridden, last.reason) == (["deadline_passed"], SET_ASIDE.reason)
    assert table(season) == [(1, "Ada Quill", 1580), (2, "Bram Oakes", 1040)]
    assert mail() == ["reinstated"]


def test_a_late_result_occupies_no_week(season, players, office, clock):
    clock(DEADLINE)
    late = send(season, players[:2], office)
    assert send(season, players[:3], office, override=SET_ASIDE).status == "published"
    assert fresh(late).status == "late"


def test_an_override_that_made_no_difference_is_not_recorded(season, players, office):
    version = send(season, players, office, override=SET_ASIDE).versions.get()
    assert (version.overridden, version.reason) == ([], "")


def test_an_organiser_who_overrides_is_turned_away_before_any_other_answer(season, owner):
    with pytest.raises(PermissionDenied):
        send(season, [], owner, override=SET_ASIDE)


def test_an_override_needs_a_reason(season, players, office):
    with refused("required"):
        send(season, players, office, override=override("history", reason=" "))


def test_some_rules_can_never_be_overridden(game, season, players, office, clock):
    codes = ["week_taken", "listed_twice", "future_date", "under_age"]
    everything = override(*codes, "history", "deadline_passed")
    clock("2027-01-13 12:00")
    young = roster.change_player(players[4], actor=office, born_on=date(2009, 1, 13))
    attempts = [
        (players[:2], MONDAY),
        ([players[0], players[0]], tuesday(2)),
        (players[:2], date(2027, 1, 14)),
        ([players[0], young], tuesday(2)),
    ]
    for code, (order, played_on) in zip(codes, attempts, strict=True):
        with refused(code):
            send(season, order, office, played_on, everything)
    assert send(season, [players[0], young], office, date(2027, 1, 13)).status == "published"


def test_a_b_league_has_its_own_game_in_the_week(game, league, players, office):
    second = league_admin.add_league(
        actor=office, name="The Crown B", rules="pub", venue=league.venue
    )
    season = calendar.start_season(second, actor=office, starts_on=MONDAY)
    [newcomer] = add_players(second, office, ["Noor Haddad"])
    with refused("not_on_roster"):
        send(season, [newcomer, players[0]], office)
    roster.put_on_roster(second, players[0], actor=office)
    send(season, [newcomer, players[0]], office)
    assert table(season) == [(1, "Noor Haddad", 1580), (2, "Ada Quill", 1040)]
    assert table(game.season)[0] == (1, "Ada Quill", 1620)


def test_two_games_of_one_week_in_a_batch_stop_it(season, players, owner):
    with refused("week_taken"):
        games.publish_games(season, [entry(players, MONDAY), entry(players)], actor=owner)
    assert not Game.objects.exists()


def test_a_game_takes_the_place_of_a_rest_with_a_warning(season, players, owner):
    weeks.mark_rest([week(season)], actor=owner, note="Quiz night")
    receipt = games.publish_game(season, entry(players), actor=owner)
    assert [warning.code for warning in receipt.warnings] == ["replaces_rest"]
    assert (week(season).state, week(season).note) == ("published", "")


def test_history_keeps_the_points_that_it_came_with(season, players, office, clock):
    clock(DEADLINE)
    kept = with_points(players[:2], ["12.5", "30"])
    game = games.publish_game(season, kept, actor=office, override=HISTORY).game
    assert table(season) == [(1, "Bram Oakes", 30), (2, "Ada Quill", 12.5)]
    assert (game.is_history, game.versions.get().overridden) == (True, ["history"])
    assert not games.publish_game(season, kept, actor=office, override=HISTORY).is_news
