"""Starting, moving and deleting seasons, and giving a season or a round its dates.

The functions that take no `actor` need the calendar to be locked already.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from leagues.models import Company, Game, League, Round, Season, Week
from leagues.models.company import Terms
from leagues.queries.terms import book_under, qualifying_under
from leagues.rules.games import SEATS_AWARDED, GameStatus
from leagues.rules.weeks import (
    DAY,
    LONGEST_SEASON,
    YEARS,
    monday_of,
    plan_weeks,
    season_end,
    week_number,
    year_end,
)
from leagues.services.closed_drafts import Fate, close_drafts
from leagues.services.locking import lock, lock_calendar, lock_season, read_again
from leagues.services.persistence import delete_unless_used, save_fields
from leagues.services.week_outcomes import why_not_owed
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted, day, months
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature, WeeklySeason

SEASON_STARTED = Action("season.started", "made {season} for {league}")
SEASON_MOVED = Action("season.moved", "moved a season of {league} from {was} to {start}")
SEASON_END_SET = Action("season.end_set", "set {season} of {league} to end on {end}")
SEASON_RENAMED = Action("season.renamed", "renamed {season} of {league}")
SEASON_DELETED = Action("season.deleted", "deleted the season of {league} from {start}")

SEASONS_AT_A_TIME = 100
"""A national round's weeks, all at once, would take tens of megabytes."""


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
    _take_terms_on(season, starts_on)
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
        _take_terms_on(season, starts_on)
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
def rename_season(season: Season, *, actor: User, title: str) -> Season:
    """With no title, its dates name it."""
    season = lock_season(season.pk)
    if title == season.title:
        return season
    if season.round_id:
        raise Refused(Problem("invalid", "A season in a round has the round's name.", "title"))
    save_fields(season, {"title": title, "revision": season.revision + 1})
    SEASON_RENAMED.record(actor, league=season.league, season=season)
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


def new_season(league: League, round_: Round | None = None) -> Season:
    """One that feeds finals has the terms of `round_`, or else the company's."""
    season = Season(
        league=league,
        region_id=league.venue.region_id if league.venue and league.feeds_finals else None,
        rules=league.rules,
        parameters=league.book.stored_parameters(),
        qualifying_places=league.qualifying_places,
        time_zone=league.time_zone,
    )
    if league.feeds_finals:
        take_terms(season, round_ or Company.current())
    return season


def take_terms(season: Season, terms: Terms) -> None:
    """For a season with no games, of a league that feeds finals. The caller saves it."""
    book = book_under(terms, season.league)
    season.rules, season.parameters = book.scheme.key, book.stored_parameters()
    vars(season).pop("book", None)
    rule = qualifying_under(terms, season.league)
    season.take_qualifying(rule)


def _take_terms_on(season: Season, starts_on: date) -> None:
    if season.region_id and season.league.feeds_finals:
        holding = Round.objects.filter(starts_on__lte=starts_on, ends_on__gte=starts_on).first()
        take_terms(season, holding or Company.current())


def add_planned(season: Season) -> None:
    """Save a season whose dates have been worked out."""
    open_ended = season.open_ended and not season.book.weekly
    if season.book.weekly:
        _choose_weeks(season, season.joined_on, season.ends_on, ends_on=season.ends_on)
    else:
        _choose_dates(season, season.starts_on, season.ends_on)
    season.open_ended = open_ended
    _save_with_weeks(season)


def place_season(season: Season, starts_on: date, ends_on: date | None) -> None:
    """Save the season on its dates: its round's if it feeds finals, or else its own."""
    if weekly := season.book.weekly:
        if not (season.region_id and Round.objects.filter(starts_on=starts_on).exists()):
            _refuse_unless_monday(starts_on)
        _choose_weeks(season, starts_on, season_end(starts_on, weekly), ends_on=ends_on)
    else:
        _choose_dates(season, starts_on, ends_on)
    _save_with_weeks(season)


def _save_with_weeks(season: Season) -> None:
    refuse_if_overlapping(season)
    season.save()
    lay_out_weeks([season])


def _choose_weeks(season: Season, starts_on: date, own_end: date, *, ends_on: date | None) -> None:
    """It runs to `own_end` unless it joins a round. `ends_on` is the end that was asked for."""
    season.starts_on, season.ends_on = starts_on, own_end
    if season.region_id:
        holding = Round.objects.filter(starts_on__lte=starts_on, ends_on__gte=starts_on).first()
        season.round = holding or place_round(
            new_round(months(starts_on, own_end), implicit=True), starts_on, own_end
        )
        season.starts_on, season.ends_on = season.round.starts_on, season.round.ends_on
    if ends_on and ends_on != season.ends_on:
        detail = f"This season has to end on {day(season.ends_on)}. Leave the end out."
        raise Refused(Problem("fixed_length", detail, "ends_on"))
    season.first_week = week_number(starts_on, season.starts_on, season.ends_on)


