"""Starting, moving and deleting seasons."""

from datetime import date

from django.db import transaction

from leagues.models import League, Season
from leagues.services.closed_drafts import Fate, close_drafts
from leagues.services.locking import lock_calendar, lock_season, read_again
from leagues.services.persistence import delete_unless_used
from leagues.services.scheduling import (
    leave_round,
    new_season,
    not_withdrawn,
    place_season,
    refuse_if_played,
)
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

SEASON_STARTED = Action("season.started", "made {season} for {league}")
SEASON_MOVED = Action("season.moved", "moved a season of {league} from {was} to {start}")
SEASON_END_SET = Action("season.end_set", "set {season} of {league} to end on {end}")
SEASON_DELETED = Action("season.deleted", "deleted the season of {league} from {start}")


@transaction.atomic
def start_season(
    league: League,
    *,
    actor: User,
    starts_on: date,
    ends_on: date | None = None,
    summer: bool = False,
) -> Season:
    lock_calendar()
    season = new_season(read_again(League.objects.select_related("venue"), league.pk))
    if Feature.SUMMER in season.league.book.features:
        season.parameters["summer"] = summer
    elif summer:
        raise Refused(Problem("invalid", "This rule book has no summer season.", "summer"))
    place_season(season, starts_on, ends_on)
    SEASON_STARTED.record(actor, league=league, season=season)
    return season


@transaction.atomic
def move_season(
    season: Season, *, actor: User, starts_on: date | None = None, ends_on: date | None = None
) -> Season:
    """A season of set weeks moves only while it has no games. Any other must keep them inside."""
    lock_calendar()
    season = lock_season(season.pk)
    was, joined_on = season.starts_on, season.joined_on
    starts_on = starts_on or joined_on
    if starts_on == joined_on and ends_on in (None, season.ends_on):
        return season
    if season.book.weekly:
        refuse_if_played(Season.objects.filter(pk=season.pk))
        leave_round(season)
        season.weeks.all().delete()
    elif not season.open_ended:
        ends_on = ends_on or season.ends_on
    season.revision, season.shortfall_noted = season.revision + 1, False
    place_season(season, starts_on, ends_on)
    if stranded := not_withdrawn(
        season.games.exclude(played_on__range=(starts_on, season.ends_on))
    ).first():
        detail = f"Those dates would leave out {stranded}. Choose dates that hold every game."
        raise Refused(Problem("has_games", detail, conflict=True))
    if starts_on == joined_on:
        SEASON_END_SET.record(actor, league=season.league, season=season, end=day(season.ends_on))
    else:
        SEASON_MOVED.record(actor, league=season.league, was=day(was), start=day(starts_on))
    return season


@transaction.atomic
def delete_season(season: Season, *, actor: User) -> None:
    lock_calendar()
    season = lock_season(season.pk)
    refuse_if_played(Season.objects.filter(pk=season.pk))
    leave_round(season)
    close_drafts(season.drafts.all(), Fate.SEASON_DELETED)
    delete_unless_used(season, "season")
    SEASON_DELETED.record(actor, league=season.league, start=day(season.starts_on))
