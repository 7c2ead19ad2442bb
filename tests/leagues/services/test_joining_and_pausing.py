"""Which weeks a league owes when it joins a round late, pauses, or comes back."""

from datetime import date

from django.urls import reverse

from leagues.models import Round
from leagues.office.services.rounds import change_round, open_round
from leagues.services import weeks
from tests.build import MONDAY, pub_league
from tests.leagues.steps import week


def states(season):
    return [each.state for each in season.weeks.all()]


def set_status(client, league, status, **fields):
    address = reverse("league-status", args=[league.pk])
    response = client.post(address, {"status": status, **fields}, follow=True)
    return " ".join(map(str, response.context["messages"]))


def add_them(client):
    response = client.post(reverse("fill-round", args=[Round.objects.get().pk]), follow=True)
    return " ".join(map(str, response.context["messages"]))


def test_a_pub_added_to_a_round_owes_nothing_from_before(league, region, office, browse, clock):
    open_round(actor=office, name="Spring", starts_on=MONDAY)
    clock("2027-01-27")
    ship = pub_league("The Ship", region, office)
    assert "1 league added" in add_them(browse(office))
    assert states(ship.seasons.get())[:5] == ["rest", "rest", "rest", "open", "upcoming"]
    assert states(league.seasons.get())[:4] == ["open"] * 4


def test_nor_does_one_added_to_a_round_that_a_lone_season_began(season, office, browse, clock):
    clock("2027-01-27")
    ship = pub_league("The Ship", season.region, office)
    assert "1 league added" in add_them(browse(office))
    assert states(ship.seasons.get())[:5] == ["rest", "rest", "rest", "open", "upcoming"]


def test_a_round_opened_late_still_wants_its_first_weeks(league, office, clock):
    clock("2027-01-27")
    open_round(actor=office, name="Spring", starts_on=MONDAY)
    assert states(league.seasons.get())[:4] == ["open"] * 4


def test_nobody_joins_a_round_that_has_ended(league, region, office, browse, clock):
    round_, _ = open_round(actor=office, name="Spring", starts_on=MONDAY)
    clock("2027-03-29")
    ship, client = pub_league("The Ship", region, office), browse(office)
    assert client.get(round_.get_absolute_url()).context["missing"] == 0
    add_them(client)
    assert not ship.seasons.exists()


def test_a_round_moved_later_keeps_the_day_that_a_pub_joined(league, region, office, clock):
    round_, _ = open_round(actor=office, name="Spring", starts_on=MONDAY)
    clock("2027-01-27")
    ship = pub_league("The Ship", region, office)
    open_round(actor=office, name="Spring", starts_on=MONDAY)
    change_round(round_, actor=office, starts_on=date(2027, 1, 18))
    assert states(ship.seasons.get())[:3] == ["rest", "open", "upcoming"]


def test_a_league_made_active_again_owes_its_weeks_from_then(season, owner, office, browse, clock):
    weeks.mark_rest([week(season, 6)], actor=owner)
    assert "10 weeks" in set_status(browse(office), season.league, "paused", rest_remaining="on")
    clock("2027-01-27")
    assert "8 weeks" in set_status(browse(office), season.league, "active")
    assert states(season)[:7] == ["open", "rest", "rest", "open", "upcoming", "rest", "upcoming"]


def test_the_api_reopens_those_weeks_too(season, office, as_office, browse):
    set_status(browse(office), season.league, "left", rest_remaining="on")
    as_office.patch(f"leagues/{season.league_id}/", status="active")
    assert states(season) == ["open"] + ["upcoming"] * 11


def test_a_league_that_stays_active_is_given_no_rests(season, office, browse):
    set_status(browse(office), season.league, "active", rest_remaining="on")
    assert "rest" not in states(season)
