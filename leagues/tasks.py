from dataclasses import asdict
from threading import Thread

from celery import shared_task
from django.db import connections, transaction

from leagues.models.imports import Import
from leagues.services import closed_drafts, sweep
from leagues.services.imports import preparing, running


@shared_task
def sweep_weeks() -> dict[str, int]:
    return asdict(sweep.sweep_weeks())


@shared_task
def clear_old_drafts() -> int:
    return closed_drafts.clear_old_drafts() + preparing.clear_old_imports()


@shared_task
def run_import(pk: str) -> None:
    running.run_import(pk)


@shared_task
def run_waiting_imports() -> int:
    return running.run_waiting_imports()


def start_job(import_: Import) -> None:
    """Only a nudge: if it is lost, `run_waiting_imports` does the work.

    It is sent from a thread because, with no Redis, sending a task is running it.
    """

    def send() -> None:
        try:
            run_import.apply_async((import_.pk,), retry=False)
        finally:
            connections.close_all()

    if import_.state == Import.State.RUNNING:
        transaction.on_commit(Thread(target=send, daemon=True).start)
