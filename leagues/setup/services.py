"""Starting and deleting a league, choosing who may read it, and changing how it scores."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from leagues import access, signals
from leagues.models import Game, League, Membership, Player, Season
from leagues.models.leagues import new_secret
from leagues.queries.parameters import differences, numbers_of
from leagues.queries.terms import book_under
from leagues.rules.games import RULES_FIXED, GameStatus
from leagues.rules.weeks import monday_of
from leagues.services import calendar, league_admin
from leagues.services.locking import lock, lock_calendar, lock_one, lock_season, raise_revisions
from leagues.services.movements import Movement, movements
from leagues.services.organisers import INVITATIONS, NEW_LEAGUES
from leagues.services.persistence import delete_unless_used, depended_on
from leagues.services.season_writer import SeasonWriter
from leagues.services.standings import rescore
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for, send_invitation
from pubpoker.audit.services import Action
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if
from scoring.books import Book, open_book
from scoring.custom.checks import FORMULA_FAILED
from scoring.scheme import Feature, Submission

MEMBER_ADDED = Action("member.added", "made {user} a member of {league}")
MEMBER_REMOVED = Action("member.removed", "removed {user} as a member of {league}")
LINK_MADE = Action("secret_link.made", "made a secret link to {league}")
LINK_REVOKED = Action("secret_link.revoked", "revoked the secret link to {league}")
KEY_REPLACED = Action("calendar.replaced", "gave the calendar of {league} a new address")


RULES_CHANGED = Action("rules.changed", "changed the rules of {league}: {fields}")
SEASON_RESCORED = Action("season.rescored", "rescored {season} under the new rules of {league}")


@transaction.atomic
def add_own_league(*, actor: User, **fields: Any) -> League:
    """A league with no season, and the actor as its organiser."""
    require_may_start_leagues(actor)
    NEW_LEAGUES.check(actor)
    league = league_admin.add_league(actor=actor, **fields)
    league.memberships.create(user=actor, role=Membership.Role.ORGANISER)
    return league


@transaction.atomic
def start_league(*, actor: User, name: str, rules: str, time_zone: str = "") -> League:
    """A members league with a season that holds today, and so is ready for a result."""
    league = add_own_league(
        actor=actor,
        name=name,
        rules=rules,
        time_zone=time_zone,
        visibility=League.Visibility.MEMBERS,
    )
    if access.organised_by(actor).filter(name__iexact=name).exclude(pk=league.pk).exists():
        detail = "You already run a league with this name."
        raise Refused(Problem("name_taken", detail, "name", conflict=True))
    today = league.today
    first_day = monday_of(today) if league.book.weekly else today.replace(month=1, day=1)
    calendar.start_season(league, actor=actor, starts_on=first_day)
    return league


@transaction.atomic
def delete_league(league: League, *, actor: User) -> None:
    """Outside the finals, a league with no games is unused: its seasons and players go with it."""
    lock_calendar()
    league = lock_one(League.objects.all(), league.pk)
    if not league.feeds_finals:
        for season in league.seasons.filter(round=None).order_by("pk"):
            calendar.delete_season(season, actor=actor)
        if not league.seasons.exists():
            league.sanctions.filter(Q(everywhere_from=None) | Q(lifted_at__isnull=False)).delete()
            delete_unless_used(league.roster.all(), "league")
            own_players = Player.objects.filter(home_league=league, roster_entries=None)
            delete_unless_used(own_players, "league")
    league_admin.delete_unused(league, actor=actor)


@transaction.atomic
def add_member(league: League, email: str, *, actor: User) -> tuple[User, bool]:
    """Make an address a member at once, and invite it. Also returns whether it is new."""
    INVITATIONS.check(actor)
    league = lock_one(League.objects.all(), league.pk)
    user = account_for(email)
    membership, added = league.memberships.get_or_create(
        user=user, defaults={"role": Membership.Role.MEMBER}
    )
    if membership.role == Membership.Role.ORGANISER:
        detail = f"{user.email} is an organiser, and so can already read everything."
        raise Refused(Problem("already_organiser", detail, "email", conflict=True))
    if added:
        MEMBER_ADDED.record(actor, league=league, user=user)
        page = league.get_absolute_url()
        send_invitation(user, "member_invitation", actor=actor, league=league.name, page=page)
    return user, added


@transaction.atomic
def remove_member(league: League, user: User, *, actor: User) -> None:
    league = lock_one(League.objects.all(), league.pk)
    removed, _ = league.memberships.filter(user=user, role=Membership.Role.MEMBER).delete()
    if removed:
        MEMBER_REMOVED.record(actor, league=league, user=user)


@transaction.atomic
def make_secret_link(league: League, *, actor: User) -> tuple[League, bool]:
    """A link that is already out there goes on working. Also says whether this one is new."""
    league = lock_one(League.objects.all(), league.pk)
    if league.secret:
        return league, False
    league.secret = new_secret()
    league.save(update_fields=["secret"])
    LINK_MADE.record(actor, league=league)
    return league, True


@transaction.atomic
def revoke_secret_link(league: League, *, actor: User) -> None:
    """Whoever had the link could see the calendar's address, so that is replaced too."""
    linked = League.objects.filter(pk=league.pk).exclude(secret="")
    if linked.update(secret="", calendar_key=new_secret()):
        LINK_REVOKED.record(actor, league=league)


