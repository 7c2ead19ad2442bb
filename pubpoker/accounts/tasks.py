from celery import shared_task
from django.utils import timezone

from pubpoker.accounts.models import Session


@shared_task
def clear_expired_sessions() -> int:
    return Session.objects.filter(expire_date__lt=timezone.now()).delete()[0]
