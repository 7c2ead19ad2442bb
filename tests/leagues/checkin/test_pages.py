import re
from datetime import date

import pytest
from django.urls import reverse

from leagues.checkin.models import Arrival, CheckIn
from leagues.checkin.services import opening
from leagues.checkin.services.answering import accept, turn_away
from leagues.links import stand_in_path
from leagues.models import League, Player
from leagues.standins.services import invite_stand_in
from tests.leagues.checkin.arrivals import arrive, listed
from tests.leagues.live.tables import draw
from tests.pages import text_of

NIA = {"name": "Nia Wren", "adult": "on"}


def page(name, check_in):
    return reverse(name, args=[check_in.league_id])


def test_a_phone_remembers_its_player_for_next_week(check_in, players, owner, browse, clock):
    phone, code = browse(), check_in.get_absolute_url()
    assert "Ada" not in text_of(phone.get(code))
    assert "Ada Quill" in text_of(phone.get(code, {"q": "ada"}))
    phone.post(code, {"player": players[0].pk})
    assert "You have checked in" in text_of(phone.get(code, follow=True))
    clock("2027-01-12 19:00")
    closed = phone.get(code)
    assert closed.templates[0].name == "checkin/closed.html"
    assert (closed.context["league"], closed.context.get("needs_code", False)) == (
        check_in.league,
        False,
    )
    next_week = opening.open_check_in(check_in.league, actor=owner)
    assert f'name="player" value="{players[0].pk}"' in phone.get(next_week.get_absolute_url()).text


def test_a_newcomers_phone_learns_who_they_are_on_any_later_visit(check_in, owner, browse):
    phone, onlooker = browse(), browse()
    own_page = phone.post(check_in.get_absolute_url(), NIA)["Location"]
    accept(check_in, [Arrival.objects.get().pk], actor=owner)
    phone.get(reverse("privacy"))
    assert Player.objects.get(name="Nia Wren").pk in phone.cookies["following"].value
    assert "following" not in onlooker.get(own_page).cookies


def test_a_newcomer_with_a_players_name_is_asked_first(check_in, browse):
    phone, typed = browse(), {"name": "ada quill", "adult": "on"}
    asked = phone.post(check_in.get_absolute_url(), typed)
    assert all(f'name="{answer}"' in asked.text for answer in ("player", "new"))
    assert listed(check_in) == []
    phone.post(check_in.get_absolute_url(), typed | {"new": ""})
    assert listed(check_in) == [("ada quill", False)]


def test_only_the_phone_that_checked_in_can_take_it_back(check_in, players, browse):
    first, second = browse(), browse()
    for phone in (first, second):
        phone.post(check_in.get_absolute_url(), {"player": players[0].pk})
    again = reverse("check-in-again", args=[check_in.code])
    assert "Ada" not in text_of(second.post(again, follow=True))
    assert listed(check_in) == [("Ada Quill", False)]
    first.post(again)
    assert listed(check_in) == []


def test_a_poll_is_empty_until_something_changes(check_in, players, owner, browse):
    arrival = arrive(check_in, players[0])
    addresses = {browse(): arrival.get_absolute_url(), browse(owner): page("arrivals", check_in)}
    polls = {
        client: re.search('hx-get="(.*?)"', client.get(address).text)[1]
        for client, address in addresses.items()
    }
    assert [client.get(poll).status_code for client, poll in polls.items()] == [204, 204]
    turn_away(check_in, [arrival.pk], actor=owner)
    own, hosts = (text_of(client.get(poll)) for client, poll in polls.items())
    assert "You are not on tonight's list" in own
    assert "Nobody has checked in" in hosts


def test_a_replaced_code_is_given_away_by_no_page_that_had_the_old(check_in, season, owner, browse):
    tv_state = reverse("tv-state", args=[draw(season, owner, 3).code])
    phone, poster = browse(), page("poster-check-in", check_in)
    assert phone.get(poster)["Location"] == check_in.get_absolute_url()
    own_page = phone.post(check_in.get_absolute_url(), NIA)["Location"]
    code = opening.replace_code(check_in, actor=owner).code
    assert phone.get(check_in.get_absolute_url()).status_code == 404
    for address in (own_page, poster, tv_state, reverse("check-in-screen", args=[check_in.code])):
        response = phone.get(address, follow=True)
        assert code not in response.text + str(response.redirect_chain)
    assert "Ask the host for tonight's code" in text_of(browse().get(poster))


def test_a_members_league_shows_the_code_holder_no_link_that_would_fail(check_in, browse):
    League.objects.update(visibility="members")
    response = browse().post(check_in.get_absolute_url(), NIA, follow=True)
    assert (response.status_code, response.context["progress"].stage) == (200, "waiting")
    assert NIA["name"] in text_of(response)
    assert check_in.league.get_absolute_url() not in response.text


