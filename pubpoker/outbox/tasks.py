from math import inf

from celery import current_task, shared_task
from django.conf import settings

from pubpoker.outbox.delivery import deliver_waiting

TURN = 10
"""Seconds after which a Celery worker is given back, so that a backlog cannot hold them all."""


@shared_task
def send_waiting_mail() -> dict[str, int]:
    went = deliver_waiting(seconds=inf if current_task.request.called_directly else TURN)
    return {"sent" if settings.HAS_MAIL_SERVER else "printed": went}
