"""Rounds and seasons."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import Draft, Game, League, Round, Season, Week
from leagues.rules.overrides import SEATS_AWARDED
from leagues.rules.weeks import week_number
from leagues.services.closed_drafts import Fate, close_drafts
from leagues.services.locking import lock, lock_calendar, lock_season, raise_revisions, read_again
from leagues.services.placement import (
    lay_out_weeks,
    leave_round,
    named_after,
    new_season,
    place_round,
    place_season,
    played,
    refuse_if_overlapping,
)
from leagues.services.saving import delete_unless_used, save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

ROUND_OPENED = Action("round.opened", "opened the round {round}, starting {count}")
ROUND_CHANGED = Action("round.changed", "set the round {round} to start on {start}")
ROUND_DELETED = Action("round.deleted", "deleted the round {name}")
SEASON_STARTED = Action("season.started", "made {season} for {league}")
SEASON_MOVED = Action("season.moved", "moved a season of {league} from {was} to {start}")
SEASON_END_SET = Action("season.end_set", "set {season} of {league} to end on {end}")
SEASON_DELETED = Action("season.deleted", "deleted the season of {league} from {start}")


@transaction.atomic
def open_round(*, actor: User, name: str, starts_on: date) -> tuple[Round, bool]:
    """Give every active league that feeds finals its season. Also says if the round is new.

    Opening the same round again adds only the leagues that it lacks, from this week on. A round
    that a lone season began on the same day is taken over.
    """
    lock_calendar()
    existing = Round.objects.filter(name=name, starts_on=starts_on).first()
    begun = Round.objects.filter(implicit=True, starts_on=starts_on).first()
    round_ = existing or begun or place_round(Round(name=name), starts_on)
    if begun:
        save_fields(round_, {"name": name, "implicit": False})
        raise_revisions(round_.seasons.all())
    joining_late = existing is not None
    leagues = leagues_able_to_join(round_) if joining_late else _leagues_missing_from(round_)
    seasons = Season.objects.bulk_create(
        _season_in(round_, league, joining_late=joining_late)
        for league in leagues.select_related("venue")
    )
    lay_out_weeks(seasons)
    if seasons or not existing:
        ROUND_OPENED.record(actor, round=round_, count=counted(len(seasons), "season"))
    return round_, not existing


def leagues_able_to_join(round_: Round) -> QuerySet[League]:
    ended = round_.ends_on < timezone.localdate()
    return League.objects.none() if ended else _leagues_missing_from(round_)


def _leagues_missing_from(round_: Round) -> QuerySet[League]:
    busy = Season.objects.filter(starts_on__lte=round_.ends_on, ends_on__gte=round_.starts_on)
    active = League.objects.feeding_finals().filter(status=League.Status.ACTIVE)
    return active.exclude(pk__in=busy.values("league"))


@transaction.atomic
def change_round(
    round_: Round, *, actor: User, name: str | None = None, starts_on: date | None = None
) -> Round:
    """Rename a round at any time, or move it with its seasons while they have no games."""
    lock_calendar()
    round_ = read_again(Round.objects.all(), round_.pk)
    seasons = lock(round_.seasons.select_related("league"))
    name = name or round_.name
    if starts_on and starts_on != round_.starts_on:
        if name == named_after(round_.starts_on):
            name = named_after(starts_on)
        _refuse_if_played(round_.seasons.all())
        place_round(round_, starts_on)
        for season in seasons:
            if season.first_week > 1:
                season.first_week = week_number(season.joined_on, starts_on, round_.ends_on)
                season.save(update_fields=["first_week"])
            season.starts_on, season.ends_on = round_.starts_on, round_.ends_on
            refuse_if_overlapping(season)
        round_.seasons.update(starts_on=starts_on, ends_on=round_.ends_on, shortfall_noted=False)
        Week.objects.filter(season__round=round_).delete()
        lay_out_weeks(seasons)
    save_fields(round_, {"name": name})
    raise_revisions(round_.seasons.all())
    ROUND_CHANGED.record(actor, round=round_, start=day(round_.starts_on))
    return round_


@transaction.atomic
def delete_round(round_: Round, *, actor: User) -> None:
    lock_calendar()
    round_ = read_again(Round.objects.all(), round_.pk)
    lock(round_.seasons.all())
    _refuse_if_played(round_.seasons.all())
    close_drafts(Draft.objects.filter(season__round=round_), Fate.SEASON_DELETED)
    delete_unless_used(round_.seasons.all(), "round")
    delete_unless_used(round_, "round")
    ROUND_DELETED.record(actor, name=round_.name)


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
        _refuse_if_played(Season.objects.filter(pk=season.pk))
        leave_round(season)
        season.weeks.all().delete()
    elif not season.open_ended:
        ends_on = ends_on or season.ends_on
    season.revision, season.shortfall_noted = season.revision + 1, False
    place_season(season, starts_on, ends_on)
    if stranded := played(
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
    _refuse_if_played(Season.objects.filter(pk=season.pk))
    leave_round(season)
    close_drafts(season.drafts.all(), Fate.SEASON_DELETED)
    delete_unless_used(season, "season")
    SEASON_DELETED.record(actor, league=season.league, start=day(season.starts_on))


def _season_in(round_: Round, league: League, *, joining_late: bool) -> Season:
    season = new_season(league)
    season.round, season.starts_on, season.ends_on = round_, round_.starts_on, round_.ends_on
    if joining_late:
        season.first_week = week_number(season.today, round_.starts_on, round_.ends_on)
    return season


def _refuse_if_played(seasons: QuerySet[Season]) -> None:
    if games := played(Game.objects.filter(season__in=seasons)).count():
        detail = f"It has {counted(games, 'game')}, so it can no longer be moved or deleted."
        raise Refused(Problem("has_games", detail, conflict=True))
    if seasons.filter(seats_awarded=True).exists():
        detail = "Seats have been awarded from it, so it can no longer be moved or deleted."
        raise Refused(Problem(SEATS_AWARDED, detail, conflict=True))
