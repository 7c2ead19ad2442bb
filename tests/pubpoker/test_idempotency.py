import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone
from knox.models import AuthToken

from leagues.models import Announcement, Import, League, Region, Venue
from leagues.office.services import places
from leagues.transfer.services import preparing
from pubpoker.accounts.invitations import invitation_link
from pubpoker.accounts.services import update_account
from pubpoker.idempotency.middleware import ALREADY_SENT
from pubpoker.idempotency.models import Receipt
from pubpoker.idempotency.tasks import clear_old_receipts
from pubpoker.outbox.models import Mail
from tests.api import Caller, faults
from tests.pages import text_of

WORDS = {"subject": "New chips", "text": "On the way"}


def key_on(client, address):
    return {"form_key": re.search(r'name="form_key" value="(.+?)"', client.get(address).text)[1]}


def with_key(user, key):
    return Caller(user, **{"Idempotency-Key": key})


def double_click(client, address, fields):
    both = Barrier(2)

    def click(_):
        browser = Client(headers={"Cookie": client.cookies.output(attrs=[], header="", sep=";")})
        both.wait()
        try:
            return browser.post(address, urlencode(fields), "application/x-www-form-urlencoded")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(click, range(2)))


def slowed(function):
    """Leaves time for a second copy of the request to arrive."""

    def slowly(*arguments, **options):
        time.sleep(0.5)
        return function(*arguments, **options)

    return slowly


def test_every_form_that_posts_has_a_key():
    """Signing in and out is left to allauth, which limits its own repeats."""
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    ours = [
        p
        for p in folder.rglob("*.html")
        if p.relative_to(folder).parts[0] not in ("account", "mfa")
    ]
    lines = [(p.name, line) for p in ours for line in p.read_text(encoding="utf-8").splitlines()]
    posting = [each for each in lines if "csrf_token %}" in each[1] and "logout" not in each[1]]
    assert posting
    assert [name for name, line in posting if "{% form_key %}" not in line] == []


@pytest.mark.django_db(transaction=True)
def test_a_double_click_adds_one_pub_one_league_and_one_invitation(office, region, browse):
    client, address = browse(office), reverse("add-venue")
    fields = {
        "name": "The Ship",
        "region": region.pk,
        "with_league": "on",
        "organiser": "a@b.example",
    }
    clicks = double_click(client, address, fields | key_on(client, address))
    pages = {each["Location"] for each in clicks}
    assert pages == {reverse("manage-league", args=[League.objects.get().pk])}
    assert (Venue.objects.count(), Mail.objects.count()) == (1, 1)


def test_one_form_counts_once_and_a_second_with_the_same_words_is_new(office, owner, browse):
    client, address = browse(office), reverse("announcements")
    fields = {**WORDS, "reach": 1, **key_on(client, address)}
    assert ALREADY_SENT not in text_of(client.post(address, fields, follow=True))
    again = text_of(client.post(address, fields, follow=True))
    assert "on the first screen of 1 organiser" in again
    assert ALREADY_SENT in again
    assert Mail.objects.filter(template="announcement").count() == 1

    client.post(address, fields | key_on(client, address))
    assert Mail.objects.filter(template="announcement").count() == 2


def test_a_form_can_be_mended_or_changed_and_sent_again(office, region, browse):
    client, address = browse(office), reverse("edit-region", args=[region.pk])
    key = key_on(client, address)
    assert client.post(address, {"name": "", **key}).status_code == 200
    assert not Receipt.objects.exists()
    for name in ("East", "West", "East"):
        client.post(address, {"name": name, **key})
        assert Region.objects.get().name == name


def test_a_second_click_on_delete_is_not_a_missing_page(office, region, browse):
    client, address = browse(office), reverse("delete-region", args=[region.pk])
    key = key_on(client, address)
    assert [client.post(address, key)["Location"] for _ in range(2)] == [reverse("regions")] * 2


def test_a_file_sent_twice_is_read_once(house, owner, browse):
    client, address = browse(owner), reverse("imports", args=[house.league_id])
    key, pages = key_on(client, address), []
    for _ in range(2):
        sheet = SimpleUploadedFile("a.csv", b"Date,Place,Player\n2026-01-30,1,Al\n2026-01-30,2,Bo")
        pages.append(client.post(address, {"files": sheet, **key}))
    assert pages[1]["Idempotent-Replayed"] == "true"
    assert (pages[0]["Location"], Import.objects.count()) == (pages[1]["Location"], 1)


