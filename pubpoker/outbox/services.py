from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.utils import timezone

from pubpoker.outbox.models import Mail
from pubpoker.shared.search import words_in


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


def undelivered(search: str = "") -> QuerySet[Mail, dict[str, Any]]:
    """A row for each address whose mail was given up, with the last reason."""
    failed = Mail.objects.filter(state=Mail.State.FAILED)
    reasons = failed.filter(to=OuterRef("to")).order_by("-next_try_at").values("failure")
    return (
        failed.filter(words_in(search, "to"))
        .values("to")
        .annotate(messages=Count("id"), newest=Max("created_at"), reason=Subquery(reasons[:1]))
        .order_by("-newest", "to")
    )


def retry_mail(addresses: Iterable[str]) -> int:
    failed = Mail.objects.filter(state=Mail.State.FAILED, to__in=addresses)
    return failed.update(state=Mail.State.WAITING, attempts=0, next_try_at=timezone.now())


def dismiss_mail(addresses: Iterable[str]) -> int:
    failed = Mail.objects.filter(state=Mail.State.FAILED, to__in=addresses)
    return failed.update(state=Mail.State.DROPPED)
