from collections.abc import Iterable

from django.db import transaction

from pubpoker.outbox.models import Mail
from pubpoker.outbox.tasks import send_waiting_mail


def queue_mail(key: str, recipients: Iterable[str], template: str, **context: object) -> None:
    """Owe each recipient one message for `key`, as part of the caller's transaction."""
    letters = [
        Mail(key=f"{key}:{address}", to=address, template=template, context=context)
        for address in recipients
    ]
    if letters:
        Mail.objects.bulk_create(letters, ignore_conflicts=True)
        # Only a nudge: if the broker is down, the periodic job sends it later.
        transaction.on_commit(_nudge, robust=True)


def _nudge() -> None:
    send_waiting_mail.apply_async(retry=False)
