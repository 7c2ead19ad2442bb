"""Adding, changing, pausing and deleting a league, and checking its scoring parameters."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any, TypeVar
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import Company, League, Region, Venue, Week
from leagues.queries.parameters import numbers_of
from leagues.queries.terms import OWN_CALENDAR, departures, joins_rounds, qualifying_under
from leagues.services.locking import lock_calendar, lock_one, lock_weeks, raise_revisions
from leagues.services.persistence import delete_unless_used, in_use, save_fields
from leagues.services.standings import update_totals_of_seasons
from leagues.services.weeks import cancel_rest, follow_usual_night, mark_rest
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.pictures.services import replace_picture
from pubpoker.shared.problems import Problem, Refused, refusals_about, refuse_if
from scoring.books import SCHEMES, Book, check_book, open_book

Named = TypeVar("Named", Region, Venue, League)
LEAGUE_ADDED = Action("league.added", "added the league {league}")
LEAGUE_CHANGED = Action("league.changed", "changed the settings of {league}: {fields}")
LEAGUE_STATUS_SET = Action("league.status", "marked {league} as {status}")
DELETED = Action("setup.deleted", "deleted the unused {kind} {name}")


NOT_PLAYING = "The league is not playing"
"""The note that tells these rests from an organiser's own."""


@transaction.atomic
def add_league(*, actor: User, name: str, rules: str = "", **fields: Any) -> League:
    """A pub's league that is given no numbers of its own follows the company's scheme."""
    company, given = Company.current(), fields.pop("parameters", None) or {}
    league = League(rules=rules or company.rules, venue=fields.get("venue"))
    if league.rules not in SCHEMES:
        raise Refused(Problem("invalid", "There is no such rule book.", "rules"))
    if joins_rounds(league, company):
        league = new_pub_league(company, venue=league.venue)
        league.rules = rules if given and rules else company.rules
    else:
        league.time_zone = SCHEMES[league.rules].time_zone or company.time_zone
        if not league.book.weekly:
            league.visibility = League.Visibility.MEMBERS
    if given or league.book.currency != company.currency:
        take_book(league, checked_book(league, given))
    zone = fields.pop("time_zone", "") or league.time_zone
    _save_league(league, {"name": name, "time_zone": zone, **_with_own_places(league, fields)})
    LEAGUE_ADDED.record(actor, league=league)
    return league


def new_pub_league(company: Company, **fields: Any) -> League:
    """Unsaved, and following the company in everything."""
    return League(
        feeds_finals=True,
        rules=company.rules,
        parameters=company.book.stored_parameters(),
        time_zone=company.time_zone,
        **fields,
    )


def take_book(league: League, book: Book) -> None:
    """Note its numbers, and where they depart from the company's. The caller saves it."""
    league.rules, league.parameters, league.book = book.scheme.key, book.stored_parameters(), book
    league.departures = departures(book, Company.current().book) if league.feeds_finals else []


@transaction.atomic
def change_league(league: League, *, actor: User, **fields: Any) -> League:
    """Seasons that exist keep the region, rules and qualifying places that they began with.

    A new time zone reaches those that have not ended, unless they have deadlines.
    """
    league = lock_one(League.objects.all(), league.pk)
    status, visibility, zone = league.status, league.visibility, league.time_zone
    night = league.plays_on
    rules, venue_id = league.rules, league.venue_id
    if fields.get("rules", rules) != rules:
        fields.setdefault("parameters", {})  # One book's numbers mean nothing in another.
    if changed := _save_league(league, _with_own_places(league, fields)):
        if "parameters" in fields or (league.rules, league.venue_id) != (rules, venue_id):
            _review_book(league)
        raise_revisions(league.seasons.all())
        if league.time_zone != zone:
            following = [
                each.pk for each in league.seasons.filter(weeks=None) if not each.has_ended
            ]
            league.seasons.filter(pk__in=following).update(time_zone=league.time_zone)
        follow_usual_night(league, was=night)
        if league.visibility != visibility:
            update_totals_of_seasons(league.seasons.all())
        if changed != "status":
            LEAGUE_CHANGED.record(actor, league=league, fields=changed)
        if league.status != status:
            LEAGUE_STATUS_SET.record(actor, league=league, status=league.status)
            if league.status == League.Status.ACTIVE:
                resume_weeks(league, actor=actor)
    return league


@transaction.atomic
def rest_weeks_to_come(league: League, *, actor: User) -> int:
    """Returns how many weeks that changed, which is none for an active league."""
    if lock_one(League.objects.all(), league.pk).status == League.Status.ACTIVE:
        return 0
    to_come = Week.objects.filter(season__league=league, opens_at__gt=timezone.now())
    return mark_rest(to_come, actor=actor, note=NOT_PLAYING)


