"""Signs that the periodic jobs, or the mail server, need someone's attention."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from leagues.queries.due import SWEEP
from pubpoker.audit.models import Heartbeat
from pubpoker.outbox.models import Mail
from pubpoker.shared import disk
from pubpoker.shared.phrases import counted, duration
from pubpoker.shared.problems import Problem

BACKUP = "back-up-daily"
BACKUP_PATIENCE = timedelta(days=2)
PATIENCE = timedelta(minutes=10)
STUCK_AFTER = 3
"""Tries, which take a quarter of an hour."""


def upkeep_warnings() -> list[Problem]:
    now, warnings = timezone.now(), []
    if disk.is_full():
        warnings.append(Problem("disk_full", "The site's disk is full, so nothing can be saved."))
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
    if (backed_up_at := last_backup_at()) and backed_up_at < now - BACKUP_PATIENCE:
        detail = f"There has been no daily backup for {duration(now - backed_up_at)}."
        warnings.append(Problem("backups_stopped", detail))
    return warnings


def last_backup_at() -> datetime | None:
    return Heartbeat.objects.filter(job=BACKUP).values_list("at", flat=True).first()
