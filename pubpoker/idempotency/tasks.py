from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from pubpoker.idempotency.models import Receipt

KEPT_FOR = timedelta(days=2)
"""Long enough for a phone that lost its signal in the pub to try again the next day."""


@shared_task
def clear_old_receipts() -> int:
    return Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()[0]
