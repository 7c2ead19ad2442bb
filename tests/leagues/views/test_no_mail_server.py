"""With no mail server, nothing claims to have been sent."""

import pytest
from django.urls import reverse

from leagues.models import Membership
from pubpoker.accounts.invitations import invitation_link
from pubpoker.audit.models import AuditEntry
from tests.leagues.clubs.club import Club
from tests.pages import notices_of, text_of


@pytest.mark.parametrize("page", ["account_request_login_code", "account_reset_password"])
def test_signing_in_says_where_the_code_or_link_went(browse, owner, page):
    client = browse()
    before = text_of(client.get(reverse(page)))
    after = text_of(client.post(reverse(page), {"email": owner.email}, follow=True))
    for text in (before, after):
        assert "goes to the server's log" in text
        assert not any(each in text for each in ("sent", "on its way", "will e-mail"))


def test_an_organiser_is_sent_to_head_office_for_a_link_that_opens_an_account(
    house, owner, office, browse, as_owner
):
    league = house.league
    invited = as_owner.post(f"leagues/{league.pk}/organisers/", email="pal@example.com")
    assert (invited["has_mail_server"], invited["invitation_url"]) == (False, None)
    manage = reverse("manage-league", args=[league.pk])
    assert "ask head office for their link" in text_of(browse(owner).get(manage))
    assert f"/welcome/{invited['id']}." in browse(office).get(manage).text


def test_held_invitations_are_shown_and_not_counted_as_sent(owner, office, browse, as_office):
    Membership.objects.update(invitation_held=True)
    page = browse(office).post(reverse("invite-organisers"), follow=True)
    assert notices_of(page)[0] == "info"
    assert "1 invitation" in text_of(page)
    assert invitation_link(owner) in page.text
    Membership.objects.update(invitation_held=True)
    assert as_office.post("pub-lists/invitations/", 200) == {"sent": 0, "has_mail_server": False}


def test_a_club_members_link_is_given_in_place_of_being_mailed(house, owner, as_owner):
    player = Club(house, owner).entries[0].player_id
    made = as_owner.post(f"leagues/{house.league_id}/club/members/{player}/link/", send=True)
    assert made["link"]
    assert not made["has_mail_server"]
    assert not AuditEntry.objects.filter(action="personal_link.sent").exists()
