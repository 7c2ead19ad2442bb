"""What needs head office's attention."""

from dataclasses import dataclass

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
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, REMINDER_DAYS

LOST = (Week.Outcome.REST, Week.Outcome.VOID)
NEARLY_DUE = max(REMINDER_DAYS) * DAY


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
    weeks = Week.objects.filter(season__league__in=leagues)
    weeks = weeks.select_related("season__league__venue__region", "season__region")
    weeks = weeks.order_by("deadline", "season__league__name", "pk")
    held = Prefetch("week__games", Game.objects.filter(status=GameStatus.HELD), to_attr="held")
    late = Game.objects.filter(status=GameStatus.LATE, season__league__in=leagues)
    voided = weeks.void(now).filter(void_noted=False)
    rested = Q(week__outcome=Week.Outcome.REST, week__void_noted=False)
    return Board(
        extensions=ExtensionRequest.objects.filter(
            state=RequestState.WAITING, week__season__league__in=leagues
        )
        .select_related("week__season__league__venue__region", "asked_by")
        .prefetch_related(held),
        corrections=CorrectionRequest.objects.filter(
            state=RequestState.WAITING, game__season__league__in=leagues
        ).select_related("game__season__league__venue__region", "asked_by"),
        late_results=late.filter(Q(week__in=voided.values("pk")) | rested).select_related(
            "season__league__venue__region", "week__season"
        ),
        voided=voided.exclude(games__status=GameStatus.LATE),
        nearly_due=weeks.running_out().filter(deadline__gt=now, deadline__lte=now + NEARLY_DUE),
        short_seasons=_short_seasons(leagues),
        reports=Report.objects.filter(noted=False, season__league__in=leagues).select_related(
            "season__league__venue__region", "game", "resolved_by"
        ),
    )


def _short_seasons(leagues: QuerySet[League]) -> QuerySet[Season]:
    """Seasons that feed finals and can no longer reach their minimum of games.

    Weeks that were overdue before the season was made raise no alert by themselves.
    """
    pending = Q(weeks__outcome=Week.Outcome.PENDING)
    in_time = Q(weeks__deadline__gt=timezone.now()) | Q(weeks__extension_waiting=True)
    alive = Q(weeks__outcome=Week.Outcome.PUBLISHED) | pending & in_time
    # Most seasons have lost no week, and this keeps them out of the count.
    weeks, now = Week.objects.filter(backdated=False).order_by(), timezone.now()
    with_a_loss = weeks.filter(outcome__in=LOST) | weeks.running_out().filter(deadline__lte=now)
    return (
        Season.objects.filter(league__in=leagues, round__isnull=False, shortfall_noted=False)
        .filter(pk__in=set(with_a_loss.values_list("season", flat=True)))
        .annotate(
            possible=Count("weeks", filter=alive),
            lost=Count("weeks", filter=~alive & Q(weeks__backdated=False)),
            min_games=Cast(KT("parameters__weekly__min_games"), IntegerField()),
        )
        .filter(possible__lt=F("min_games"), lost__gt=0)
        .select_related("league__venue__region", "round")
        .order_by("-starts_on", "league__name", "pk")
    )
