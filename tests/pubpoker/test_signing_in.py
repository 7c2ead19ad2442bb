import re

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from pubpoker.accounts.invitations import invitation_link
from pubpoker.accounts.models import User
from pubpoker.outbox.models import Mail
from tests.pages import codes_of, notices_of, text_of
from tests.ports import free_port

PASSWORD = "seven-deuce-offsuit"


def test_an_invitation_is_spent_by_using_it_and_not_by_opening_it(browse, owner):
    link, client = invitation_link(owner), browse()
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    client.post(link, {"name": "Owen", "password": PASSWORD})
    assert get_user(client).name == "Owen"
    spent = browse().post(link, {"password": "x" + PASSWORD}, follow=True)
    assert (spent.wsgi_request.path, notices_of(spent)) == (reverse("account_login"), ["info"])
    assert User.objects.get(pk=owner.pk).check_password(PASSWORD)


def test_signing_in_by_password_lasts_for_months(browse, owner, clock):
    owner.set_password(PASSWORD)
    owner.save()
    client = browse()
    client.post(reverse("account_login"), {"login": "Owner@Example.com", "password": PASSWORD})
    clock("2027-10-01 12:00")
    assert client.get(reverse("due")).status_code == 200


def test_a_mailed_code_signs_in_ten_minutes_later_and_is_stored_in_no_outbox(
    browse, owner, mailoutbox, clock
):
    client, outbox_rows = browse(), Mail.objects.count()
    client.post(reverse("account_request_login_code"), {"email": owner.email})
    code = re.search(r"^([A-Z0-9-]{6,})$", mailoutbox[-1].body, re.MULTILINE)[1]
    clock("2027-01-05 23:10")
    assert client.get(reverse("account_confirm_login_code")).status_code == 200
    client.post(reverse("account_confirm_login_code"), {"code": code})
    assert get_user(client) == owner
    assert Mail.objects.count() == outbox_rows


def test_an_unknown_address_gets_no_mail_and_the_same_answer(browse, office, mailoutbox):
    response = browse().post(reverse("account_request_login_code"), {"email": "who@example.com"})
    assert (response["Location"], mailoutbox) == (reverse("account_confirm_login_code"), [])


def test_a_forgotten_password_is_reset_by_a_mailed_link(browse, owner, mailoutbox):
    client = browse()
    client.post(reverse("account_reset_password"), {"email": owner.email})
    link = re.search(r"http://\S+", mailoutbox[-1].body)[0]
    form_address = client.get(link)["Location"]
    assert client.get(form_address).status_code == 200
    client.post(form_address, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get(pk=owner.pk).check_password(PASSWORD)
    spent = browse().get(link, follow=True).text
    assert "This link no longer works" in spent
    assert reverse("account_reset_password") in spent


def test_staff_are_invited_and_removed_but_never_the_last(browse, office):
    client = browse(office)
    assert codes_of(client.post(reverse("remove-staff", args=[office.pk]))) == {"last_of_staff"}
    client.post(reverse("staff"), {"email": "second@example.com"})
    second = User.objects.get(email="second@example.com", is_head_office=True)
    client.post(reverse("remove-staff", args=[second.pk]))
    assert browse(second).get(reverse("board")).status_code == 403


@pytest.mark.parametrize("page", ["account_request_login_code", "account_reset_password"])
def test_with_the_mail_server_down_real_and_unknown_accounts_get_one_answer(
    browse, owner, smtp, settings, caplog, page
):
    settings.EMAIL_PORT = free_port()

    def answer(email):
        response = browse().post(reverse(page), {"email": email}, follow=True)
        return response.status_code, response.redirect_chain, text_of(response).replace(email, "")

    assert answer(owner.email) == answer("who@example.com")
    assert caplog.text.count("A sign-in message was not sent") == 1
