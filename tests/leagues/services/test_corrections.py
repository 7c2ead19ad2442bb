from datetime import date

import pytest

from leagues.models import CorrectionRequest, Game
from leagues.queries.games import history
from leagues.rules.games import PUBLIC_WORDS
from leagues.services import calendar, games, league_admin
from leagues.services.corrections import (
    answer_correction,
    correct_game,
    reinstate_game,
    withdraw_game,
)
from leagues.services.organisers import add_organiser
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


def correct(game, wanted, actor, **options):
    options = {"version": fresh(game).version, "reason": "Misread", **options}
    return correct_game(game, wanted, actor=actor, **options)


def withdraw(game, actor):
    return withdraw_game(game, actor=actor, version=fresh(game).version, reason="Wrong pub")


def leader(season):
    return table(season)[0][1]


@pytest.fixture
def swapped(players):
    return entry([players[1], players[0], players[2]])


@pytest.fixture
def asked(game, swapped, owner, clock):
    clock(DEADLINE)
    return correct(game, swapped, owner)


def test_an_organiser_corrects_a_game_until_its_deadline(game, swapped, owner, clock):
    clock(DEADLINE - TICK)
    assert correct(game, swapped, owner).version == 2
    assert leader(game.season) == "Bram Oakes"
    assert history(game)[-1].changes == ["Bram Oakes: 2nd to 1st", "Ada Quill: 1st to 2nd"]
    assert history(game)[-1].rules_set_aside == []


def test_a_correction_needs_a_reason_and_a_difference(game, swapped, players, owner):
    with refused("required"):
        correct(game, swapped, owner, reason=" ")
    assert correct(game, entry(players[:3]), owner).version == 1


def test_a_stale_edit_is_refused_whoever_overrides(game, swapped, players, office):
    correct(game, swapped, office)
    with refused("stale_version"):
        correct(game, entry(players), office, version=1, override=override("stale_version"))
    with refused("stale_version"):
        withdraw_game(game, actor=office, version=1, reason="Wrong pub")


def test_after_the_deadline_a_correction_waits_for_head_office(asked, game, office):
    assert (asked.state, leader(game.season)) == ("waiting", "Ada Quill")
    for _ in range(2):
        answer_correction(asked, actor=office, grant=True)
    assert (fresh(game).version, leader(game.season)) == (2, "Bram Oakes")
    assert history(game)[-1].rules_set_aside == [PUBLIC_WORDS["deadline_passed"]]
    assert mail() == ["correction_answered"]


def test_a_refused_correction_changes_nothing_and_stays_refused(asked, game, office):
    answer_correction(asked, actor=office, grant=False, answer="The sheet says otherwise")
    with refused("already_answered"):
        answer_correction(asked, actor=office, grant=True)
    assert (fresh(game).version, leader(game.season)) == (1, "Ada Quill")


def test_head_office_cannot_approve_a_request_that_was_replaced(
    asked, game, swapped, players, owner, office
):
    assert correct(game, swapped, owner) == asked
    assert correct(game, entry(players), owner) != asked
    with refused("already_answered"):
        answer_correction(asked, actor=office, grant=True)
    assert fresh(asked).answered_at == DEADLINE


def test_a_second_organiser_is_told_of_the_waiting_request(asked, game, players, office):
    deputy, _ = add_organiser(game.league, "deputy@example.com", actor=office)
    with refused("request_waiting"):
        correct(game, entry(players), deputy)


def test_head_offices_own_correction_overtakes_a_request(asked, game, players, office):
    assert correct(game, entry(players), office).version == 2
    assert fresh(asked).state == "overtaken"


def test_a_request_that_can_no_longer_be_granted_keeps_waiting(game, players, owner, office, clock):
    clock(DEADLINE)
    request = correct(game, entry(players, tuesday(2)), owner)
    send(game.season, players, owner, tuesday(2))
    with refused("week_taken"):
        answer_correction(request, actor=office, grant=True)
    assert fresh(request).state == "waiting"


def test_a_new_date_moves_the_game_and_reopens_its_week(game, season, players, owner, clock):
    clock("2027-01-13")
    correct(game, entry(players[:3], tuesday(2)), owner)
    assert [week(season, number).state for number in (1, 2)] == ["open", "published"]
    assert history(game)[-1].changes == ["Date changed from Tue 5 Jan 2027 to Tue 12 Jan 2027"]


