"""Starting and deleting a league that feeds no finals."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from leagues import access
from leagues.models import League, Membership, Player
from leagues.rules.weeks import monday_of
from leagues.services import calendar, league_admin
from leagues.services.daily_limits import NEW_LEAGUES
from leagues.services.locking import lock_calendar, lock_one
from leagues.services.persistence import delete_unless_used
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.accounts.models import User
from pubpoker.shared.problems import Problem, Refused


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
