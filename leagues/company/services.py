"""Changing the company's settings, for its leagues and for the rounds that have yet to begin."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import asdict
from typing import Any

from babel.numbers import is_currency
from django.db import transaction

from leagues.company.queries import reach_of
from leagues.company.rules import changed_calendar, changed_qualifying, out_of_reach, within_reach
from leagues.models import Company, League, Round, Season
from leagues.models.company import COMPANY_SCHEMES
from leagues.queries.terms import book_under
from leagues.services.calendar import take_terms
from leagues.services.league_admin import check_time_zone
from leagues.services.locking import lock, lock_calendar, raise_revisions
from leagues.services.refitting import refit_weeks
from leagues.setup.services import set_parameters
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused, refusals_about, refuse_if
from scoring.books import Book, check_book

COMPANY_CHANGED = Action("company.changed", "changed the company's {fields}")

_SEASON_TERMS = ["rules", "parameters", "qualifying", "qualifying_places", "time_zone"]


@transaction.atomic
def change_company(*, actor: User, **changes: Any) -> Company:
    """Takes what `propose` does. A round that has begun keeps the terms that it has."""
    lock_calendar()  # Or a round being opened could miss the change.
    was = Company.current()
    company = propose(was, **changes)
    if changed := list(_changed_settings(was, company)):
        company.save()
        _update_leagues(company, was)
        for round_ in reach_of(company).waiting:
            _update_round(round_, company)
        COMPANY_CHANGED.record(actor, fields=listed(changed))
    return company


def follow_company(league: League, *, actor: User) -> League:
    """Give up the league's own scoring and calendar."""
    if not league.feeds_finals:
        raise Refused(Problem("invalid", "This league does not play in the company's rounds."))
    return set_parameters(league, {}, actor=actor, rules=Company.current().rules)


def propose(
    was: Company,
    *,
    currency: str = "",
    time_zone: str = "",
    rules: str = "",
    parameters: Mapping[str, Any] | None = None,
    calendar: Mapping[str, Any] | None = None,
    qualifying: Mapping[str, Any] | None = None,
) -> Company:
    """The company as it would be, unsaved. `parameters` come whole, the other groups in part."""
    company = copy(was)
    company.rules, company.time_zone = rules or was.rules, time_zone or was.time_zone
    check_time_zone(company.time_zone)
    company.currency = currency or (parameters or {}).get("currency") or was.currency
    if not (isinstance(company.currency, str) and is_currency(company.currency)):
        raise Refused(Problem("invalid", "Give a code such as GBP, USD or EUR.", "currency"))

    weekly = changed_calendar(was.weekly, calendar or {})
    rule = changed_qualifying(was.qualifying_rule, qualifying or {})
    refuse_if(out_of_reach(weekly, rule, weekly.weeks))
    company.calendar, company.qualifying = asdict(weekly), rule.stored()

    if parameters is None:  # One book's numbers mean nothing in another.
        kept = was.parameters if company.rules == was.rules else {}
        parameters = {key: value for key, value in kept.items() if key != "currency"}
    company.parameters = _scoring(company, parameters).with_calendar(None).stored_parameters()
    return company


def _scoring(company: Company, parameters: Mapping[str, Any]) -> Book:
    """A league's `parameters` can be sent as they are, if they agree with the other settings."""
    scheme = next((each for each in COMPANY_SCHEMES if each.key == company.rules), None)
    if scheme is None:
        keys = listed([each.key for each in COMPANY_SCHEMES], "or")
        raise Refused(Problem("invalid", f"A company's rules are {keys}.", "rules"))
    shared: dict[str, Any] = {"weekly": company.calendar}
    if hasattr(scheme.defaults, "currency"):
        shared["currency"] = company.currency
    for key, name in (("weekly", "calendar"), ("currency", "currency")):
        if key in shared and parameters.get(key, shared[key]) != shared[key]:
            detail = f"“{key}” differs from the company's {name}. Set it there, and leave it out."
            raise Refused(Problem("invalid", detail, "parameters"))
    with refusals_about("parameters"):
        return check_book(scheme.key, {**parameters, **shared})


def _changed_settings(was: Company, now: Company) -> Iterator[str]:
    differs = {
        "scoring": was.book.with_calendar(None) != now.book.with_calendar(None),
        "calendar": was.weekly != now.weekly,
        "rule for who qualifies": was.qualifying_rule != now.qualifying_rule,
        "currency": was.currency != now.currency,
        "time zone": was.time_zone != now.time_zone,
    }
    return (name for name, has_changed in differs.items() if has_changed)


def _update_leagues(company: Company, was: Company) -> None:
    pubs = League.objects.feeding_finals()
    lock(pubs.only("pk"))
    pubs.filter(time_zone=was.time_zone).update(time_zone=company.time_zone)
    following = pubs.filter(departures=[])
    following.update(rules=company.rules, parameters=company.book.stored_parameters())
    for league in pubs.exclude(departures=[]):
        book = book_under(company, league)
        pubs.filter(pk=league.pk).update(rules=book.scheme.key, parameters=book.stored_parameters())


def _update_round(round_: Round, company: Company) -> None:
    """It keeps its dates."""
    round_.rules, round_.parameters = company.rules, company.parameters
    games = round_.length_in_weeks * company.weekly.games_a_week
    round_.calendar = asdict(within_reach(company.weekly, round_.weekly, games))
    rule = within_reach(company.qualifying_rule, round_.qualifying_rule, games)
    round_.qualifying = rule.stored()
    round_.save()
    seasons = lock(round_.seasons.filter(league__feeds_finals=True).select_related("league"))
    with_new_weeks = []
    for season in seasons:
        was = copy(season)
        take_terms(season, round_)
        season.time_zone = season.league.time_zone
        if (season.book.weekly, season.time_zone) != (was.book.weekly, was.time_zone):
            with_new_weeks.append((was, season))
    Season.objects.bulk_update(seasons, _SEASON_TERMS, batch_size=100)
    refit_weeks(with_new_weeks)
    raise_revisions(round_.seasons.all())
