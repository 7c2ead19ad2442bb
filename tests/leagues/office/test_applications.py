from datetime import date
from functools import partial

import pytest
from django.urls import reverse

from leagues.models import League, Venue
from leagues.office.models import PubApplication, PubContact
from leagues.office.services import applications
from leagues.office.services.contacts import change_contact
from leagues.office.services.places import add_venue
from leagues.office.services.rounds import open_round
from leagues.office.tasks import clear_old_applications
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.models import Mail
from tests.api import faults
from tests.build import MONDAY
from tests.leagues.services.test_races import race

FORM = {
    "pub": "The Ship",
    "town": "Rye",
    "postcode": "tn317db",
    "plays_on": 0,
    "name": "Sam Sole",
    "email": "sam@example.com",
    "phone": "01632 960001",
    "message": "Mondays are quiet",
}


@pytest.fixture
def application(league):
    applications.apply_to_join(**FORM)
    return PubApplication.objects.get()


def test_only_a_site_that_runs_pubs_takes_applications(league, browse, as_visitor):
    def links():
        pages = [browse().get(reverse(name)).text for name in ("whats-on", "search")]
        return [reverse("apply") in page for page in pages]

    assert links() == [True, True]
    League.objects.update(venue=None)
    assert links() == [False, False]
    assert browse().post(reverse("apply"), FORM).status_code == 404
    as_visitor.post("applications/", 404, **FORM)


def test_applying_mails_nobody_and_tells_nothing_of_accounts_or_repeats(owner, browse):
    before = Mail.objects.count(), User.objects.count()
    for email in (owner.email, "sam@example.com", "sam@example.com"):
        response = browse().post(reverse("apply"), FORM | {"email": email})
        assert response["Location"] == reverse("application-sent")
    assert PubApplication.objects.count() == 2
    assert (Mail.objects.count(), User.objects.count()) == before


def test_a_name_that_will_go_into_mail_is_one_line(league, as_visitor):
    as_visitor.send("POST", "applications/", FORM | {"pub": "The\r\nShip"})
    assert PubApplication.objects.get().pub == "The Ship"


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_rivals_make_one_pub_from_one_application_or_from_two(application, office, region):
    applications.apply_to_join(**FORM | {"phone": ""})
    accept = partial(applications.accept_application, actor=office, region=region)
    race(*(partial(accept, each) for each in [application, *PubApplication.objects.all()]))
    assert Venue.objects.filter(town="Rye").count() == Mail.objects.count() == 1


def test_the_page_and_the_api_share_a_limit_that_mistakes_do_not_use_up(
    league, browse, as_visitor, settings
):
    settings.ACCOUNT_RATE_LIMITS = {"apply": "2/h/ip"}
    too_long = FORM | {"message": "x" * 1001}
    assert browse().post(reverse("apply"), too_long).context["form"].has_error("message")
    as_visitor.post("applications/", 400, **too_long)
    assert browse().post(reverse("apply"), FORM).status_code == 302
    assert as_visitor.send("POST", "applications/", FORM | {"pub": "The Fox"}).status_code == 202

    refused = browse().post(reverse("apply"), FORM | {"pub": "The Owl"})
    assert (refused.status_code, refused.context["form"]["pub"].value()) == (429, "The Owl")
    as_visitor.post("applications/", 429, **FORM)
    assert PubApplication.objects.count() == 2


def test_accepting_twice_makes_one_pub_with_its_seasons_contact_and_organiser(
    application, office, region, browse, clock
):
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    open_round(actor=office, name="Spring", starts_on=date(2027, 3, 29))
    clock("2027-01-20 12:00")
    address = application.get_absolute_url()
    phones = [browse(office), browse(office)]
    sent = applications.proposal(application) | {"region": region.pk, "name": "The Old Ship"}
    assert [each.post(address, sent).status_code for each in phones] == [302, 302]

    league = League.objects.get(venue__town="Rye")
    assert (league.name, league.plays_on, league.venue.postcode) == ("The Old Ship", 0, "TN31 7DB")
    assert league.feeds_finals
    seasons = league.seasons.order_by("starts_on")
    assert [(each.round.name, each.first_week) for each in seasons] == [
        ("Winter", 3),
        ("Spring", 1),
    ]
    assert list(PubContact.objects.values_list("name", "phone", "email", "notes")) == [
        ("Sam Sole", "01632 960001", "sam@example.com", "Mondays are quiet")
    ]
    assert league.memberships.get().user.email == Mail.objects.get().to == "sam@example.com"
    stored = str([*AuditEntry.objects.values(), *Mail.objects.values()])
    assert [each for each in ("Sole", "960001", "quiet") if each in stored] == []