def test_a_new_date_in_the_same_week_keeps_it_published(game, players, owner):
    correct(game, entry(players[:3], MONDAY), owner)
    assert week(game.season).state == "published"


def test_a_new_date_is_no_way_into_a_void_week(season, players, owner, clock):
    clock(DEADLINE)
    game = send(season, players, owner, tuesday(2))
    assert isinstance(correct(game, entry(players), owner), CorrectionRequest)
    assert week(season).state == "void"


def test_a_game_moved_out_of_an_overdue_week_leaves_it_void(game, players, office, clock):
    clock("2027-02-10")
    correct(game, entry(players, tuesday(2)), office)
    assert (week(game.season).state, week(game.season).settled_at) == ("void", DEADLINE)


def test_a_withdrawn_game_frees_its_week_and_can_come_back(game, season, owner):
    assert withdraw(game, owner).version == withdraw(game, owner).version == 2
    assert (table(season), week(season).state) == ([], "open")
    back = reinstate_game(game, actor=owner)
    assert [placing.points for placing in back.placings.all()] == [1620, 1080, 790]
    assert week(season).state == "published"
    assert [each.version.change for each in history(game)] == ["entered", "withdrawn", "reinstated"]


def test_a_withdrawn_game_cannot_be_corrected_or_displace_another(game, swapped, players, office):
    withdraw(game, office)
    with refused("not_published"):
        correct(game, swapped, office)
    send(game.season, players, office)
    with refused("week_taken"):
        reinstate_game(game, actor=office, override=SET_ASIDE)


def test_after_the_deadline_a_withdrawal_waits_for_head_office(game, owner, office, clock):
    clock(DEADLINE)
    request = withdraw(game, owner)
    assert fresh(game).status == "published"
    answer_correction(request, actor=office, grant=True)
    assert (fresh(game).status, week(game.season).state) == ("withdrawn", "void")


def test_a_late_result_is_reinstated_only_by_an_override(season, players, office, clock):
    clock(DEADLINE)
    late = send(season, players, office)
    with refused("deadline_passed"):
        reinstate_game(late, actor=office)
    for _ in range(2):
        assert reinstate_game(late, actor=office, override=SET_ASIDE).version == 2
    assert (leader(season), week(season).state) == ("Ada Quill", "published")
    assert mail() == ["reinstated"]


def test_withdrawn_history_leaves_a_rest(league, players, office):
    season = calendar.start_season(league, actor=office, starts_on=date(2026, 1, 12))
    withdraw(send(season, players, office, date(2026, 1, 13), HISTORY), office)
    assert week(season).state == "rest"


def test_a_week_from_before_the_league_joined_goes_back_to_a_rest(season, other_league, office):
    joined = calendar.start_season(other_league, actor=office, starts_on=date(2027, 1, 18))
    withdraw(send(joined, add_players(other_league, office, ["Noor", "Otto"]), office), office)
    assert (week(joined).state, week(joined).note) == ("rest", "Before this league joined")


def test_history_that_kept_only_points_can_be_corrected(season, players, owner, office):
    games.publish_game(season, with_points(players[:2], [9, 5]), actor=office, override=HISTORY)
    correct(Game.objects.get(), with_points(players[:2], [5, 9]), owner)
    assert leader(season) == "Bram Oakes"


def test_only_an_override_on_record_swaps_places_for_points(season, players, owner, office):
    game = send(season, players, office, override=HISTORY)
    with refused("points_need_history"):
        correct(game, with_points(players[:2], [5, 9000]), owner)
    correct(game, with_points(players[:2], [5, 9000]), office, override=HISTORY)
    assert game.versions.last().overridden == ["history"]


def test_an_organiser_with_no_venue_corrects_late_games_directly(owner, office, clock):
    club = league_admin.add_league(actor=office, name="Kitchen Table", rules="pub")
    add_organiser(club, owner.email, actor=office)
    pair = add_players(club, owner, ["Noor", "Otto"])
    game = send(calendar.start_season(club, actor=owner, starts_on=MONDAY), pair, owner)
    clock(DEADLINE)
    correct(game, entry(pair[::-1]), owner)
    assert leader(game.season) == "Otto"