def test_one_address_is_limited_on_the_page_and_the_api_together(
    check_in, players, browse, as_visitor
):
    sent = [
        browse().post(check_in.get_absolute_url(), {"name": f"Guest {n}", "adult": "on", "new": ""})
        for n in range(61)
    ]
    assert [each.status_code for each in sent] == [302] * 60 + [429]
    as_visitor.post(f"check-in-codes/{check_in.code}/arrivals/", 429, player=players[0].pk)


def test_the_poster_and_the_tv_show_the_code_only_where_it_is_used(season, players, owner, browse):
    game, poster = draw(season, owner, 3), reverse("poster", args=[season.league_id])
    for address in (poster, game.tv_path):
        assert "check in" not in text_of(browse().get(address))
    state = reverse("tv-state", args=[game.code])
    seen = browse().get(state).json()["screen"]["tag"]
    check_in = opening.open_check_in(season.league, actor=owner)
    assert browse().get(state, {"seen": seen}).json()["screen"]["checkIn"].count(check_in.code)
    for address in (poster, game.tv_path):
        assert "Scan to check in" in text_of(browse().get(address))
    sheet = reverse("score-sheet", args=[season.pk])
    assert "Check in" in text_of(browse(owner).get(sheet))
    League.objects.update(visibility="members")
    assert "Check in" not in text_of(browse(owner).get(sheet))


def test_a_stand_in_can_open_check_in_only_on_their_night(season, owner, browse, clock):
    stand_in = invite_stand_in(season.league, actor=owner, name="Jo", night=date(2027, 1, 12))
    phone, address = browse(), reverse("open-check-in", args=[season.league_id])
    phone.get(stand_in_path(stand_in))
    phone.post(address)
    assert not CheckIn.objects.exists()
    clock("2027-01-12 19:00")
    phone.post(address)
    assert CheckIn.objects.get().is_open


def test_a_night_through_the_api(season, players, owner, as_owner, as_visitor):
    tonight = f"leagues/{season.league_id}/check-in/"
    as_owner.get(tonight, 404)
    by_code = f"check-in-codes/{as_owner.post(f'{tonight}open/', 200)['code']}/"
    [ada] = as_visitor.column(f"{by_code}players/?q=ada", "id")
    own = as_visitor.post(f"{by_code}arrivals/", player=ada)
    assert as_visitor.post(f"{by_code}arrivals/", 200, player=ada) == own
    as_visitor.post(f"{by_code}arrivals/", name="Dave Smyth", adult=True)
    waiting = [each["id"] for each in as_owner.get(tonight)["arrivals"]]
    outcome = as_owner.post(f"{tonight}accept/", 200, arrivals=waiting)
    assert (outcome["accepted"], outcome["left_waiting"][0]["code"]) == ([ada], "similar_name")
    draw(season, owner, 3)
    progress = as_visitor.get(f"arrivals/{own['id']}/")["progress"]
    assert (progress["stage"], progress["seat"]["table"]) == ("seated", 1)


@pytest.mark.parametrize(
    ("now", "offered"),
    [("2027-01-12 02:00", False), ("2027-01-12 19:00", True), ("2027-01-13 02:00", True)],
)
def test_a_stand_in_is_offered_check_in_only_while_it_would_admit_them(
    season, owner, browse, clock, now, offered
):
    stand_in = invite_stand_in(season.league, actor=owner, name="Jo", night=date(2027, 1, 12))
    clock(now)
    phone, arrivals = browse(), reverse("arrivals", args=[season.league_id])
    assert (arrivals in phone.get(stand_in_path(stand_in)).text) is offered
    assert (phone.get(arrivals).status_code == 200) is offered


def test_a_phone_keeps_its_night_when_two_arrivals_become_one(check_in, players, owner, browse):
    phone = browse()
    own_page = phone.post(check_in.get_absolute_url(), {"player": players[0].pk})["Location"]
    accept(check_in, [arrive(check_in, "Ada Quill").pk], actor=owner, who=players[0].pk)
    assert "You are on tonight's list" in text_of(phone.get(own_page))
    assert "Ada" not in text_of(browse().get(own_page))


def test_picking_a_hidden_players_name_does_not_tell_where_they_are_tonight(
    check_in, players, owner, browse
):
    arrival = arrive(check_in, players[0])
    accept(check_in, [arrival.pk], actor=owner)
    opening.close_check_in(check_in, actor=owner)
    phone = browse()
    phone.post(page("follow", check_in), {"player": players[0].pk})

    def leads_there(client):
        poster = client.get(page("poster-check-in", check_in)).get("Location", "")
        return [arrival.pk in each for each in (poster, client.get(reverse("my-poker")).text)]

    assert leads_there(phone) == [True, True]
    Player.objects.filter(pk=players[0].pk).update(searchable=False, account=owner)
    assert leads_there(phone) == [False, False]
    assert leads_there(browse(owner)) == [True, True]
