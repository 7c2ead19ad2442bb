"""The periodic job that records missed deadlines and sends reminders."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.models import Game, Week
from leagues.queries.due import SWEEP
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, REMINDER_DAYS, WeekState, reminder_due
from leagues.services.locking import lock_weeks, raise_revision
from leagues.services.organisers import mail_organisers
from leagues.services.week_outcomes import settle
from pubpoker.audit.models import Heartbeat
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day, listed

logger = logging.getLogger(__name__)

VOIDED = Action("week.voided", "voided {week} of {league}, as its deadline passed")


@dataclass(frozen=True)
class SweepCounts:
    voided: int
    reminded: int


def sweep_weeks() -> SweepCounts:
    """Safe to run at any time, twice at once, or after weeks of not running."""
    now = timezone.now()
    running_out = Week.objects.running_out().order_by("deadline")
    reminder_owed = Q()
    for days in REMINDER_DAYS:
        unsent = Q(last_reminder=None) | Q(last_reminder__gt=days)
        reminder_owed |= unsent & Q(deadline__lte=now + days * DAY)
    swept = SweepCounts(
        voided=_each(running_out.filter(deadline__lte=now), _void),
        reminded=_each(running_out.filter(reminder_owed, deadline__gt=now), _remind),
    )
    Heartbeat.objects.update_or_create(job=SWEEP, defaults={"at": now})
    return swept


def record_void(week: Week) -> None:
    """Call with the week's season locked."""
    settle(week, Week.Outcome.VOID)
    raise_revision(week.season)
    VOIDED.record(None, league=week.league, week=week, at=week.deadline)


def _each(weeks: QuerySet[Week], handle: Callable[[Week], bool]) -> int:
    handled = 0
    for week in weeks:
        try:
            with transaction.atomic():
                handled += handle(*lock_weeks([week]))
        except Exception:
            # One pub's trouble must not keep every other pub's mail waiting.
            logger.exception("The sweep could not handle week %s; it will try again", week.pk)
    return handled


def _void(week: Week) -> bool:
    if week.outcome != Week.Outcome.PENDING or week.state != WeekState.VOID:
        return False
    record_void(week)
    late = Game.objects.filter(week__in=_due_with(week), status=GameStatus.LATE)
    _mail(week, "voided", "week_voided", kept=late.exists())
    return True


def _remind(week: Week) -> bool:
    days = reminder_due(week.deadline, last_sent=week.last_reminder, now=timezone.now())
    if days is None or week.outcome != Week.Outcome.PENDING or week.extension_waiting:
        return False
    week.last_reminder = days
    week.save(update_fields=["last_reminder"])
    _mail(week, f"reminder-{days}", "week_reminder", last=days == min(REMINDER_DAYS))
    return True


def _due_with(week: Week) -> list[Week]:
    """Its week's games that have no result and the same deadline, itself among them."""
    missing = Q(outcome__in=[Week.Outcome.PENDING, Week.Outcome.VOID], extension_waiting=False)
    return list(week.season.weeks.filter(missing, number=week.number, deadline=week.deadline))


def _mail(week: Week, occasion: str, template: str, **context: object) -> None:
    """Games that are due together share one message, as they share its key."""
    first, *others = together = _due_with(week)
    turns = listed([str(each.turn) for each in together])
    # The date is in the key because an extension earns the week a fresh set of reminders.
    mail_organisers(
        week.league,
        f"{occasion}:{first.pk}:{week.due_on}",
        template,
        first.get_absolute_url(),
        week=f"{week.number} (games {turns})" if others else week.label,
        monday=day(week.starts_on),
        due=day(week.due_on),
        **context,
    )
