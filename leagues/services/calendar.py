"""Rounds and seasons."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from leagues.models import Game, League, Round, Season, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WEEK, monday_of, plan_weeks, season_end, year_end
from leagues.services.ledger import BEFORE_JOINING
from leagues.services.locking import lock, lock_calendar, lock_season, raise_revisions, read_again
from leagues.services.saving import delete_unless_used, save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.phrases import counted, day
from pubpoker.problems import Problem, Refused
from scoring.scheme import Feature, WeeklySeason

ROUND_OPENED = Action("round.opened", "opened the round {round}, starting {count}")
ROUND_CHANGED = Action("round.changed", "set the round {round} to start on {start}")
ROUND_DELETED = Action("round.deleted", "deleted the round {name}")
SEASON_STARTED = Action("season.started", "made {season} for {league}")
SEASON_MOVED = Action("season.moved", "moved a season of {league} from {was} to {start}")
SEASON_END_SET = Action("season.end_set", "set {season} of {league} to end on {end}")
SEASON_DELETED = Action("season.deleted", "deleted the season of {league} from {start}")

ROUND_CALENDAR = WeeklySeason()
YEARS = range(1970, 2200)


@transaction.atomic
def open_round(*, actor: User, name: str, starts_on: date) -> tuple[Round, bool]:
    """Give every active league that feeds finals its season. Also says if the round is new.

    Opening the same round again adds only the leagues that it lacks. A round that a lone season
    began on the same day is taken over.
    """
    lock_calendar()
    existing = Round.objects.filter(name=name, starts_on=starts_on).first()
    begun = Round.objects.filter(implicit=True, starts_on=starts_on).first()
    round_ = existing or begun or _place_round(Round(name=name), starts_on)
    if begun:
        save_fields(round_, {"name": name, "implicit": False})
        raise_revisions(round_.seasons.all())
    leagues = leagues_missing_from(round_).select_related("venue")
    seasons = Season.objects.bulk_create(_season_in(round_, league) for league in leagues)
    _lay_out_weeks(seasons)
    if seasons or not existing:
        ROUND_OPENED.record(actor, round=round_, count=counted(len(seasons), "season"))
    return round_, not existing


def leagues_missing_from(round_: Round) -> QuerySet[League]:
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
        if name == _named_after(round_.starts_on):
            name = _named_after(starts_on)
        _refuse_if_played(round_.seasons.all())
        _place_round(round_, starts_on)
        for season in seasons:
            season.starts_on, season.ends_on = round_.starts_on, round_.ends_on
            _refuse_if_overlapping(season)
        round_.seasons.update(starts_on=starts_on, ends_on=round_.ends_on, shortfall_noted=False)
        Week.objects.filter(season__round=round_).delete()
        _lay_out_weeks(seasons)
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
    season = _new_season(read_again(League.objects.select_related("venue"), league.pk))
    if Feature.SUMMER in season.league.book.features:
        season.parameters["summer"] = summer
    elif summer:
        raise Refused(Problem("invalid", "This rule book has no summer season.", "summer"))
    _place_season(season, starts_on, ends_on)
    SEASON_STARTED.record(actor, league=league, season=season)
    return season


@transaction.atomic
def move_season(
    season: Season, *, actor: User, starts_on: date | None = None, ends_on: date | None = None
) -> Season:
    """A season of set weeks moves only while it has no games. Any other must keep them inside."""
    lock_calendar()
    season = lock_season(season.pk)
    was, joined_on = season.starts_on, season.starts_on + (season.first_week - 1) * WEEK
    starts_on = starts_on or joined_on
    if starts_on == joined_on and ends_on in (None, season.ends_on):
        return season
    if season.book.weekly:
        _refuse_if_played(Season.objects.filter(pk=season.pk))
        _leave_round(season)
        season.weeks.all().delete()
    elif not season.open_ended:
        ends_on = ends_on or season.ends_on
    season.revision, season.shortfall_noted = season.revision + 1, False
    _place_season(season, starts_on, ends_on)
    if stranded := _played(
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
    _leave_round(season)
    delete_unless_used(season, "season")
    SEASON_DELETED.record(actor, league=season.league, start=day(season.starts_on))


def _new_season(league: League) -> Season:
    return Season(
        league=league,
        region_id=league.venue.region_id if league.venue and league.feeds_finals else None,
        rules=league.rules,
        parameters=league.book.stored_parameters(),
        qualifying_places=league.qualifying_places,
        time_zone=league.time_zone,
    )


def _season_in(round_: Round, league: League) -> Season:
    season = _new_season(league)
    season.round, season.starts_on, season.ends_on = round_, round_.starts_on, round_.ends_on
    return season


def _place_season(season: Season, starts_on: date, ends_on: date | None) -> None:
    """Save the season on its dates: its round's if it feeds finals, or else its own."""
    if weekly := season.book.weekly:
        _refuse_unless_monday(starts_on)
        season.starts_on, season.ends_on = starts_on, season_end(starts_on, weekly)
        if season.region_id:
            holding = Round.objects.filter(starts_on__lte=starts_on, ends_on__gte=starts_on).first()
            season.round = holding or _place_round(
                Round(name=_named_after(starts_on), implicit=True), starts_on
            )
            season.starts_on, season.ends_on = season.round.starts_on, season.round.ends_on
        if ends_on and ends_on != season.ends_on:
            detail = f"This season has to end on {day(season.ends_on)}. Leave the end out."
            raise Refused(Problem("fixed_length", detail, "ends_on"))
        season.first_week = (starts_on - season.starts_on) // WEEK + 1
    else:
        _choose_dates(season, starts_on, ends_on)
    _refuse_if_overlapping(season)
    season.save()
    _lay_out_weeks([season])


