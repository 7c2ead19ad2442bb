"""Opening, moving and deleting rounds, with their seasons."""

from copy import copy
from datetime import date
from itertools import chain

from django.db import transaction
from django.db.models import QuerySet

from leagues import signals
from leagues.models import Company, Draft, League, Round, Season, Week
from leagues.rules.weeks import games_owed, week_number
from leagues.services import calendar
from leagues.services.closed_drafts import Fate, close_drafts
from leagues.services.locking import lock, lock_calendar, raise_revisions, read_again
from leagues.services.persistence import delete_unless_used, save_fields
from leagues.services.refitting import refit_weeks
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted, day, months
from pubpoker.shared.problems import Problem, Refused, refuse_if

ROUND_OPENED = Action("round.opened", "opened the round {round}, starting {count}")
ROUND_CHANGED = Action("round.changed", "set the round {round} to start on {start}")
ROUND_DELETED = Action("round.deleted", "deleted the round {name}")


@transaction.atomic
def open_round(
    *, actor: User, name: str, starts_on: date, ends_on: date | None = None
) -> tuple[Round, bool]:
    """Give every active league that feeds finals its season. Also says if the round is new.

    Opening the same round again adds only the leagues that it lacks, from this week on. A round
    that a lone season began on the same day is taken over.
    """
    lock_calendar()
    weekly = Company.current().weekly
    name = name or months(starts_on, calendar.round_end(starts_on, ends_on, weekly))
    same = Round.objects.filter(name=name, starts_on=starts_on)
    existing = (same.filter(ends_on=ends_on) if ends_on else same).first()
    begun = Round.objects.filter(implicit=True, starts_on=starts_on).first()
    round_ = existing or begun or _place(calendar.new_round(name), starts_on, ends_on)
    if begun:
        if ends_on not in (None, begun.ends_on):
            _move(round_, starts_on, ends_on)
        save_fields(round_, {"name": name, "implicit": False})
        raise_revisions(round_.seasons.all())
    joining_late = existing is not None
    leagues = leagues_able_to_join(round_) if joining_late else _leagues_missing_from(round_)
    seasons = Season.objects.bulk_create(
        _season_in(round_, league, joining_late=joining_late)
        for league in leagues.select_related("venue")
    )
    calendar.lay_out_weeks(seasons)
    if seasons or not existing:
        ROUND_OPENED.record(actor, round=round_, count=counted(len(seasons), "season"))
    return round_, not existing


def join_open_rounds(league: League, *, actor: User) -> None:
    """Give a new league its season in each round that has not ended. Lock the calendar first."""
    for round_ in Round.objects.filter(ends_on__gte=league.today).order_by("starts_on"):
        season = _season_in(round_, league, joining_late=True)
        season.save()
        calendar.lay_out_weeks([season])
        calendar.SEASON_STARTED.record(actor, league=league, season=season)


def leagues_able_to_join(round_: Round) -> QuerySet[League]:
    ended = round_.ends_on < Company.current().today
    return League.objects.none() if ended else _leagues_missing_from(round_)


def _leagues_missing_from(round_: Round) -> QuerySet[League]:
    busy = Season.objects.filter(starts_on__lte=round_.ends_on, ends_on__gte=round_.starts_on)
    active = League.objects.feeding_finals().filter(status=League.Status.ACTIVE)
    return active.exclude(pk__in=busy.values("league"))


@transaction.atomic
def change_round(
    round_: Round,
    *,
    actor: User,
    name: str | None = None,
    starts_on: date | None = None,
    ends_on: date | None = None,
) -> Round:
    """Rename a round at any time, or change its dates while its seasons have no games."""
    lock_calendar()
    round_ = read_again(Round.objects.all(), round_.pk)
    lock(round_.seasons.all())
    name, starts_on = name or round_.name, starts_on or round_.starts_on
    if starts_on != round_.starts_on or ends_on not in (None, round_.ends_on):
        is_named_by_dates = calendar.is_default_round_name(name, round_)
        _move(round_, starts_on, ends_on)
        name = months(round_.starts_on, round_.ends_on) if is_named_by_dates else name
    save_fields(round_, {"name": name})
    raise_revisions(round_.seasons.all())
    ROUND_CHANGED.record(actor, round=round_, start=day(round_.starts_on))
    return round_


def _place(round_: Round, starts_on: date, ends_on: date | None) -> Round:
    weekly = round_.weekly
    ends_on = calendar.round_end(starts_on, ends_on, weekly)
    _, most = games_owed(starts_on, ends_on, weekly)
    if most < (needed := round_.qualifying_rule.min_games):
        detail = (
            f"Those dates hold {counted(most, 'game')} at most, and a player needs {needed} to "
            "qualify. Choose a later last day, or first change who qualifies."
        )
        raise Refused(Problem("round_too_short", detail, "ends_on"))
    return calendar.place_round(round_, starts_on, ends_on)


def _move(round_: Round, starts_on: date, ends_on: date | None) -> None:
    seasons = lock(round_.seasons.select_related("league"))
    calendar.refuse_if_played(round_.seasons.all())
    before, keeps_start = [copy(each) for each in seasons], starts_on == round_.starts_on
    _place(round_, starts_on, ends_on)
    refuse_if(chain(*signals.round_objections.collect(round_=round_)))
    for season in seasons:
        if season.first_week > 1:
            season.first_week = week_number(season.joined_on, starts_on, round_.ends_on)
            season.save(update_fields=["first_week"])
        season.starts_on, season.ends_on = round_.starts_on, round_.ends_on
        calendar.refuse_if_overlapping(season)
    round_.seasons.update(starts_on=starts_on, ends_on=round_.ends_on, shortfall_noted=False)
    if keeps_start:
        refit_weeks(list(zip(before, seasons, strict=True)))
    else:
        Week.objects.filter(season__round=round_).delete()
        calendar.lay_out_weeks(seasons)


@transaction.atomic
def delete_round(round_: Round, *, actor: User) -> None:
    lock_calendar()
    round_ = read_again(Round.objects.all(), round_.pk)
    lock(round_.seasons.all())
    calendar.refuse_if_played(round_.seasons.all())
    close_drafts(Draft.objects.filter(season__round=round_), Fate.SEASON_DELETED)
    delete_unless_used(round_.seasons.all(), "round")
    delete_unless_used(round_, "round")
    ROUND_DELETED.record(actor, name=round_.name)


def _season_in(round_: Round, league: League, *, joining_late: bool) -> Season:
    season = calendar.new_season(league, round_)
    season.round, season.starts_on, season.ends_on = round_, round_.starts_on, round_.ends_on
    if joining_late:
        season.first_week = week_number(season.today, round_.starts_on, round_.ends_on)
    return season