def test_a_second_click_makes_no_second_token_and_the_receipt_hides_it(owner, browse):
    update_account(owner, name="", password="a long passphrase")
    client = browse(owner)
    key = key_on(client, reverse("issue-token")) | {"password": "a long passphrase"}
    first, second = (client.post(reverse("issue-token"), key) for _ in range(2))
    assert (second.content, AuthToken.objects.count()) == (first.content, 1)
    assert first.context["token"].encode() not in bytes(Receipt.objects.get().response)


@pytest.mark.django_db(transaction=True)
def test_a_click_while_the_password_is_checked_makes_no_second_token(owner, browse, monkeypatch):
    update_account(owner, name="", password="a long passphrase")
    client, address = browse(owner), reverse("issue-token")
    fields = key_on(client, address) | {"password": "a long passphrase"}
    monkeypatch.setattr(MD5PasswordHasher, "verify", slowed(MD5PasswordHasher.verify))
    first, second = double_click(client, address, fields)
    assert (first.status_code, second.content, AuthToken.objects.count()) == (201, first.content, 1)


@pytest.mark.django_db(transaction=True)
def test_a_click_while_results_are_read_makes_no_second_import(house, owner, browse, monkeypatch):
    client, address = browse(owner), reverse("imports", args=[house.league_id])
    key = key_on(client, address)
    monkeypatch.setattr(preparing, "start_import", slowed(preparing.start_import))
    for count, winner in enumerate(["Al", "Cy"], 1):
        text = f"Date,Place,Player\n2026-01-30,1,{winner}\n2026-01-30,2,Bo"
        first, second = double_click(client, address, {"text": text, **key})
        assert (first["Location"], Import.objects.count()) == (second["Location"], count)


def test_a_slow_request_whose_server_died_can_be_sent_again(owner, clock):
    update_account(owner, name="", password="a long passphrase")
    caller = with_key(owner, "one")
    caller.post("account/tokens/", password="a long passphrase")
    Receipt.objects.update(request_hash="", claimed_at=timezone.now())
    clock("2027-01-05 23:02")
    assert caller.post("account/tokens/", password="a long passphrase")["token"]
    assert Receipt.objects.get().claimed_at is None


def test_the_api_answers_a_repeat_with_the_first_reply(office):
    caller = with_key(office, "one")
    assert caller.post("announcements/", **WORDS) == caller.post("announcements/", **WORDS)
    assert Announcement.objects.count() == 1
    other = caller.post("announcements/", 409, subject="Other", text="Words")
    assert faults(other) == [("idempotency_key_reused", None)]


def test_with_no_key_or_another_callers_the_same_body_is_new(office, as_office):
    for caller in (as_office, as_office, with_key(office, "one"), with_key(office, "one")):
        caller.post("announcements/", **WORDS)
    assert Announcement.objects.count() == 4


def test_a_refused_request_can_be_mended_under_its_key(office):
    caller = with_key(office, "one")
    caller.post("regions/", 400, name="")
    caller.post("regions/", name="East")


def test_a_request_that_fails_leaves_nothing_and_can_be_retried(
    office, region, browse, monkeypatch
):
    client, address = browse(office), reverse("regions")
    client.raise_request_exception = False
    body = f"name=East&form_key={key_on(client, address)['form_key']}"
    add_region = places.add_region

    def add_then_fail(**fields):
        add_region(**fields)
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(resolve(address).func.view_class, "service", add_then_fail)
        assert client.post(address, body, "application/x-www-form-urlencoded").status_code == 500
    assert client.post(address, body, "application/x-www-form-urlencoded").status_code == 302
    assert Region.objects.filter(name="East").count() == 1


def test_a_key_is_forgotten_after_two_days(office, clock):
    with_key(office, "one").post("announcements/", **WORDS)
    clock("2027-01-07 22:59")
    assert clear_old_receipts() == 0
    clock("2027-01-07 23:01")
    assert clear_old_receipts() == 1


@pytest.mark.django_db(transaction=True)
def test_no_lock_is_held_while_a_password_is_hashed(owner, browse, monkeypatch):
    encode, locked = MD5PasswordHasher.encode, []

    def watched(*arguments):
        locked.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    client, proof = browse(), {"password": "a long one of my own"}
    body = urlencode({"name": "Olly", "login": owner.email, "form_key": "one", **proof})
    for sender, address in [
        (client, invitation_link(owner)),
        (client, reverse("issue-token")),
        (browse(), reverse("account_login")),
    ]:
        assert sender.post(address, body, "application/x-www-form-urlencoded").status_code > 200
    owner.refresh_from_db()
    with_key(owner, "two").post("account/tokens/", **proof)
    assert len(locked) >= 4
    assert not any(locked)
