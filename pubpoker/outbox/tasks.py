from celery import shared_task

from pubpoker.outbox.delivery import deliver_waiting


@shared_task
def send_waiting_mail() -> int:
    return deliver_waiting()
