"""Signs that the periodic jobs, or the mail server, need someone's attention."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from pubpoker.audit.models import Heartbeat
from pubpoker.outbox.models import Mail
from pubpoker.phrases import counted, duration
from pubpoker.problems import Problem

SWEEP = "sweep-weeks"
PATIENCE = timedelta(minutes=10)
STUCK_AFTER = 3
"""Tries, which take a quarter of an hour."""


def upkeep_warnings() -> list[Problem]:
    now, warnings = timezone.now(), []
    last = Heartbeat.objects.filter(job=SWEEP).first()
    if last is None or last.at < now - PATIENCE:
        since = f"for {duration(now - last.at)}" if last else "yet"
        detail = (
            f"The sweep has not run {since}. Deadlines still hold, but no reminders are going out."
        )
        warnings.append(Problem("sweep_stopped", detail))
    overdue = Q(attempts__gte=STUCK_AFTER) | Q(next_try_at__lt=now - PATIENCE)
    if stuck := Mail.objects.filter(overdue, state=Mail.State.WAITING).count():
        detail = (
            f"Mail is stuck, with {counted(stuck, 'message')} waiting. Each will be tried again."
        )
        warnings.append(Problem("mail_stuck", detail))
    return warnings
