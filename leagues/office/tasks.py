from celery import shared_task

from leagues.office.services import applications


@shared_task
def clear_old_applications() -> int:
    return applications.clear_old_applications()
