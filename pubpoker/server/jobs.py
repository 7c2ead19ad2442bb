"""Celery beat's schedule, for a site that runs it with no Celery."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import connections

from pubpoker.celery import app

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    name: str
    task: Callable[[], object]
    seconds_apart: float


def scheduled_jobs() -> list[Job]:
    app.loader.import_default_modules()
    schedule: dict[str, dict[str, Any]] = settings.CELERY_BEAT_SCHEDULE
    return [
        Job(name, app.tasks[entry["task"]], entry["schedule"]) for name, entry in schedule.items()
    ]


def keep_running(jobs: Iterable[Job], *, until: Event) -> None:
    """Run each job at once and then at its own pace, on a thread of its own so that none waits."""
    threads = [Thread(target=_repeat, args=(job, until), daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def _repeat(job: Job, until: Event) -> None:
    while not until.is_set():
        try:
            job.task()
        except Exception:
            logger.exception("The job %s failed; it will run again", job.name)
        finally:
            # No request ends on this thread, so nothing else would drop a broken connection.
            connections.close_all()
        until.wait(job.seconds_apart)
