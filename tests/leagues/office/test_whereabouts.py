import pytest
from django.urls import reverse

from leagues.models import Venue
from leagues.office.pub_sheets import read_pub_list
from leagues.office.services.places import change_venue
from leagues.office.services.pub_lists import load_pubs
from leagues.rules.places import Position, miles_between, read_position, tidy_postcode
from pubpoker.shared.problems import Refused
from tests.api import faults

LEEDS = Position(53.7997, -1.5492)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("ls14ab", "LS1 4AB"),
        (" LS14  5ab", "LS14 5AB"),
        ("sw1a1aa", "SW1A 1AA"),
        ("m1", "M1"),
        ("ls1 4", "LS1 4"),
        ("1012 ab", "1012 AB"),
    ],
)
def test_postcodes_are_tidied(typed, tidy):
    assert tidy_postcode(typed) == tidy


@pytest.mark.parametrize(
    "typed", ["53.7997,-1.5492", "(53.7997, −1.5492)", "53.7997 -1.5492", "53.7997° N, 1.5492° W"]
)
def test_a_position_is_read_as_maps_give_it(typed):
    assert read_position(typed) == LEEDS


@pytest.mark.parametrize("typed", ["53.7997", "53,7997, -1,5492", "91, 0", "0, 181", "nan, nan"])
def test_anything_else_is_no_position(typed):
    with pytest.raises(ValueError, match="such as"):
        read_position(typed)


def test_leeds_is_169_miles_from_london():
    assert round(miles_between(LEEDS, Position(51.5074, -0.1278))) == 169


def test_the_form_sets_keeps_and_clears_them(region, office, browse):
    client = browse(office)
    typed = {"name": "Bell", "region": region.pk, "postcode": "ls14ab", "position": "leeds"}
    assert "position" in client.post(reverse("add-venue"), typed).context["form"].errors
    client.post(reverse("add-venue"), typed | {"position": "53.7997, -1.5492"})
    venue = Venue.objects.get()
    assert (venue.postcode, venue.position) == ("LS1 4AB", LEEDS)
    address = reverse("edit-venue", args=[venue.pk])
    shown = client.get(address).context["form"]["position"].value()
    client.post(address, typed | {"town": "Leeds", "position": shown})
    assert Venue.objects.get(town="Leeds").position == LEEDS
    client.post(address, typed | {"position": ""})
    assert Venue.objects.get().position is None


def test_the_api_takes_a_whole_position_or_none(league, as_office):
    path = f"venues/{league.venue_id}/"
    assert faults(as_office.patch(path, 400, latitude=53)) == [("invalid", "longitude")]
    assert faults(as_office.patch(path, 400, latitude=91, longitude=0))[0][1] == "latitude"
    assert faults(as_office.patch(path, 400, latitude="nan", longitude=0))[0][1] == "latitude"
    saved = as_office.patch(path, postcode="ls14ab", latitude=53, longitude=0)
    assert (saved["postcode"], saved["latitude"], saved["longitude"]) == ("LS1 4AB", 53, 0)
    assert as_office.column("venues/?search=ls1", "id") == [league.venue_id]


def load(text, office):
    return load_pubs(read_pub_list("", text.encode(), {}), actor=office)


@pytest.mark.parametrize(
    "sheet",
    [
        "Region,Pub,Post code,Lat,Long\nNorth,Bell,ls14ab,53.7997,-1.5492",
        "Region;Pub;Postcode;Latitude;Longitude\nNorth;Bell;LS1 4AB;53,7997;-1,5492",
        'Region,Pub,Postcode,Coordinates\nNorth,Bell,LS1 4AB,"53.7997, -1.5492"',
    ],
)
def test_the_sheet_of_pubs_gives_them(sheet, office):
    load(sheet, office)
    venue = Venue.objects.get()
    assert (venue.address, venue.postcode, venue.position) == ("", "LS1 4AB", LEEDS)


def test_a_sheet_fills_blanks_and_changes_nothing_else(league, office):
    change_venue(league.venue, actor=office, town="Leeds", address="1 Mill Road, LS1 4AB")
    sheet = "Region,Pub,Town,Address,Postcode,Lat,Lng\nNorth,The Crown,Leeds,1 Mill Road,{},{},{}"
    assert list(load(sheet.format("LS1 4AB", *LEEDS), office).located) == [league.venue]
    assert not load(sheet.format("LS1 4AB", 50, 0), office).located
    venue = Venue.objects.get()
    assert (venue.postcode, venue.position) == ("LS1 4AB", LEEDS)
    with pytest.raises(Refused, match="another address"):
        load(sheet.format("LS9 9ZZ", *LEEDS), office)
    with pytest.raises(Refused, match="Give a latitude and a longitude"):
        load(sheet.format("LS1 4AB", 53, ""), office)