@transaction.atomic
def replace_calendar_key(league: League, *, actor: User) -> League:
    league = lock_one(League.objects.all(), league.pk)
    league.calendar_key = new_secret()
    league.save(update_fields=["calendar_key"])
    KEY_REPLACED.record(actor, league=league)
    return league


@dataclass(frozen=True)
class Rescoring:
    """What a season would become under its league's numbers."""

    season: Season
    book: Book
    movements: list[Movement]
    needs_override: bool

    @property
    def league(self) -> League:
        return self.season.league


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
    _save_book(league, book)
    for season in lock(league.seasons.all()):
        if not season.has_ended and _follows_league(season):
            _adopt_league_rules(season)
    if changed:
        raise_revisions(league.seasons.all())
        RULES_CHANGED.record(actor, league=league, fields=", ".join(each.title for each in changed))
    return league


def set_from_next_season(league: League, numbers: Mapping[str, Any], agreed_on: date) -> None:
    """Change some numbers in the seasons that start later. Lock the calendar and league first."""
    _save_book(league, league_admin.checked_book(league, {**league.parameters, **numbers}))
    for season in lock(league.seasons.all()):
        if season.starts_on > agreed_on and _follows_league(season):
            _adopt_league_rules(season)


def is_behind(season: Season) -> bool:
    """Its league has changed numbers that the season could take up."""
    same_book = season.rules == _league_book(season).scheme.key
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
    refuse_if(check_currency(season))
    overridden = [RULES_FIXED] if _has_games(season) else []
    if overridden:
        if RULES_FIXED not in override:
            detail = "A season with games keeps its rules, unless that is overridden with a reason."
            raise Refused(Problem(RULES_FIXED, detail, conflict=True))
        season.rescored_at = timezone.now()
    _adopt_league_rules(season)
    refuse_if(islice(_unscorable(season), 5))
    rescore(season)
    SEASON_RESCORED.record(
        actor, league=season.league, season=season, overridden=overridden, reason=override.reason
    )
    return season


def check_currency(season: Season) -> Iterator[Problem]:
    """Nothing is converted, so money that has changed hands must keep its currency."""
    was, to_come = season.book.currency, _book_to_come(season).currency
    if was != to_come and _has_money_on_record(season):
        detail = (
            f"This season's money is recorded in {was}, so it cannot become {to_come}. "
            f"The next season can. To rescore this one, first set the currency back to {was}."
        )
        yield Problem("currency_fixed", detail, conflict=True)


def _has_money_on_record(season: Season) -> bool:
    """An ended season's money, any prize that was typed, or anything in a night's kitty."""
    has_money = not season.book.features.isdisjoint({Feature.POT, Feature.MONEY})
    if has_money and season.has_ended and _has_games(season):
        return True
    typed = season.games.filter(placings__prize_pence__gt=0).exists()
    return typed or bool(depended_on(season.nights.all(), besides={Game: None}))


def _follows_league(season: Season) -> bool:
    """It takes up its league's new numbers with no need to be rescored."""
    return is_behind(season) and not _has_games(season) and not any(check_currency(season))


def _unscorable(season: Season) -> Iterator[Problem]:
    """The games on which the season's formula fails."""
    if Feature.FORMULA not in season.book.features:
        return
    writer = SeasonWriter(season)
    for game in writer.published():
        people = (writer.facts.roster.get(each.player or "") for each in game.result.finishes)
        names = [person.name if person else "An unnamed player" for person in people]
        for fault in season.book.check(Submission(game.result, names)):
            if fault.code == FORMULA_FAILED:
                yield Problem(fault.code, f"In {game}, {fault.detail}", conflict=True)


def _book_to_come(season: Season) -> Book:
    """The league's numbers, but for the season's calendar and what is set on seasons alone."""
    book = _league_book(season)
    if season.rules != book.scheme.key:
        detail = "This season was played under another rule book, so it cannot be rescored."
        raise Refused(Problem("other_book", detail, conflict=True))
    numbers = numbers_of(book)
    numbers.pop("weekly", None)
    return open_book(season.rules, season.parameters | numbers)


def _league_book(season: Season) -> Book:
    """A round keeps its terms, so a later change of the company's is none of the league's."""
    league = season.league
    return book_under(season.round, league) if season.round and league.feeds_finals else league.book


def _save_book(league: League, book: Book) -> None:
    league_admin.take_book(league, book)
    league.save(update_fields=["parameters", "departures"])


def _adopt_league_rules(season: Season) -> None:
    season.book = _book_to_come(season)
    season.parameters = season.book.stored_parameters()
    season.save(update_fields=["parameters", "rescored_at"])


def _has_games(season: Season) -> bool:
    return season.games.exclude(status=GameStatus.WITHDRAWN).exists()
