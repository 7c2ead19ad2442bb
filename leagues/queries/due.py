"""The results that an organiser still has to send, and their announcements."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from leagues import access
from leagues.models import Announcement, Draft, Game, League, Region, Report, Season, Week
from leagues.queries.outlooks import usual_date
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, REMINDER_DAYS, monday_of
from pubpoker.accounts.models import User


@dataclass(frozen=True)
class DueWeek:
    week: Week
    draft: Draft | None

    @property
    def is_current(self) -> bool:
        """A game played today would be this week's."""
        return self.week.starts_on <= self.week.season.today <= self.week.ends_on

    @property
    def is_tonight(self) -> bool:
        return usual_date(self.week) == self.week.season.today

    @property
    def is_still_to_play(self) -> bool:
        """Its usual night has not come, and nothing says that it was played early."""
        night = usual_date(self.week)
        return night is not None and night > self.week.season.today and self.draft is None

    @property
    def urgent(self) -> bool:
        return self.week.deadline - timezone.now() <= max(REMINDER_DAYS) * DAY


@dataclass(frozen=True)
class Due:
    weeks: list[DueWeek]
    """Tonight's, then the soonest deadline first."""
    running: list[Season]
    """Seasons in play that have no set weeks, and so take a result whenever there is one."""
    between_seasons: list[League]
    """Leagues whose next season is the organiser's to start."""
    other_drafts: list[Draft]
    held: list[Week]
    """Sent, and waiting on an extension."""
    reports: list[Report]


def due_from(organiser: User) -> Due:
    leagues = access.organised_by(organiser)
    weeks = Week.objects.filter(season__league__in=leagues).open(timezone.now())
    held = Exists(Game.objects.filter(week=OuterRef("pk"), status=GameStatus.HELD))
    weeks = weeks.select_related("season__league").order_by(
        "deadline", "season__league__name", "starts_on", "turn"
    )
    drafts = list(organiser.drafts.filter(result_path="").select_related("season__league"))
    drafted = defaultdict(list)
    for draft in reversed(drafts):
        if draft.played_on and not draft.corrects_id:
            drafted[draft.season_id, monday_of(draft.played_on)].append(draft)
    owed = []
    for week in weeks.filter(~held):
        waiting = drafted[week.season_id, week.monday]
        owed.append(DueWeek(week, waiting.pop() if waiting else None))
    shown = {each.draft for each in owed}
    reports = Report.objects.filter(season__league__in=leagues, resolved_at=None)
    # No zone is more than a day behind UTC.
    recent = Season.objects.filter(league__in=leagues, ends_on__gte=timezone.now().date() - DAY)
    recent = recent.select_related("league", "round").order_by("league__name")
    unfinished = [season for season in recent if not season.has_ended]
    busy = [season.league_id for season in unfinished]
    idle = leagues.filter(status=League.Status.ACTIVE).exclude(pk__in=busy)
    return Due(
        weeks=sorted(
            (each for each in owed if not each.is_still_to_play), key=lambda e: not e.is_tonight
        ),
        running=[s for s in unfinished if s.starts_on <= s.today and not s.book.weekly],
        between_seasons=[league for league in idle if not league.feeds_finals],
        other_drafts=[draft for draft in drafts if draft not in shown],
        held=list(weeks.filter(held)),
        reports=list(reports.select_related("season__league", "game")),
    )


SWEEP = "sweep-weeks"


def unsettled_weeks(day: date, region: Region | None) -> QuerySet[Week]:
    """The week that holds `day`, wherever it has no result or rest yet and is not yet void."""
    seasons = (
        Season.objects.filter(region=region) if region else Season.objects.exclude(region=None)
    )
    in_time = Q(deadline__gt=timezone.now()) | Q(extension_waiting=True)
    return Week.objects.unsettled().holding(day).filter(in_time, season__in=seasons)


SHOWN_FOR = timedelta(days=14)


def announcements_for(user: User) -> QuerySet[Announcement]:
    if user.is_head_office:
        return Announcement.objects.all()
    pubs = access.organised_by(user).feeding_finals()
    theirs = Announcement.objects.filter(
        Q(region=None) | Q(region__in=pubs.values("venue__region"))
    )
    return theirs if pubs.exists() else theirs.none()


def current_announcements(user: User) -> QuerySet[Announcement]:
    return announcements_for(user).filter(sent_at__gt=timezone.now() - SHOWN_FOR)
