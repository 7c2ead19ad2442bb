"""Sending what the outbox holds. A crash may repeat a message, but cannot lose one."""

import logging
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone

from pubpoker.outbox.models import Mail

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(hours=6)


def deliver_waiting() -> int:
    """Try each message that is due, and return how many went."""
    owed = Mail.objects.filter(sent_at=None, attempts__lt=Mail.MOST_ATTEMPTS)
    due = owed.filter(next_try_at__lte=timezone.now()).order_by("id")
    return sum(_claim(mail) and _send(mail) for mail in due)


def _claim(mail: Mail) -> bool:
    """Book the next try before making this one, which also keeps a rival sender off the row."""
    wait = min(timedelta(minutes=2 ** min(mail.attempts + 1, 10)), LONGEST_WAIT)
    unclaimed = Mail.objects.filter(pk=mail.pk, attempts=mail.attempts)
    return bool(unclaimed.update(attempts=F("attempts") + 1, next_try_at=timezone.now() + wait))


def _send(mail: Mail) -> bool:
    try:
        if message := _written(mail):
            message.send()
    except Exception as error:
        # One bad message must not hold up the rest. A server's reply can quote the address.
        logger.warning("Mail %s was not sent (%s); it will be retried", mail.pk, type(error))
        return False
    to = message.to[0] if message else mail.to
    Mail.objects.filter(pk=mail.pk).update(to=to, sent_at=timezone.now())
    return True


def _written(mail: Mail) -> EmailMessage | None:
    """A template's first line is the subject. It writes nothing if the message is no longer due."""
    headers: dict[str, str] = {}  # For the template's tags to fill. "To" readdresses it.
    text = render_to_string(f"mail/{mail.template}.txt", {**mail.context, "headers": headers})
    subject, _, body = text.strip().partition("\n")
    if not subject:
        return None
    subject, body = " ".join(subject.split()), body.strip() + "\n"
    return EmailMessage(subject, body, to=[headers.pop("To", mail.to)], headers=headers)
