"""Tasks keep the names under which a queue or a monitor may know them."""

from celery import shared_task

from leagues.transfer.services import preparing, running


@shared_task(name="leagues.tasks.run_waiting_imports")
def run_waiting_imports() -> int:
    return running.run_waiting_imports()


@shared_task
def clear_old_imports() -> int:
    return preparing.clear_old_imports()
