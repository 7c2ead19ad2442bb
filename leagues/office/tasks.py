from celery import shared_task

from leagues.office.queries import duplicates
from leagues.office.services import applications


@shared_task
def clear_old_applications() -> int:
    return applications.clear_old_applications()


@shared_task
def find_duplicates() -> int:
    return duplicates.find_duplicates()
