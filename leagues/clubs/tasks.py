from celery import shared_task

from leagues.clubs.services import voting


@shared_task
def sweep_votes() -> dict[str, int]:
    return voting.sweep_votes()
