from celery import shared_task

from leagues.services import closed_drafts


@shared_task(name="leagues.tasks.clear_old_drafts")
def clear_old_drafts() -> int:
    return closed_drafts.clear_old_drafts()
