from leagues.services import league_admin
from leagues.services.organisers import add_organiser
from tests.api import Caller, faults


def test_head_office_sets_up_a_pub_and_opens_its_first_season(as_office, as_visitor):
    region = as_office.post("regions/", name="West")["id"]
    venue = as_office.post("venues/", name="The Bell", town="Bath", region=region)["id"]
    league = as_office.post("leagues/", name="The Bell", rules="pub", venue=venue)
    assert as_visitor.rows("leagues/?search=bath+bell") == [league]
    assert as_visitor.column(f"venues/?region={region}&search=BATH", "id") == [venue]
    assert (league["visibility"], league["qualifying_places"]) == ("public", 3)
    assert (league["region"], league["feeds_finals"]) == (region, True)

    opened = as_office.post("rounds/", name="Winter", starts_on="2027-01-04")
    assert as_office.post("rounds/", 200, name="Winter", starts_on="2027-01-04") == opened
    [season] = as_visitor.rows(f"seasons/?round={opened['id']}")
    assert (season["league"], season["ends_on"]) == (league["id"], "2027-03-28")
    assert season["url"] == f"http://testserver/seasons/{season['id']}/"


def test_links_follow_the_port_that_was_called(league):
    reply = Caller(Host="127.0.0.1:8123").get(f"leagues/{league.pk}/")
    assert reply["url"] == f"http://127.0.0.1:8123/leagues/{league.pk}/"


def test_a_clash_with_what_is_stored_is_409_and_bad_input_is_400(as_office, region, season):
    assert faults(as_office.post("regions/", 409, name="NORTH")) == [("name_taken", "name")]
    assert faults(as_office.delete(f"regions/{region.pk}/", 409)) == [("in_use", None)]
    overlap = as_office.post("rounds/", 409, name="Again", starts_on="2027-01-11")
    assert (overlap["type"], faults(overlap)) == ("client_error", [("rounds_overlap", "starts_on")])
    sunday = as_office.post("rounds/", 400, name="Next", starts_on="2028-01-02")
    assert (sunday["type"], faults(sunday)) == ("validation_error", [("not_monday", "starts_on")])


def test_a_season_joins_the_round_that_holds_its_start(as_office, season, other_league):
    joined = as_office.post("seasons/", league=other_league.pk, starts_on="2027-01-18")
    assert (joined["round"], joined["starts_on"]) == (season.round_id, "2027-01-04")
    states = as_office.column(f"seasons/{joined['id']}/weeks/", "state")
    assert states == ["rest"] * 2 + ["upcoming"] * 10


def test_a_season_moves_only_until_it_has_a_game(as_office, world):
    moved = as_office.patch(f"seasons/{world['spare_season']}/", starts_on="2027-04-05")
    assert (moved["starts_on"], moved["ends_on"]) == ("2027-04-05", "2027-06-27")
    assert faults(as_office.delete(f"seasons/{world['season']}/", 409)) == [("has_games", None)]


def test_organisers_govern_a_league_with_no_venue_but_cannot_give_it_one(
    office, owner, as_owner, league
):
    garage = league_admin.add_league(actor=office, name="Garage", rules="pub", visibility="members")
    add_organiser(garage, owner.email, actor=office)
    path = f"leagues/{garage.pk}/"
    assert as_owner.patch(path, name="Shed", status="active", venue=None)["name"] == "Shed"
    as_owner.patch(path, 403, venue=league.venue_id)
    as_owner.patch(path, 403, status="paused")
    assert faults(as_owner.patch(path, 400, time_zone="Europe")) == [("invalid", "time_zone")]
    assert as_owner.post("seasons/", league=garage.pk, starts_on="2027-01-04")["round"] is None
    assert as_owner.column("leagues/?mine=true", "name") == ["Shed", "The Crown"]
    assert as_owner.post(f"{path}organisers/", email="pal@example.com")["invitation_url"] is None


def test_an_address_is_an_organiser_at_once_and_only_once(as_office, league):
    path = f"leagues/{league.pk}/organisers/"
    invited = as_office.post(path, email="Pat@Example.com")
    assert invited["email"] == "pat@example.com"
    assert f"/welcome/{invited['id']}." in invited["invitation_url"]
    assert as_office.post(path, 200, email="pat@example.com") == invited
    assert as_office.rows(path) == [invited]
    as_office.delete(f"{path}{invited['id']}/")
    assert as_office.rows(path) == []
