"""Talking to the mail server, which no request ever waits for."""

import logging
import time
from datetime import timedelta
from math import inf
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from threading import Thread

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F
from django.template import Context, Engine
from django.utils import timezone

from pubpoker.branding.mail import sender, signature
from pubpoker.branding.models import Brand
from pubpoker.outbox.models import Mail

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(hours=6)
SENDER_THREAD = "mail-sender"
SIGN_IN_FIRST = 530
"""An SMTP reply that faults our settings, and not the message."""


def send_unstored(message: EmailMessage) -> None:
    """For a sign-in code or link. It goes now or never, as its reader can ask for another."""

    def send() -> None:
        try:
            message.send()
        except Exception:
            logger.exception("A sign-in message was not sent")

    Thread(target=send, name=SENDER_THREAD).start()


def deliver_waiting(*, seconds: float = inf) -> int:
    """Try each message that is due, for that long, and return how many went.

    A crash may repeat a message, but cannot lose one.
    """
    due = Mail.objects.filter(state=Mail.State.WAITING, next_try_at__lte=timezone.now())
    went, stop_at = 0, time.monotonic() + seconds
    for mail in due.order_by("attempts", "id"):
        if not _claim(mail):
            continue
        try:
            went += _send(mail)
        except Exception as error:
            _note_failure(mail, error)
            if isinstance(error, OSError) and not _is_about_the_message(error):
                break  # The rest would each wait for the same broken server.
        if time.monotonic() >= stop_at:
            break
    return went


def _claim(mail: Mail) -> bool:
    """Book the next try before making this one, which also keeps a rival sender off the row."""
    wait = min(timedelta(minutes=2 ** min(mail.attempts + 1, 10)), LONGEST_WAIT)
    unclaimed = Mail.objects.filter(pk=mail.pk, state=mail.state, attempts=mail.attempts)
    return bool(unclaimed.update(attempts=F("attempts") + 1, next_try_at=timezone.now() + wait))


def _send(mail: Mail) -> bool:
    row = Mail.objects.filter(pk=mail.pk)
    if (message := _written(mail)) is None:
        row.update(state=Mail.State.DROPPED)
        return False
    mail.to = message.to[0]
    message.send()
    if settings.HAS_MAIL_SERVER:
        row.update(to=mail.to, state=Mail.State.SENT, sent_at=timezone.now(), failure="")
    else:
        row.update(to=mail.to, state=Mail.State.PRINTED)
    return True


def _note_failure(mail: Mail, error: Exception) -> None:
    code, reply = _reply_in(error)
    refused = _is_about_the_message(error) and code >= 500 and code != SIGN_IN_FIRST
    is_final = refused or mail.attempts + 1 >= Mail.MOST_ATTEMPTS
    Mail.objects.filter(pk=mail.pk).update(
        to=mail.to,
        state=Mail.State.FAILED if is_final else Mail.State.WAITING,
        failure=f"{code} {reply}"[:300] if code else "The mail server did not take it.",
    )
    # The server's reply can quote the address, so it stays out of the log.
    fate = "it is given up" if is_final else "it will be retried"
    logger.warning("Mail %s was not sent (%s); %s", mail.pk, code or type(error).__name__, fate)


def _is_about_the_message(error: Exception) -> bool:
    return isinstance(error, SMTPRecipientsRefused | SMTPDataError)


def _reply_in(error: Exception) -> tuple[int, str]:
    """The server's code and words, or 0 if it gave none."""
    text: str | bytes
    if isinstance(error, SMTPRecipientsRefused):
        ((code, text),) = error.recipients.values()
    elif isinstance(error, SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return 0, ""
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return code, " ".join(words.replace("\0", "").split())


def _written(mail: Mail) -> EmailMessage | None:
    """A template's first line is the subject. It writes nothing if the message is no longer due."""
    headers: dict[str, str] = {}  # For the template's tags to fill. "To" readdresses it.
    brand = Brand.current()
    context = {**mail.context, "brand": brand, "headers": headers, "to": mail.to}
    template = Engine.get_default().get_template(f"mail/{mail.template}.txt")
    text = template.render(Context(context, autoescape=False))  # It is plain text.
    subject, _, body = text.strip().partition("\n")
    if not subject:
        return None
    subject, body = " ".join(subject.split()), body.strip() + "\n" + signature(brand)
    to = [headers.pop("To", mail.to)]
    return EmailMessage(subject, body, sender(brand), to, headers=headers)
