import logging
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pubpoker.management.database import migrate
from pubpoker.server.jobs import scheduled_jobs
from pubpoker.shared.phrases import listed

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run the periodic jobs once, and say what they did."

    def handle(self, **options: Any) -> None:
        migrate()
        failed = []
        for job in scheduled_jobs():
            try:
                self.stdout.write(f"{job.name}: {_in_words(job.task())}")
            except Exception:
                logger.exception("The job %s failed", job.name)
                failed.append(job.name)
        if failed:
            raise CommandError(f"Could not finish {listed(failed)}.")


def _in_words(outcome: object) -> str:
    """A job returns a count, or a count for each thing that it does."""
    counts = outcome if isinstance(outcome, dict) else {"done": outcome}
    return ", ".join(f"{count} {what}" for what, count in counts.items())