def _choose_dates(season: Season, starts_on: date, ends_on: date | None) -> None:
    """With no end given, a season runs for its year, or until the league's next one starts."""
    _refuse_odd_year(starts_on, "starts_on")
    others = season.league.seasons.exclude(pk=season.pk)
    by_calendar_year = Feature.CALENDAR_YEAR in season.book.features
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
        if not not_withdrawn(running.games.filter(played_on__gte=starts_on)).exists():
            running.ends_on, running.revision = starts_on - DAY, running.revision + 1
            running.save()


def new_round(name: str, *, implicit: bool = False) -> Round:
    return Round(name=name, implicit=implicit, **Company.current().terms)


def round_end(starts_on: date, ends_on: date | None, weekly: WeeklySeason) -> date:
    """With no end given, a round starts on a Monday and has its calendar's number of weeks."""
    if ends_on is None:
        _refuse_unless_monday(starts_on, "To start on another day, give the last day too.")
        return season_end(starts_on, weekly)
    _refuse_odd_year(starts_on, "starts_on")
    if not starts_on < ends_on < starts_on + LONGEST_SEASON:
        detail = "The last day must come after the first, and within 53 weeks of it."
        raise Refused(Problem("invalid", detail, "ends_on"))
    return ends_on


def place_round(round_: Round, starts_on: date, ends_on: date) -> Round:
    others = Round.objects.exclude(pk=round_.pk)
    if clash := others.filter(starts_on__lte=ends_on, ends_on__gte=starts_on).first():
        detail = (
            f"That would overlap the round “{clash}”, which runs from {day(clash.starts_on)} to "
            f"{day(clash.ends_on)}. Choose other dates."
        )
        raise Refused(Problem("rounds_overlap", detail, "starts_on", conflict=True))
    save_fields(round_, {"starts_on": starts_on, "ends_on": ends_on})
    return round_


def is_default_round_name(name: str, round_: Round) -> bool:
    """Rounds that release 0.1 named keep that name, which gave their first day."""
    starts_on = round_.starts_on
    return name in (months(starts_on, round_.ends_on), f"Season from {day(starts_on)}")


def leave_round(season: Season) -> None:
    left = season.round_id
    season.round = None
    season.save(update_fields=["round"])
    with suppress(ProtectedError):  # It stays if finals have been planned for it.
        Round.objects.filter(pk=left or "", implicit=True, seasons=None).delete()


def lay_out_weeks(seasons: Sequence[Season]) -> None:
    for start in range(0, len(seasons), SEASONS_AT_A_TIME):
        batch = seasons[start : start + SEASONS_AT_A_TIME]
        Week.objects.bulk_create(week for season in batch for week in weeks_of(season))


def weeks_of(season: Season) -> Iterator[Week]:
    """The weeks that a season would have if it were made now."""
    now, weekly = timezone.now(), season.book.weekly
    for plan in plan_weeks(season.starts_on, season.ends_on, weekly, season.zone) if weekly else ():
        week = Week(season=season, backdated=plan.deadline <= now, **asdict(plan))
        week.note = why_not_owed(week)
        if week.backdated or week.note:
            week.outcome, week.settled_at = Week.Outcome.REST, now
        yield week


def _refuse_odd_year(when: date, attr: str) -> None:
    if when.year not in YEARS:
        detail = f"{when.year} cannot be the right year. Check the date."
        raise Refused(Problem("invalid", detail, attr))


def _refuse_unless_monday(starts_on: date, cure: str = "") -> None:
    _refuse_odd_year(starts_on, "starts_on")
    if starts_on.weekday():
        detail = f"A season starts on a Monday. That week's is {day(monday_of(starts_on))}."
        raise Refused(Problem("not_monday", f"{detail} {cure}".strip(), "starts_on"))


def refuse_if_overlapping(season: Season) -> None:
    others = season.league.seasons.exclude(pk=season.pk)
    clash = others.filter(starts_on__lte=season.ends_on, ends_on__gte=season.starts_on).first()
    if clash:
        detail = (
            f"{season.league} already has a season from {day(clash.starts_on)} to "
            f"{day(clash.ends_on)}. Choose a date outside it."
        )
        raise Refused(Problem("seasons_overlap", detail, "starts_on", conflict=True))


def not_withdrawn(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.exclude(status=GameStatus.WITHDRAWN)


def refuse_if_played(seasons: QuerySet[Season]) -> None:
    if games := not_withdrawn(Game.objects.filter(season__in=seasons)).count():
        detail = f"It has {counted(games, 'game')}, so it can no longer be moved or deleted."
        raise Refused(Problem("has_games", detail, conflict=True))
    if seasons.filter(seats_awarded=True).exists():
        detail = "Seats have been awarded from it, so it can no longer be moved or deleted."
        raise Refused(Problem(SEATS_AWARDED, detail, conflict=True))