def _choose_dates(season: Season, starts_on: date, ends_on: date | None) -> None:
    """With no end given, a season runs for its year, or until the league's next one starts."""
    _refuse_odd_year(starts_on, "starts_on")
    others = season.league.seasons.exclude(pk=season.pk)
    by_calendar_year = Feature.NIGHTS in season.book.features
    last_day = year_end(starts_on, calendar_year=by_calendar_year)
    season.starts_on, season.open_ended = starts_on, ends_on is None
    if ends_on is None:
        following = others.filter(starts_on__gt=starts_on, starts_on__lte=last_day).last()
        ends_on = following.starts_on - DAY if following else last_day
    _refuse_odd_year(ends_on, "ends_on")
    if ends_on < starts_on or (by_calendar_year and ends_on > last_day):
        latest = f", and no later than {day(last_day)}" if by_calendar_year else ""
        raise Refused(Problem("invalid", f"The end must come after the start{latest}.", "ends_on"))
    season.ends_on = ends_on
    for running in lock(
        others.filter(open_ended=True, starts_on__lt=starts_on, ends_on__gte=starts_on)
    ):
        if not _played(running.games.filter(played_on__gte=starts_on)).exists():
            running.ends_on, running.revision = starts_on - DAY, running.revision + 1
            running.save()


def _place_round(round_: Round, starts_on: date) -> Round:
    _refuse_unless_monday(starts_on)
    ends_on = season_end(starts_on, ROUND_CALENDAR)
    others = Round.objects.exclude(pk=round_.pk)
    if clash := others.filter(starts_on__lte=ends_on, ends_on__gte=starts_on).first():
        detail = (
            f"That would overlap the round “{clash}”, which runs from {day(clash.starts_on)} to "
            f"{day(clash.ends_on)}. Choose another Monday."
        )
        raise Refused(Problem("rounds_overlap", detail, "starts_on", conflict=True))
    save_fields(round_, {"starts_on": starts_on, "ends_on": ends_on})
    return round_


def _named_after(starts_on: date) -> str:
    return f"Season from {day(starts_on)}"


def _leave_round(season: Season) -> None:
    left = season.round_id
    season.round = None
    season.save(update_fields=["round"])
    with suppress(ProtectedError):  # It stays if finals have been planned for it.
        Round.objects.filter(pk=left or "", implicit=True, seasons=None).delete()


def _lay_out_weeks(seasons: Sequence[Season]) -> None:
    now = timezone.now()
    weeks = []
    for season in seasons:
        weekly = season.book.weekly
        for plan in plan_weeks(season.starts_on, weekly, season.zone) if weekly else ():
            week = Week(season=season, backdated=plan.deadline <= now, **asdict(plan))
            if week.number < season.first_week:
                week.note = BEFORE_JOINING
            if week.backdated or week.note:
                week.outcome, week.settled_at = Week.Outcome.REST, now
            weeks.append(week)
    Week.objects.bulk_create(weeks, batch_size=2000)


def _refuse_odd_year(when: date, attr: str) -> None:
    if when.year not in YEARS:
        detail = f"{when.year} cannot be the right year. Check the date."
        raise Refused(Problem("invalid", detail, attr))


def _refuse_unless_monday(starts_on: date) -> None:
    _refuse_odd_year(starts_on, "starts_on")
    if starts_on.weekday():
        detail = f"A season starts on a Monday. That week's is {day(monday_of(starts_on))}."
        raise Refused(Problem("not_monday", detail, "starts_on"))


def _refuse_if_overlapping(season: Season) -> None:
    others = season.league.seasons.exclude(pk=season.pk)
    clash = others.filter(starts_on__lte=season.ends_on, ends_on__gte=season.starts_on).first()
    if clash:
        detail = (
            f"{season.league} already has a season from {day(clash.starts_on)} to "
            f"{day(clash.ends_on)}. Choose a date outside it."
        )
        raise Refused(Problem("seasons_overlap", detail, "starts_on", conflict=True))


def _played(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.exclude(status=GameStatus.WITHDRAWN)


def _refuse_if_played(seasons: QuerySet[Season]) -> None:
    if games := _played(Game.objects.filter(season__in=seasons)).count():
        detail = f"It has {counted(games, 'game')}, so it can no longer be moved or deleted."
        raise Refused(Problem("has_games", detail, conflict=True))
