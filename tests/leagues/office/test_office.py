"""Head office's and organisers' everyday pages."""

from datetime import date

import pytest
from django.urls import reverse

from leagues.models import Game, League, Player, Region, Round, Season, Venue, Week
from leagues.office.services.places import add_region
from leagues.office.services.rounds import open_round
from leagues.rules.games import PUBLIC_WORDS
from leagues.services import calendar, roster
from tests.build import MONDAY, pub_league, table
from tests.pages import codes_of, notices_of, text_of


@pytest.fixture
def client(browse, office):
    return browse(office)


def test_a_pub_its_league_and_its_organiser_are_one_form(client, region):
    fields = {
        "name": "The Plough",
        "region": region.pk,
        "with_league": "on",
        "organiser": "A@B.example",
    }
    page = client.post(reverse("add-venue"), fields, follow=True)
    assert League.objects.get().memberships.get().user.email == "a@b.example"
    assert "/welcome/" in page.text


def test_with_a_mail_server_no_invitation_link_is_shown(client, league, owner, settings):
    settings.HAS_MAIL_SERVER = True
    assert "/welcome/" not in client.get(reverse("manage-league", args=[league.pk])).text


def test_a_second_league_at_a_pub_is_offered_as_its_b_league(client, league):
    address = reverse("add-league", args=[league.venue_id])
    assert client.get(address).context["form"]["name"].value() == "The Crown B"
    fields = {"name": "the crown", "qualifying_places": 2, "visibility": "public"}
    assert codes_of(client.post(address, fields)) == {"name_taken"}
    client.post(address, {**fields, "name": "The Crown B"})
    assert League.objects.get(name="The Crown B").qualifying_places == 2


def test_a_region_name_is_refused_twice_and_can_be_changed(client, region):
    taken = client.post(reverse("regions"), {"name": "NORTH"})
    assert Region._meta.constraints[0].violation_error_message in text_of(taken)
    client.post(reverse("edit-region", args=[region.pk]), {"name": "North East"})
    assert Region.objects.get().name == "North East"


def test_a_pub_changes_region_without_changing_its_season(client, season, office):
    south = add_region(actor=office, name="South")
    client.post(
        reverse("edit-venue", args=[season.league.venue_id]),
        {"name": "The Crown", "region": south.pk},
    )
    assert (Venue.objects.get().region.name, Season.objects.get().region.name) == ("South", "North")


def test_only_what_is_unused_can_be_deleted(client, season, other_league):
    assert "in use" in text_of(client.post(reverse("delete-league", args=[season.league_id])))
    client.post(reverse("delete-league", args=[other_league.pk]))
    client.post(reverse("delete-venue", args=[other_league.venue_id]))
    assert [venue.name for venue in Venue.objects.all()] == ["The Crown"]


def test_pausing_a_league_can_rest_its_remaining_weeks(client, season):
    fields = {"status": "paused", "rest_remaining": "on"}
    client.post(reverse("league-status", args=[season.league_id]), fields)
    assert League.objects.get().status == "paused"
    assert [week.state for week in season.weeks.all()] == ["open"] + ["rest"] * 11


def test_a_round_is_opened_filled_moved_and_deleted(client, league, region, office):
    page = client.post(reverse("rounds"), {"name": "Spring", "starts_on": "2027-01-06"})
    assert codes_of(page) == {"not_monday"}
    assert "Mon 4 Jan 2027" in page.context["form"].errors["starts_on"][0]
    spring = {"name": "Spring", "starts_on": "2027-01-04"}
    seen = client.post(reverse("rounds"), spring).context["seen"]
    assert not Round.objects.exists()
    client.post(reverse("rounds"), spring | {"seen": seen})
    round_ = Round.objects.get()
    pub_league("The Latecomer", region, office)
    assert "1 active league has no season" in text_of(client.get(round_.get_absolute_url()))
    client.post(reverse("fill-round", args=[round_.pk]))
    edit, later = reverse("edit-round", args=[round_.pk]), spring | {"starts_on": "2027-01-11"}
    client.post(edit, later | {"seen": client.post(edit, later).context["seen"]})
    assert [each.starts_on for each in Season.objects.all()] == [date(2027, 1, 11)] * 2
    client.post(reverse("delete-round", args=[round_.pk]))
    assert not Season.objects.exists()


def test_a_season_is_moved_and_deleted(client, season):
    client.post(reverse("move-season", args=[season.pk]), {"starts_on": "2027-01-18"})
    assert season.weeks.first().starts_on == date(2027, 1, 18)
    client.post(reverse("delete-season", args=[season.pk]))
    assert not Season.objects.exists()


