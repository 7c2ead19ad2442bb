from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction
from django.utils import timezone

from pubpoker.accounts.invitations import invitation_link
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from pubpoker.outbox.services import queue_mail, undelivered
from pubpoker.outbox.tasks import send_waiting_mail

pytestmark = pytest.mark.usefixtures("db", "clock")
ADA, BRAM = "ada@example.com", "bram@example.com"


def queue(*recipients, league="The Crown"):
    queue_mail("news", recipients, "report", league=league, link="/")


def test_each_recipient_gets_a_message_once(mailoutbox):
    for expected in (2, 0):
        queue(ADA, BRAM)
        assert deliver_waiting() == expected
    assert [letter.to for letter in mailoutbox] == [[ADA], [BRAM]]


def test_queueing_sends_nothing_and_is_undone_with_its_transaction(
    mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            queue(ADA)
            transaction.set_rollback(True)
        queue(BRAM)
    assert mailoutbox == []
    assert send_waiting_mail() == {"sent": 1}
    assert [letter.to for letter in mailoutbox] == [[BRAM]]


def test_with_no_mail_server_nothing_counts_as_sent():
    queue(ADA)
    assert [send_waiting_mail() for _ in range(2)] == [{"printed": 1}, {"printed": 0}]
    assert Mail.objects.values_list("state", "sent_at").get() == ("printed", None)


@pytest.mark.parametrize("reply", ["450 Try later", "530 Sign in first"])
def test_a_deferred_message_holds_up_no_other_and_goes_later(smtp, clock, caplog, reply):
    smtp.replies[ADA] = f"{reply}, {ADA}"
    queue(ADA, BRAM)
    assert deliver_waiting() == 1
    assert "will be retried" in caplog.text
    assert ADA not in caplog.text
    smtp.replies.clear()
    assert deliver_waiting() == 0
    clock("2027-01-05 23:02")
    assert deliver_waiting() == 1
    assert smtp.recipients == [BRAM, ADA]


def test_a_permanent_refusal_is_not_tried_again(smtp, clock):
    smtp.replies[ADA] = "550 5.1.1 No such user"
    queue(ADA, BRAM)
    assert deliver_waiting() == 1
    clock("2027-01-07 23:00")
    deliver_waiting()
    assert smtp.asked == [ADA, BRAM]
    refused = Mail.objects.get(to=ADA)
    assert (refused.state, refused.failure) == ("failed", "550 5.1.1 No such user")


def test_a_server_that_refuses_our_own_address_loses_no_mail(smtp, clock, settings):
    settings.DEFAULT_FROM_EMAIL = "site@example.com"
    smtp.replies["site@example.com"] = "550 Unknown sender"
    queue(ADA, BRAM)
    assert deliver_waiting() == 0
    smtp.replies.clear()
    clock("2027-01-05 23:02")
    assert deliver_waiting() == 2


def test_a_silent_server_is_waited_for_once_in_a_run(smtp, settings, clock):
    smtp.silent, settings.EMAIL_TIMEOUT = True, 0.2
    queue(ADA, BRAM)
    assert deliver_waiting() == 0
    assert sorted(Mail.objects.values_list("attempts", flat=True)) == [0, 1]
    smtp.silent, settings.EMAIL_TIMEOUT = False, 60
    clock("2027-01-05 23:02")
    assert deliver_waiting() == 2


def test_a_slow_server_keeps_a_celery_worker_for_one_turn(smtp, monkeypatch):
    smtp.delay = 0.1
    monkeypatch.setattr("pubpoker.outbox.tasks.TURN", 0.05)
    queue(ADA, BRAM, "cy@example.com")
    assert send_waiting_mail.apply().get() == {"sent": 1}
    assert send_waiting_mail() == {"sent": 2}


def test_the_wait_between_tries_doubles_up_to_six_hours(smtp, clock):
    smtp.replies[ADA] = "450 Try later"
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


def test_mail_from_release_0_1_is_neither_repeated_nor_lost(mailoutbox):
    queue(ADA, BRAM, "cy@example.com")
    Mail.objects.filter(to=ADA).update(attempts=1, sent_at=timezone.now())
    Mail.objects.filter(to=BRAM).update(attempts=35)
    import_module("pubpoker.outbox.migrations.0002_mail_state").fill_states(apps, None)
    deliver_waiting()
    assert [letter.to for letter in mailoutbox] == [["cy@example.com"]]
    assert [each["to"] for each in undelivered()] == [BRAM]
