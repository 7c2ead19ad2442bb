from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from pubpoker.outbox.models import Mail


@dataclass(frozen=True)
class Letter:
    key: str
    """What it is for. Each address gets one message for a key, however often it is queued."""
    to: str
    template: str
    context: Mapping[str, object]
    not_before: datetime = field(default_factory=timezone.now)


def queue_mail(key: str, recipients: Iterable[str], template: str, **context: object) -> None:
    queue_letters(Letter(key, address, template, context) for address in recipients)


def queue_letters(letters: Iterable[Letter]) -> None:
    """Owe these messages, as part of the caller's transaction. A job sends them."""
    rows = [
        Mail(
            key=f"{each.key}:{each.to}",
            to=each.to,
            template=each.template,
            context=each.context,
            next_try_at=each.not_before,
        )
        for each in letters
    ]
    Mail.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
