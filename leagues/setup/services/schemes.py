"""Changing a league's scoring parameters, and rescoring its seasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

from django.db import transaction
from django.utils import timezone

from leagues import signals
from leagues.models import League, Season
from leagues.queries.parameters import differences, numbers_of
from leagues.rules.games import GameStatus
from leagues.rules.overrides import RULES_FIXED
from leagues.services import league_admin
from leagues.services.locking import lock, lock_calendar, lock_one, lock_season, raise_revisions
from leagues.services.movements import Movement, movements
from leagues.services.season_writer import SeasonWriter
from leagues.services.standings import rescore
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if
from scoring.books import Book, open_book

RULES_CHANGED = Action("rules.changed", "changed the rules of {league}: {fields}")
SEASON_RESCORED = Action("season.rescored", "rescored {season} under the new rules of {league}")


@dataclass(frozen=True)
class Rescoring:
    """What a season would become under its league's numbers."""

    season: Season
    book: Book
    movements: list[Movement]
    needs_override: bool


@transaction.atomic
def set_parameters(
    league: League, parameters: Mapping[str, Any], *, actor: User, **settings: Any
) -> League:
    """They hold from the next season, and at once in any that has no games and has not ended.

    A number left out is the book's own. Other `settings` change in the same step.
    """
    lock_calendar()  # Or a season being made could miss the change.
    league = league_admin.change_league(league, actor=actor, **settings)
    was, book = league.book, league_admin.checked_book(league, parameters)
    if changed := differences(was, book):
        refuse_if(chain(*signals.rule_change_checks.collect(league=league)))
    _take_book(league, book)
    for season in lock(league.seasons.all()):
        if not season.has_ended and is_behind(season) and not _has_games(season):
            _take_rules(season)
    if changed:
        raise_revisions(league.seasons.all())
        RULES_CHANGED.record(actor, league=league, fields=", ".join(each.title for each in changed))
    return league


def set_from_next_season(league: League, numbers: Mapping[str, Any], agreed_on: date) -> None:
    """Change some numbers in the seasons that start later. Lock the calendar and league first."""
    _take_book(league, league_admin.checked_book(league, {**league.parameters, **numbers}))
    for season in lock(league.seasons.all()):
        if season.starts_on > agreed_on and is_behind(season) and not _has_games(season):
            _take_rules(season)


def is_behind(season: Season) -> bool:
    """Its league has changed numbers that the season could take up."""
    same_book = season.rules == season.league.rules
    return same_book and bool(differences(season.book, _book_to_come(season)))


def preview_rescoring(season: Season) -> Rescoring:
    writer, book = SeasonWriter(season), _book_to_come(season)
    results = [game.result for game in writer.published()]
    before, after = season.book.score_season(results), book.score_season(results)
    needs_override = is_behind(season) and _has_games(season)
    return Rescoring(season, book, movements(before, after, writer.facts.roster), needs_override)


@transaction.atomic
def rescore_season(
    season: Season, *, actor: User, override: Override = NO_OVERRIDE, revision: int | None = None
) -> Season:
    """Give a season its league's numbers. `revision` is the one whose effect was shown."""
    lock_one(League.objects.all(), season.league_id)
    season = lock_season(season.pk)
    if not differences(season.book, _book_to_come(season)):
        return season
    if revision not in (None, season.revision):
        detail = "The season or the rules have just changed. Look at the effect again."
        raise Refused(Problem("stale_version", detail, conflict=True))
    overridden = [RULES_FIXED] if _has_games(season) else []
    if overridden:
        if RULES_FIXED not in override:
            detail = "A season with games keeps its rules, unless that is overridden with a reason."
            raise Refused(Problem(RULES_FIXED, detail, conflict=True))
        season.rescored_at = timezone.now()
    _take_rules(season)
    rescore(season)
    SEASON_RESCORED.record(
        actor, league=season.league, season=season, overridden=overridden, reason=override.reason
    )
    return season


def _book_to_come(season: Season) -> Book:
    """The league's numbers, but for the season's calendar and what is set on seasons alone."""
    if season.rules != season.league.rules:
        detail = "This season was played under another rule book, so it cannot be rescored."
        raise Refused(Problem("other_book", detail, conflict=True))
    numbers = numbers_of(season.league.book)
    numbers.pop("weekly", None)
    return open_book(season.rules, season.parameters | numbers)


def _take_book(league: League, book: Book) -> None:
    league.parameters, league.book = book.stored_parameters(), book
    league.save(update_fields=["parameters"])


def _take_rules(season: Season) -> None:
    season.book = _book_to_come(season)
    season.parameters = season.book.stored_parameters()
    season.save(update_fields=["parameters", "rescored_at"])


def _has_games(season: Season) -> bool:
    return season.games.exclude(status=GameStatus.WITHDRAWN).exists()
