from dataclasses import asdict

from celery import shared_task

from finals.services import sweep


@shared_task
def sweep_offers() -> dict[str, int]:
    return asdict(sweep.sweep_offers())
