"""What needs head office's attention: in the leagues, the periodic jobs and the mail."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, F, IntegerField, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from leagues.models import (
    CorrectionRequest,
    ExtensionRequest,
    Game,
    League,
    Report,
    RequestState,
    Season,
    Week,
)
from leagues.queries.due import SWEEP
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, REMINDER_DAYS
from pubpoker.audit.models import Heartbeat
from pubpoker.outbox.models import Mail
from pubpoker.shared import disk
from pubpoker.shared.phrases import counted, duration
from pubpoker.shared.problems import Problem

LOST = (Week.Outcome.REST, Week.Outcome.VOID)
NEARLY_DUE = max(REMINDER_DAYS) * DAY
BACKUP = "back-up-daily"
BACKUP_PATIENCE = timedelta(days=2)
PATIENCE = timedelta(minutes=10)
STUCK_AFTER = 3
"""Tries, which take a quarter of an hour."""


@dataclass(frozen=True)
class Board:
    """Lazy lists, so that a page can count them all and fetch only the top of each."""

    extensions: QuerySet[ExtensionRequest]
    corrections: QuerySet[CorrectionRequest]
    late_results: QuerySet[Game]
    voided: QuerySet[Week]
    nearly_due: QuerySet[Week]
    short_seasons: QuerySet[Season]
    reports: QuerySet[Report]


def board(leagues: QuerySet[League]) -> Board:
    now = timezone.now()
    weeks = Week.objects.filter(_among(leagues, "season__league"))
    weeks = weeks.select_related("season__league__venue__region", "season__region")
    weeks = weeks.order_by("deadline", "season__league__name", "pk")
    held = Prefetch("week__games", Game.objects.filter(status=GameStatus.HELD), to_attr="held")
    late = Game.objects.filter(_among(leagues, "season__league"), status=GameStatus.LATE)
    newly_void = _newly_void(now)
    rested = Q(week__outcome=Week.Outcome.REST, week__void_noted=False)
    reports = Report.objects.filter(_among(leagues, "season__league"), noted=False)
    return Board(
        extensions=ExtensionRequest.objects.filter(
            _among(leagues, "week__season__league"), state=RequestState.WAITING
        )
        .select_related("week__season__league__venue__region", "asked_by")
        .prefetch_related(held),
        corrections=CorrectionRequest.objects.filter(
            _among(leagues, "game__season__league"), state=RequestState.WAITING
        ).select_related("game__season__league__venue__region", "asked_by"),
        late_results=late.filter(Q(week__in=newly_void) | rested).select_related(
            "season__league__venue__region", "week__season"
        ),
        voided=weeks.filter(pk__in=newly_void).exclude(games__status=GameStatus.LATE),
        nearly_due=weeks.running_out().filter(deadline__gt=now, deadline__lte=now + NEARLY_DUE),
        short_seasons=_short_seasons(leagues),
        reports=reports.select_related("season__league__venue__region", "game", "resolved_by"),
    )


def _among(leagues: QuerySet[League], path: str) -> Q:
    """Nothing for every league, as one more join doubles the time that planning takes."""
    return Q(**{f"{path}__in": leagues}) if leagues.query.where else Q()


def _newly_void(now: datetime) -> set[str]:
    """Each half has its own index, which one query for both would not use."""
    unseen = Week.objects.filter(void_noted=False).order_by()
    swept = unseen.filter(outcome=Week.Outcome.VOID).values_list("pk")
    overdue = unseen.running_out().filter(deadline__lte=now).values_list("pk")
    return {pk for (pk,) in swept.union(overdue)}


def _short_seasons(leagues: QuerySet[League]) -> QuerySet[Season]:
    """Seasons that feed finals and can no longer reach their minimum of games.

    Weeks that were overdue before the season was made raise no alert by themselves.
    """
    pending = Q(weeks__outcome=Week.Outcome.PENDING)
    in_time = Q(weeks__deadline__gt=timezone.now()) | Q(weeks__extension_waiting=True)
    alive = Q(weeks__outcome=Week.Outcome.PUBLISHED) | pending & in_time
    # Most seasons have lost no week, and this keeps them out of the count.
    weeks, now = Week.objects.filter(backdated=False).order_by(), timezone.now()
    lost = weeks.filter(outcome__in=LOST).values_list("season")
    overdue = weeks.running_out().filter(deadline__lte=now).values_list("season")
    with_a_loss = {season for (season,) in lost.union(overdue)}
    return (
        Season.objects.filter(_among(leagues, "league"), round__isnull=False, shortfall_noted=False)
        .filter(pk__in=with_a_loss)
        .annotate(
            possible=Count("weeks", filter=alive),
            lost=Count("weeks", filter=~alive & Q(weeks__backdated=False)),
            min_games=Cast(KT("parameters__weekly__min_games"), IntegerField()),
        )
        .filter(possible__lt=F("min_games"), lost__gt=0)
        .select_related("league__venue__region", "round")
        .order_by("-starts_on", "league__name", "pk")
    )


def upkeep_warnings() -> list[Problem]:
    now, warnings = timezone.now(), []
    if disk.is_full():
        warnings.append(Problem("disk_full", "The site's disk is full, so nothing can be saved."))
    last = Heartbeat.objects.filter(job=SWEEP).first()
    if last is None or last.at < now - PATIENCE:
        since = f"for {duration(now - last.at)}" if last else "yet"
        detail = f"Timed jobs have not run {since}. Deadlines still hold, but no reminders go out."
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