def test_the_board_lists_each_kind_of_item_and_empties_as_they_are_dealt_with(
    client, world, season
):
    page = text_of(client.get(reverse("board")))
    for heading in [
        "Requests for more time",
        "Requests for corrections",
        "Late results",
        "Reported by players",
        "Void weeks",
        "Nearly due",
        "Seasons short of games",
    ]:
        assert f"{heading} 1" in page
    for name in [
        "refuse-time",
        "refuse-corrections",
        "leave-void",
        "resolve-reports",
        "note-shortfall",
    ]:
        assert client.post(world.addresses[name]).status_code == 302
    assert client.post(world.addresses["reinstate"]).context["form"].errors.keys() == {
        "override_reason"
    }
    client.post(world.addresses["reinstate"], {"override_reason": "Sent by post"})
    client.post(
        f"{reverse('extend')}?week={season.weeks.get(number=4).pk}", {"due_on": "2027-03-20"}
    )
    [missing] = client.get(reverse("board")).context["missing"].rows
    client.post(reverse("rest", query={"week": [each.pk for each in missing.weeks]}))
    board = client.get(reverse("board"))
    assert (board.context["urgent"], board.context["others"]) == ([], [])
    assert 'class="empty"' in board.text
    assert set(Game.objects.values_list("status", flat=True)) == {"published"}
    assert table(season)[0][2] == 1980


def test_a_rest_or_an_extension_for_a_whole_region_is_one_action(
    client, league, other_league, office, region
):
    elsewhere = pub_league("The Ship", add_region(actor=office, name="South"), office)
    open_round(actor=office, name="Spring", starts_on=MONDAY)
    client.post(f"{reverse('rest')}?region={region.pk}&day=2027-01-13", {"note": "Snow"})
    client.post(f"{reverse('extend')}?region={region.pk}&day=2027-01-05", {"due_on": "2027-02-21"})
    rested = Week.objects.filter(outcome="rest").values_list("season__league", "number")
    assert set(rested) == {(league.pk, 2), (other_league.pk, 2)}
    due = {week.season.league: week.due_on.day for week in Week.objects.filter(number=1)}
    assert due == {league: 21, other_league: 21, elsewhere: 7}


def test_an_action_with_nothing_ticked_goes_back_and_says_so(client, season):
    response = client.get(reverse("rest"), {"next": reverse("board")}, follow=True)
    assert response.redirect_chain == [(reverse("board"), 302)]
    assert notices_of(response)[0] == "error"


def test_the_audit_trail_tells_who_did_what_and_can_be_narrowed(client, world):
    client.post(world.addresses["reinstate"], {"override_reason": "Sent by post"})
    page = text_of(client.get(reverse("audit"), {"overrides": 1}))
    assert "Olive Office reinstated the game of Tue 12 Jan 2027 in The Crown (North)" in page
    assert f"Override {PUBLIC_WORDS['deadline_passed']}. Sent by post" in page
    assert "corrected" not in page
    assert "corrected" in text_of(client.get(reverse("audit"), {"q": "owner@"}))


def test_an_organiser_sees_what_is_due_across_overlapping_seasons(
    browse, season, owner, office, clock
):
    calendar.start_season(season.league, actor=office, starts_on=date(2027, 3, 29))
    clock("2027-03-30 20:00")
    response = browse(owner).get(reverse("due"))
    assert [each.week.number for each in response.context["due"].weeks] == [9, 10, 11, 12, 1]
    assert "Due Sun 4 Apr, 5 days left" in text_of(response)


def test_an_organiser_rests_a_week_takes_it_back_and_asks_for_time(browse, season, owner):
    client, week = browse(owner), season.weeks.first()
    client.post(f"{reverse('rest')}?week={week.pk}", {"note": "Quiz night"})
    assert "Quiz night" in text_of(browse().get(season.get_absolute_url()))
    client.post(reverse("cancel-rest", args=[week.pk]))
    page = client.post(reverse("ask-for-time", args=[week.pk]), {"reason": "Away"}, follow=True)
    assert "Request for more time: waiting" in text_of(page)


def test_a_player_like_one_on_the_roster_is_added_only_on_a_second_look(
    browse, league, owner, players
):
    client, address = browse(owner), reverse("add-player", args=[league.pk])
    assert "18 or over" in str(
        client.post(address, {"name": "Zed"}).context["form"].errors["adult"]
    )
    fields = {"name": "Dave Smyth", "adult": "on", "born_on": "1980-02-29"}
    assert "Is this Dave Smith?" in text_of(client.post(address, fields))
    client.post(address, {**fields, "someone_else": "on"})
    assert Player.objects.get(name="Dave Smyth").born_on == date(1980, 2, 29)


def test_another_league_can_borrow_a_player_and_learn_nothing_else(
    browse, players, owner, outsider, other_league
):
    ada = roster.change_player(players[0], actor=owner, phone="07700 900123")
    client = browse(outsider)
    assert "Ada Quill The Crown" in text_of(
        client.get(reverse("roster", args=[other_league.pk]), {"q": "ada"})
    )
    client.post(reverse("put-on-roster", args=[other_league.pk, ada.pk]))
    address = reverse("edit-player", args=[other_league.pk, ada.pk])
    assert "900123" not in client.get(address).text
    assert client.post(address, {"name": "Renamed"}).status_code == 403
    assert (
        "900123"
        in browse(owner).get(reverse("edit-player", args=[ada.home_league_id, ada.pk])).text
    )