def paused_weeks(league: League) -> QuerySet[Week]:
    return Week.objects.filter(season__league=league, outcome=Week.Outcome.REST, note=NOT_PLAYING)


def resume_weeks(league: League, *, actor: User) -> None:
    """From this week on. Call with the league locked."""
    for week in lock_weeks(paused_weeks(league)):
        if week.ends_on >= week.season.today:
            cancel_rest(week, actor=actor)


@transaction.atomic
def delete_unused(row: Named, *, actor: User) -> None:
    """Delete a region, venue or league, unless something depends on it."""
    lock_calendar()  # Or a round could be giving the league a season.
    row = lock_one(type(row).objects.all(), row.pk)
    kind = str(row._meta.verbose_name)
    # A sanction that binds every pub is head office's to lift, and must not go with its league.
    if isinstance(row, League) and (
        row.seasons.exists() or row.sanctions.filter(lifted_at=None).exclude(everywhere_from=None)
    ):
        raise in_use(kind)
    if isinstance(row, Venue):
        replace_picture(row, "picture", None)
    delete_unless_used(row, kind)
    DELETED.record(actor, kind=kind, name=row.name)


def check_parameters(league: League, parameters: Mapping[str, Any]) -> Book:
    """The league's book with these numbers. A refusal's `attr` is the key at fault."""
    if league.feeds_finals:
        return _book_in_rounds(league, parameters)
    book = check_book(league.rules, _with_currency(league.rules, parameters))
    refuse_if(
        Problem("invalid", f"“{key}” is set on a season, and not on its league.", key)
        for key in parameters.keys() - numbers_of(book).keys()
        if parameters[key] != getattr(book.scheme.defaults, key)
    )
    return book


def _book_in_rounds(league: League, parameters: Mapping[str, Any]) -> Book:
    """Its calendar is the company's unless it says otherwise, and with no numbers, all of it is."""
    company = Company.current()
    if not parameters and league.rules == company.rules:
        return company.book
    usual, given = asdict(company.weekly), parameters.get("weekly") or {}
    weekly = usual | dict(given) if isinstance(given, Mapping) else given
    book = check_book(league.rules, {**_with_currency(league.rules, parameters), "weekly": weekly})
    detail = "A league that feeds finals plays the company's weeks and games a week."
    refuse_if(
        Problem("invalid", detail, f"weekly.{key}")
        for key, value in weekly.items()
        if key not in OWN_CALENDAR and value != usual.get(key)
    )
    return book


def _with_currency(rules: str, parameters: Mapping[str, Any]) -> Mapping[str, Any]:
    if "currency" in parameters or not hasattr(SCHEMES[rules].defaults, "currency"):
        return parameters
    return {**parameters, "currency": Company.current().currency}


def _with_own_places(league: League, fields: dict[str, Any]) -> dict[str, Any]:
    """None follows the company. Sending back the number that the league showed changes nothing."""
    if "qualifying_places" not in fields:
        return fields
    others = dict(fields)
    given = others.pop("qualifying_places")
    if given is None:
        return others | {"has_own_places": False}
    if given == qualifying_under(Company.current(), league).places:
        return others
    return fields | {"has_own_places": True}


def _review_book(league: League) -> None:
    """After a change of its venue, its rule book or its numbers."""
    league.feeds_finals = joins_rounds(league, Company.current())
    numbers = dict(league.parameters)
    if not (league.feeds_finals or "weekly" in numbers_of(open_book(league.rules))):
        numbers.pop("weekly", None)  # It has left the rounds, whose calendar that was.
    take_book(league, checked_book(league, numbers))
    league.save(update_fields=["feeds_finals", "parameters", "departures"])


def checked_book(league: League, parameters: Mapping[str, Any]) -> Book:
    """`check_parameters` where they are one field of a league, and a refusal names that field."""
    with refusals_about("parameters"):
        return check_parameters(league, parameters)


def check_time_zone(key: str) -> None:
    if key not in _time_zones():
        raise Refused(Problem("invalid", "Give a time zone such as Europe/London.", "time_zone"))


@cache
def _time_zones() -> set[str]:
    """Finding them opens every zone's file."""
    return available_timezones()


def _save_league(league: League, fields: dict[str, Any]) -> str:
    changed = save_fields(league, fields)
    if "time_zone" in fields:
        check_time_zone(league.time_zone)
    return changed
