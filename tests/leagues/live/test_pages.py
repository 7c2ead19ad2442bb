import json

import pytest
from django.urls import reverse

from leagues.live.models import Tournament
from leagues.live.queries.structures import structure_of
from leagues.live.rules.actions import Undo
from leagues.live.services.playing import act
from leagues.live.views.screens import GARBLED
from leagues.models import Draft, League, Player
from leagues.services import roster
from scoring.formats import Level
from tests.build import table
from tests.finals.stages import queries_of, words
from tests.leagues.live.tables import FRIDAY_EVENING, draw, ids, play_out
from tests.pages import codes_of


@pytest.fixture
def phone(browse, owner):
    return browse(owner)


@pytest.fixture
def tournament(season, players, owner):
    return draw(season, owner, 4)


def at(name, row):
    return reverse(name, args=[row.pk])


def tap(phone, tournament, action_id, **action):
    body = {"id": action_id, "at": "2027-01-05T23:00:00Z", "action": action}
    return phone.post(at("tournament-actions", tournament), body, "application/json").json()


def test_the_draw_adds_newcomers_once_and_asks_about_a_name_that_is_nearly_known(
    phone, season, players
):
    sent = {"players": ids(season, 2), "newcomers": "Zoë Park\n\nDave Smyth", "action_id": "a"}
    page = phone.post(at("start-tournament", season), sent)
    assert "Is Dave Smyth really Dave Smith?" in words(page)
    assert codes_of(page) == {"near_name", "adult_unconfirmed"}
    for _ in range(2):
        phone.post(at("start-tournament", season), sent | {"adult": "on", "distinct": "Dave Smyth"})
    assert len(Tournament.objects.get().play.seats) == 4
    assert Player.objects.count() == 13


def test_a_refused_draw_adds_nobody_to_the_roster(phone, season):
    sent = {"newcomers": "Zoë Park", "adult": "on", "action_id": "a"}
    assert codes_of(phone.post(at("start-tournament", season), sent)) == {"too_few_players"}
    assert not Player.objects.exists()


def test_a_late_arrival_is_offered_only_those_not_playing(phone, tournament, players):
    page = at("tournament-arrivals", tournament)
    assert "Ada Quill" not in words(phone.get(page))
    nobody = phone.post(page, {"action_id": "a"})
    assert (codes_of(nobody), list(nobody.context["form"].errors)) == ({"required"}, ["players"])
    for _ in range(2):
        assert phone.post(page, {"action_id": "a", "players": players[9].pk}).status_code == 302
    tournament.refresh_from_db()
    assert tournament.play.seats[players[9].pk].seat == 5


def test_an_unchanged_check_costs_one_query_and_a_change_shows_at_once(
    phone, browse, tournament, players, owner, django_assert_num_queries
):
    tv = (browse(), reverse("tv-state", args=[tournament.code]))
    for number, (client, address) in enumerate([tv, (phone, at("tournament-state", tournament))]):
        seen = {"seen": client.get(address).json()["screen"]["tag"]}
        with django_assert_num_queries(1):
            assert client.get(address, seen).status_code == 204
        roster.change_player(players[0], actor=owner, name=f"Ada {number}")
        assert f"Ada {number}" in client.get(address, seen).text


def test_a_screen_costs_the_same_however_many_play(phone, casa, owner, clock):
    clock(FRIDAY_EVENING)
    few, many = (draw(casa, owner, count) for count in (5, 11))
    assert queries_of(lambda: phone.get(few.tv_path)) == queries_of(lambda: phone.get(many.tv_path))


def test_the_tv_link_opens_a_members_league_until_it_is_changed(phone, browse, tournament):
    League.objects.update(visibility="members")
    old = tournament.tv_path
    assert "Ada Quill" in browse().get(old).text
    assert browse().post(old).status_code == 405
    phone.post(at("change-tv-link", tournament))
    tournament.refresh_from_db()
    assert [browse().get(each).status_code for each in (old, tournament.tv_path)] == [404, 200]


def test_a_tap_that_no_longer_fits_is_answered_with_its_cause(phone, tournament, players):
    knockout = {"kind": "knockout", "outs": [{"player": players[0].pk}]}
    answers = [tap(phone, tournament, each, **knockout) for each in ("a", "a", "b")]
    causes = [[(e["id"], e["refusal"]) for e in each["screen"]["refused"]] for each in answers]
    assert causes == [[], [], [("b", "Ada Quill is already out.")]]
    assert len(answers[-1]["screen"]["exits"]) == 1


@pytest.mark.parametrize("body", [b"", b"[]", b'"\xff"', json.dumps({"id": "a\0"})])
def test_a_garbled_tap_is_refused(phone, tournament, body):
    reply = phone.post(at("tournament-actions", tournament), body, "application/json")
    assert reply.json()["refusal"] == GARBLED


def test_it_is_due_until_the_usual_preview_publishes_it(phone, tournament, season, owner):
    assert "in play, with 4 of 4 left" in words(phone.get("/due/"))
    play_out(tournament, owner)
    assert "finished, and not published" in words(phone.get("/due/"))
    preview = phone.post(at("preview-tournament", tournament)).url
    assert preview == Draft.objects.get().get_absolute_url()
    phone.post(preview)
    assert table(season)[0] == (1, "Ada Quill", 1660)
    assert "not published" not in words(phone.get("/due/"))
    assert Tournament.objects.get().game == season.games.get()


def test_a_preview_does_not_outlive_an_undo(phone, tournament, season, owner):
    preview = phone.post(at("preview-tournament", play_out(tournament, owner))).url
    act(tournament, Undo(), actor=owner)
    assert (phone.post(preview).status_code, table(season)) == (410, [])


def test_blinds_are_edited_a_row_at_a_time(phone, league):
    page = at("league-blinds", league)
    sent = {"starting_chips": "5,000", "table_size": 9}
    sent |= {"small_blind": ["25", "1,000"], "big_blind": ["50", "200"], "minutes": ["20", "20"]}
    assert "The small blind is larger" in words(phone.post(page, sent))
    assert codes_of(phone.post(page, sent | {"minutes": []})) == {"no_levels"}
    rows = phone.post(page, sent | {"break_after": 0}).context["form"].rows
    assert [row.is_break for row in rows] == [False, True, False]
    assert structure_of(league) == league.book.format.structure
    sent |= {"small_blind": ["25", "", "1,000"], "big_blind": ["50", "", "2000"]}
    phone.post(page, sent | {"minutes": [20, 10, 20], "every_level": 12})
    own = structure_of(league)
    assert own.levels == (Level(12, 25, 50), Level(10), Level(12, 1000, 2000))
    assert (own.starting_chips, own.table_size) == (5000, 9)
