from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.models import Draft, Region
from leagues.office.services.places import add_region
from leagues.services import league_admin
from leagues.services.organisers import add_organiser, remove_organiser
from pubpoker.accounts import invitations, services
from pubpoker.outbox.models import Mail
from tests.leagues.steps import draft_of, fresh, refused, typed


def test_names_are_unique_whatever_their_case(league, office):
    with refused("name_taken"):
        add_region(actor=office, name="NORTH")
    with refused("name_taken"):
        league_admin.add_league(actor=office, name="the crown", rules="pub", venue=league.venue)


@pytest.mark.parametrize(
    "fields",
    [
        {"rules": "snap"},
        {"qualifying_places": 0},
        {"time_zone": "Europe/Atlantis"},
        {"parameters": {"points_per_player": "many"}},
        {"parameters": {"weekly": {"weeks": 8}}},
    ],
)
def test_a_league_is_refused_settings_that_no_season_could_use(league, office, fields):
    with refused("invalid"):
        league_admin.change_league(league, actor=office, **fields)
    with refused("invalid"):
        league_admin.add_league(
            actor=office, name="B", venue=league.venue, **{"rules": "pub", **fields}
        )


def test_only_what_is_unused_can_be_deleted(season, league, region, office):
    for row in (league, league.venue, region):
        with refused("in_use"):
            league_admin.delete_unused(row, actor=office)
    league_admin.delete_unused(add_region(actor=office, name="Sotuh"), actor=office)
    assert Region.objects.get() == region


def test_an_organiser_is_invited_once_however_the_address_is_typed(league, owner, office):
    assert add_organiser(league, " Owner@Example.com", actor=office) == (owner, False)
    assert Mail.objects.get().to == "owner@example.com"


@pytest.mark.parametrize("address", ["", "landlord", "x" * 250 + "@example.com"])
def test_an_account_needs_a_real_address(league, office, address):
    with refused("invalid"):
        add_organiser(league, address, actor=office)


def test_only_head_office_removes_the_last_organiser(season, league, owner, office):
    draft_of(season, owner, typed("Noor", "Otto"))
    with refused("last_organiser"):
        remove_organiser(league, owner, actor=owner)
    remove_organiser(league, owner, actor=office)
    assert (league.memberships.count(), Draft.objects.count()) == (0, 0)


def test_head_office_always_keeps_one_person(office):
    with refused("last_of_staff"):
        services.remove_staff(office, actor=office)
    second = services.add_staff("second@example.com", actor=office)
    services.remove_staff(office, actor=second)
    assert (fresh(office).is_head_office, second.is_head_office) == (False, True)


def test_an_invitation_lasts_a_fortnight_or_until_its_first_use(owner, office, clock):
    token = invitations.invitation_link(owner).split("/")[-2]
    sent_at = timezone.now()
    assert invitations.invited_user(token.replace(owner.pk, office.pk)) is None
    clock(sent_at + timedelta(days=14, seconds=1))
    assert invitations.invited_user(token) is None
    clock(sent_at + timedelta(days=14))
    assert invitations.invited_user(token) == owner
    owner.last_login = timezone.now()
    owner.save()
    assert invitations.invited_user(token) is None


def test_only_head_office_sees_a_link_and_only_with_no_mail_server(owner, office, settings):
    assert invitations.link_to_copy(owner, reader=office) == invitations.invitation_link(owner)
    assert invitations.link_to_copy(office, reader=owner) is None
    settings.HAS_MAIL_SERVER = True
    assert invitations.link_to_copy(owner, reader=office) is None
