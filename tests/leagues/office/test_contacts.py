import pytest
from django.urls import reverse

from finals.models import Manager
from leagues.office.forms import columns_form
from leagues.office.models import PubContact
from leagues.office.pub_sheets import PubColumn, read_pub_list
from leagues.office.services.contacts import change_contact
from leagues.office.services.places import add_region, add_venue
from leagues.office.services.pub_lists import load_pubs
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from tests.access import SECRET
from tests.api import Caller


def read(text):
    return read_pub_list("pubs.csv", text.encode(), {})


def test_a_contact_is_saved_and_shown_to_head_office_alone(season, office, owner, browse, as_owner):
    venue = season.league.venue
    private = {"name": SECRET, "phone": SECRET, "email": f"{SECRET}@example.com", "notes": SECRET}
    for _ in range(2):
        browse(office).post(reverse("venue-contact", args=[venue.pk]), private)
    assert AuditEntry.objects.filter(action="pub_contact.changed").count() == 1
    assert SECRET in browse(office).get(reverse("edit-venue", args=[venue.pk])).text

    league = [season.league_id]
    pages = [venue.get_absolute_url(), reverse("manage-league", args=league), reverse("search")]
    seen = [browse(owner).get(each).text for each in pages]
    seen += [as_owner.get("venues/"), as_owner.get("leagues/"), *AuditEntry.objects.values()]
    assert SECRET not in str(seen)
    assert as_owner.rows(f"venues/?search={SECRET}") == []


def test_a_regional_manager_keeps_the_contacts_of_their_own_region_alone(league, office, browse):
    elsewhere = add_venue(
        actor=office, name="The Ship", region=add_region(actor=office, name="Kent")
    )
    manager = User.objects.create_user("manager@example.com")
    Manager.objects.create(user=manager, region=league.venue.region)
    for venue, page, api in [(league.venue, 302, 200), (elsewhere, 403, 403)]:
        saved = browse(manager).post(reverse("venue-contact", args=[venue.pk]), {"name": "Bo"})
        assert saved.status_code == page
        Caller(manager).get(f"venues/{venue.pk}/contact/", api)
    assert PubContact.objects.get().venue == league.venue


@pytest.mark.parametrize(
    ("headings", "cells", "organisers", "contact"),
    [
        (
            "Host,Email,Landlord,Landlord's e-mail,Tel.,Mobile,Comments",
            "Al,al@x.uk,Bo,Bo@x.uk,0113 1,07700 2,Ring first",
            [("Al", "al@x.uk")],
            {"name": "Bo", "email": "bo@x.uk", "phone": "0113 1, 07700 2", "notes": "Ring first"},
        ),
        (
            "Landlord,Landlord email",
            "Bo,bo@x.uk",
            [("Bo", "bo@x.uk")],
            {"name": "Bo", "email": "bo@x.uk"},
        ),
        ("Organiser,Contact email", "Al,al@x.uk", [("Al", "al@x.uk")], {}),
        (
            "Organiser,Landlord,Landlord email",
            "Al,Bo,bo@x.uk",
            [],
            {"name": "Bo", "email": "bo@x.uk"},
        ),
        ("Contact,Phone number", "Bo,0113 1", [], {"name": "Bo", "phone": "0113 1"}),
        (
            "Private contact,Private contact email",
            "Bo,bo@x.uk",
            [],
            {"name": "Bo", "email": "bo@x.uk"},
        ),
        ("Organiser phone", "0113 1", [], {}),
    ],
)
def test_a_sheet_tells_the_contact_from_the_organiser(headings, cells, organisers, contact):
    (pub,) = read(f"Region,Pub,{headings}\nKent,The Ship,{cells}").pubs
    assert (list(pub.organisers), pub.contact) == (organisers, contact)


def test_the_preview_offers_every_meaning_that_a_column_can_have():
    form = columns_form(("pubs.csv", b""), read("Region,Pub\nKent,The Ship"))
    assert {key for key, _ in form.visible_fields()[0].field.choices} == set(PubColumn)


def test_a_sheet_fills_blanks_and_adds_notes_once_without_mixing_people(
    league, other_league, office
):
    change_contact(league.venue, actor=office, name="Bo", notes="Old")
    change_contact(other_league.venue, actor=office, name="Cy")
    sheet = read(
        "Region,Pub,Landlord,Phone,Notes\n"
        "North,The Crown,bo,0113 1,New\nNorth,The Swan,Di,0113 2,\nNorth,The Fox,Ed,0113 3,"
    )
    assert len(load_pubs(sheet, actor=office).contacts) == 2
    assert load_pubs(sheet, actor=office).is_empty
    assert set(PubContact.objects.values_list("name", "phone", "notes")) == {
        ("Bo", "0113 1", "Old\nNew"),
        ("Cy", "", ""),
        ("Ed", "0113 3", ""),
    }
