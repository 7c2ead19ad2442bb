from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.db import transaction
from django.utils import timezone

from pubpoker.accounts.invitations import invitation_link
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from pubpoker.outbox.services import queue_mail
from pubpoker.outbox.tasks import send_waiting_mail

pytestmark = pytest.mark.usefixtures("db", "clock")
ADA, BRAM = "ada@example.com", "bram@example.com"


@pytest.fixture
def refusing(monkeypatch):
    """The addresses that the mail server turns away."""
    addresses = set()
    accept = EmailBackend.send_messages

    def send_messages(backend, messages):
        if unwanted := addresses.intersection(messages[0].to):
            raise SMTPRecipientsRefused(dict.fromkeys(unwanted, (450, b"Try later")))
        return accept(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
    return addresses


def queue(*recipients, league="The Crown"):
    queue_mail("news", recipients, "report", league=league, link="/")


def test_each_recipient_gets_a_message_once(mailoutbox):
    for expected in (2, 0):
        queue(ADA, BRAM)
        assert deliver_waiting() == expected
    assert [letter.to for letter in mailoutbox] == [[ADA], [BRAM]]


def test_mail_goes_only_when_its_transaction_commits(
    mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            queue(ADA)
            transaction.set_rollback(True)
        queue(BRAM)
        assert mailoutbox == []
    assert [letter.to for letter in mailoutbox] == [[BRAM]]


def test_a_broker_that_is_down_loses_nothing(monkeypatch, django_capture_on_commit_callbacks):
    def unreachable(**options):
        raise ConnectionRefusedError

    monkeypatch.setattr(send_waiting_mail, "apply_async", unreachable)
    with django_capture_on_commit_callbacks(execute=True):
        queue(ADA)
    assert deliver_waiting() == 1


def test_a_refused_message_holds_up_no_other_and_goes_later(refusing, clock, mailoutbox, caplog):
    refusing.add(ADA)
    queue(ADA, BRAM)
    assert deliver_waiting() == 1
    assert "will be retried" in caplog.text
    assert ADA not in caplog.text
    refusing.clear()
    assert deliver_waiting() == 0
    clock("2027-01-05 23:02")
    assert deliver_waiting() == 1
    assert [letter.to for letter in mailoutbox] == [[BRAM], [ADA]]


def test_the_wait_between_tries_doubles_up_to_six_hours(refusing, clock):
    refusing.add(ADA)
    queue(ADA)
    waits = []
    for _ in range(10):
        deliver_waiting()
        next_try_at = Mail.objects.get().next_try_at
        waits.append((next_try_at - timezone.now()) // timedelta(minutes=1))
        clock(next_try_at)
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 360, 360]


def test_a_pubs_name_stays_text(mailoutbox):
    queue(ADA, league="Pig & <Whistle>")
    deliver_waiting()
    assert mailoutbox[0].subject == "A player has reported a mistake in Pig & <Whistle>"


def test_an_invitations_link_is_sent_but_never_stored(owner, mailoutbox):
    deliver_waiting()
    link = invitation_link(owner)
    assert link in mailoutbox[0].body
    assert link.rpartition(".")[2].strip("/") not in str(Mail.objects.values().get())
