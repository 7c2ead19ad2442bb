"""Who may do what to a league. Pages and the API both ask here."""

from enum import IntEnum

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from leagues.models import League, Membership, Player
from leagues.models.leagues import LeagueQuerySet
from pubpoker.accounts.models import User

Reader = User | AnonymousUser


class Power(IntEnum):
    """Each includes those before it."""

    NONE = 0
    READ = 1
    ORGANISE = 2
    """Enter results and keep the roster."""
    GOVERN = 3
    """Set the rules and seasons, choose the organisers, and override."""
    HEAD_OFFICE = 4

    @property
    def organises(self) -> bool:
        return self >= Power.ORGANISE

    @property
    def governs(self) -> bool:
        return self >= Power.GOVERN


def is_head_office(reader: Reader) -> bool:
    return isinstance(reader, User) and reader.is_head_office


def power_over(league: League, reader: Reader) -> Power:
    if is_head_office(reader):
        return Power.HEAD_OFFICE
    if organised_by(reader).filter(pk=league.pk).exists():
        return Power.ORGANISE if league.feeds_finals else Power.GOVERN
    return Power.NONE if league.visibility == League.Visibility.MEMBERS else Power.READ


def require(needed: Power, league: League, reader: Reader) -> Power:
    """The reader's power, if it is enough. A league that they may not read does not exist."""
    power = power_over(league, reader)
    if power == Power.NONE:
        raise Http404
    if power < needed:
        if needed == Power.HEAD_OFFICE or (needed == Power.GOVERN and league.feeds_finals):
            raise PermissionDenied("Only head office can do that.")
        raise PermissionDenied("Only this league's organisers can do that.")
    return power


def organised_by(reader: Reader) -> LeagueQuerySet:
    if not isinstance(reader, User):
        return League.objects.none()
    return League.objects.filter(
        memberships__user=reader, memberships__role=Membership.Role.ORGANISER
    )


def listed_for(reader: Reader) -> LeagueQuerySet:
    """The leagues that may appear in this reader's lists and searches."""
    return _with_own(Q(visibility=League.Visibility.PUBLIC), reader)


def open_to(reader: Reader) -> LeagueQuerySet:
    """The leagues that this reader may open, given the link."""
    return _with_own(~Q(visibility=League.Visibility.MEMBERS), reader)


def players_open_to(reader: Reader) -> QuerySet[Player]:
    return Player.objects.filter(roster_entries__league__in=open_to(reader)).distinct()


def owns_details(player: Player, reader: Reader) -> bool:
    """A player's name and private details belong to their home league and to head office."""
    return is_head_office(reader) or organised_by(reader).filter(pk=player.home_league_id).exists()


def _with_own(others: Q, reader: Reader) -> LeagueQuerySet:
    if is_head_office(reader):
        return League.objects.all()
    if isinstance(reader, User):
        others |= Q(pk__in=reader.memberships.values("league"))
    return League.objects.filter(others)
