from dataclasses import asdict

from celery import shared_task

from leagues.services import sweep


@shared_task
def sweep_weeks() -> dict[str, int]:
    return asdict(sweep.sweep_weeks())