def test_a_pub_that_is_here_is_asked_about_and_needs_its_street(
    application, office, region, browse, as_office
):
    add_venue(actor=office, name="Ship", town="rye", region=region)
    form = browse(office).get(application.get_absolute_url()).context["form"]
    assert "different" in form.fields
    path = f"applications/{application.pk}/accept/"
    assert faults(as_office.post(path, 409, region=region.pk)) == [("duplicate_venue", "name")]
    as_office.post(path, 400, region=region.pk, different=True)
    for status in (201, 200):
        as_office.post(path, status, region=region.pk, different=True, address="1 Quay")
    assert Venue.objects.filter(town__iexact="rye").count() == 2


def test_the_board_lists_an_application_until_it_is_answered(application, office, browse):
    assert application.get_absolute_url() in browse(office).get(reverse("board")).text
    browse(office).post(reverse("decline-application", args=[application.pk]))
    assert application.get_absolute_url() not in browse(office).get(reverse("board")).text


def test_a_decline_can_be_taken_back_but_an_acceptance_cannot(application, region, as_office):
    path = f"applications/{application.pk}/"
    assert as_office.post(f"{path}decline/", 200)["state"] == "declined"
    assert as_office.post(f"{path}accept/", region=region.pk, organiser="")["state"] == "accepted"
    as_office.post(f"{path}decline/", 409)
    assert not Mail.objects.exists()


def test_a_declined_landlord_is_told_once_and_their_address_is_not_kept(
    application, office, browse, as_office, settings, clock
):
    settings.HAS_MAIL_SERVER = True
    clock("2027-01-01 12:00")
    address = reverse("decline-application", args=[application.pk])
    assert browse(office).get(address).context["form"]["notify"].value()
    browse(office).post(address, {"notify": "on"})
    as_office.post(f"applications/{application.pk}/decline/", 200, notify=True)
    assert list(Mail.objects.values_list("to", "context")) == [(FORM["email"], {})]
    clock("2027-02-01 12:00")
    clear_old_applications()
    assert not Mail.objects.exists()


def test_applications_are_deleted_in_time(office, clock):
    clock("2027-01-01 12:00")
    for pub in ("Waiting", "Declined"):
        applications.apply_to_join(**FORM | {"pub": pub})
    applications.decline_application(PubApplication.objects.get(pub="Declined"), actor=office)
    for day, left in [("01-30", 2), ("02-01", 1), ("06-29", 1), ("07-01", 0)]:
        clock(f"2027-{day} 12:00")
        clear_old_applications()
        assert PubApplication.objects.count() == left


def test_a_declined_application_can_go_to_a_pub_that_is_here(application, office, region, browse):
    ship = add_venue(actor=office, name="Ship", region=region)
    add_venue(actor=office, name="The Ship", town="Hull", region=region)
    applications.decline_application(application, actor=office)
    client, venues = browse(office), Venue.objects.count()
    assert client.get(application.get_absolute_url()).context["possible"] == [ship]
    for _ in range(2):
        sent = client.post(reverse("attach-application", args=[application.pk, ship.pk]))
        assert sent["Location"] == reverse("edit-venue", args=[ship.pk])
    contact = PubContact.of(ship)
    assert (contact.email, contact.notes) == (FORM["email"], FORM["message"])
    assert (Venue.objects.count(), Mail.objects.count()) == (venues, 0)


def test_attaching_replaces_no_contact(application, league, other_league, office, as_office):
    change_contact(league.venue, actor=office, name="Pat", notes="Ring first")
    address = f"applications/{application.pk}/attach/"
    assert as_office.post(address, 200, venue=league.venue_id)["state"] == "accepted"
    contact = PubContact.of(league.venue)
    assert (contact.name, contact.email) == ("Pat", "")
    assert contact.notes.splitlines() == [
        "Ring first",
        "Applied: Sam Sole, 01632 960001, sam@example.com",
        "Mondays are quiet",
    ]
    as_office.post(address, 409, venue=other_league.venue_id)
