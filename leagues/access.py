"""Who may do what to a league. Pages and the API both ask here."""

from collections.abc import Callable, Iterable
from datetime import date
from enum import IntEnum, auto

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from rest_framework.request import Request

from leagues import signals
from leagues.links import LinkKind, has_valid_link, opened_by
from leagues.models import League, Membership, Player, Region, Season, StandIn, Venue
from leagues.models.leagues import LeagueQuerySet
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import day
from pubpoker.shared.prepared import Given, Prepared
from pubpoker.shared.problems import Problem
from scoring.scheme import Feature

Reader = User | AnonymousUser

ORGANISERS_ONLY = "Only this league's organisers can do that."
OFFICE_ONLY = "Only head office and regional managers can do that."

_ROLES = Prepared(
    Membership.objects.filter(league=Given("league"), user=Given("user")).values_list(
        "role", flat=True
    )
)


class Power(IntEnum):
    """What someone may do in a league, a club or a final. Each includes those before it.

    The three between `READ` and `RUN_NIGHT` exist only in a club, where `Actor.has` decides them.
    """

    NONE = 0
    READ = auto()
    READ_PRIVATE = auto()
    """See who is coming and who owes what."""
    TAKE_PART = auto()
    """Reply to fixtures, vote and add costs."""
    LEAD = auto()
    """Move matches and call elections, as a sitting member of the club's organisation."""
    RUN_NIGHT = auto()
    """Run a game live or enter a new result. A stand-in has this, for one date."""
    ORGANISE = auto()
    """Enter results and keep the roster, or manage a final."""
    GOVERN = auto()
    """Set the rules and seasons, choose the organisers, and override."""
    HEAD_OFFICE = auto()

    @property
    def organises(self) -> bool:
        return self >= Power.ORGANISE

    @property
    def governs(self) -> bool:
        return self >= Power.GOVERN


def is_head_office(reader: Reader) -> bool:
    return isinstance(reader, User) and reader.is_head_office


def standing_in(reader: Reader) -> StandIn | None:
    """A request is made as a stand-in only on a page that `admits_stand_in`."""
    return reader.stand_in if isinstance(reader, User) and reader.is_stand_in else None


def other_night_problems(actor: Reader, dates: Iterable[date | None]) -> list[Problem]:
    stand_in = standing_in(actor)
    if stand_in is None or set(dates) <= {stand_in.night, None}:
        return []
    detail = f"Your link is for {day(stand_in.night)} only. Ask the host about any other night."
    return [Problem("other_night", detail, "played_on")]


def power_over(league: League, reader: Reader) -> Power:
    if is_head_office(reader):
        return Power.HEAD_OFFICE
    if (stand_in := standing_in(reader)) and stand_in.league_id == league.pk:
        return Power.RUN_NIGHT
    roles = _ROLES.all(league=league.pk, user=reader.pk) if isinstance(reader, User) else []
    if Membership.Role.ORGANISER in roles:
        return Power.ORGANISE if league.feeds_finals else Power.GOVERN
    if roles or league.visibility != League.Visibility.MEMBERS or has_valid_link(league, reader):
        return Power.READ
    if league.feeds_finals and league.venue and oversees(league.venue, reader):
        return Power.READ
    return Power.NONE


def regions_of(reader: Reader) -> QuerySet[Region]:
    """Those whose board, figures and pubs the reader has: all for head office, or a manager's."""
    if is_head_office(reader):
        return Region.objects.all()
    if not isinstance(reader, User):
        return Region.objects.none()
    [managed] = signals.managed_regions.collect(user=reader)
    return Region.objects.filter(pk__in=managed)


def has_office(reader: Reader) -> bool:
    """Head office, or the manager of a region."""
    return isinstance(reader, User) and (reader.is_head_office or regions_of(reader).exists())


def require_office(reader: Reader) -> None:
    if not has_office(reader):
        raise PermissionDenied(OFFICE_ONLY)


def oversees(venue: Venue, reader: Reader) -> bool:
    """Its region's managers read its leagues, chase its results and keep its private contact."""
    return is_head_office(reader) or regions_of(reader).filter(pk=venue.region_id).exists()


def require_oversees(venue: Venue, reader: Reader) -> None:
    if not oversees(venue, reader):
        raise PermissionDenied("Only head office and this region's managers can do that.")


def overseen_by(reader: Reader) -> LeagueQuerySet:
    """The leagues on the reader's board. A club that only meets at a pub is not its manager's."""
    if is_head_office(reader):
        return League.objects.all()
    return League.objects.feeding_finals().filter(venue__region__in=regions_of(reader))


def may_see_money(league: League, reader: Reader) -> bool:
    """Unless it is public, members and the office may. The secret link is not enough."""
    if league.money_visibility == League.MoneyVisibility.PUBLIC:
        return True
    is_member = isinstance(reader, User) and reader.memberships.filter(league=league).exists()
    return is_member or overseen_by(reader).filter(pk=league.pk).exists()


def shows_money(season: Season, request: HttpRequest | Request) -> bool:
    """The season has money, and the reader may see it. It asks once a request for each league."""
    if Feature.MONEY not in season.book.features:
        return False
    known: dict[str, bool] = vars(request).setdefault("_may_see_money", {})
    if season.league_id not in known:
        known[season.league_id] = may_see_money(season.league, request.user)
    return known[season.league_id]


def shows_sums(season: Season, request: HttpRequest | Request) -> bool:
    """The terms behind a score are withheld where they would give away hidden money."""
    is_telling = Feature.MONEY in season.book.features and season.book.sums_reveal_money
    return not is_telling or shows_money(season, request)


def shows_money_to_all(season: Season) -> bool:
    """For what may reach anyone: the embedded table, a link's preview, and mail."""
    return Feature.MONEY in season.book.features and may_see_money(season.league, AnonymousUser())


def require(needed: Power, league: League, reader: Reader) -> Power:
    """The reader's power, if it is enough. A league that they may not read does not exist."""
    power = power_over(league, reader)
    if power == Power.NONE:
        raise Http404
    if power < needed:
        if needed == Power.HEAD_OFFICE or (needed == Power.GOVERN and league.feeds_finals):
            raise PermissionDenied("Only head office can do that.")
        raise PermissionDenied(ORGANISERS_ONLY)
    return power


def runs_venue(venue: Venue, reader: Reader) -> bool:
    return is_head_office(reader) or organised_by(reader).filter(venue=venue).exists()


def require_runs_venue(venue: Venue, reader: Reader) -> None:
    if not runs_venue(venue, reader):
        raise PermissionDenied("Only this pub's organisers can do that.")


def require_may_override(power: Power) -> None:
    if not power.governs:
        raise PermissionDenied("You cannot override this league's rules.")


def organised_by(reader: Reader) -> LeagueQuerySet:
    if not isinstance(reader, User):
        return League.objects.none()
    return League.objects.filter(
        memberships__user=reader, memberships__role=Membership.Role.ORGANISER
    )


def run_by(reader: Reader) -> LeagueQuerySet:
    """The leagues over which the reader has at least `Power.ORGANISE`."""
    return League.objects.all() if is_head_office(reader) else organised_by(reader)


def listed_for(reader: Reader) -> LeagueQuerySet:
    """The leagues that may appear in this reader's lists and searches."""
    return _with_own(Q(visibility=League.Visibility.PUBLIC), reader)


def open_to(reader: Reader) -> LeagueQuerySet:
    """The leagues that this reader may open, given the link."""
    return _with_own(~Q(visibility=League.Visibility.MEMBERS), reader)


def players_open_to(reader: Reader) -> QuerySet[Player]:
    return Player.objects.filter(Exists(open_to(reader).filter(roster__player=OuterRef("pk"))))


def found_by_search(reader: Reader) -> Q:
    """Filters roster entries. Those who hide are found only by whoever runs that league."""
    return Q(player__searchable=True) | Q(league__in=run_by(reader))


def may_rename(player: Player, reader: Reader) -> bool:
    """Of those who own a player's details. A home league's say ends with their claim."""
    return not player.account_id or is_player(player, reader) or is_head_office(reader)


def needs_agreement(league: League, player: Player, reader: Reader) -> bool:
    """Whether the reader must ask before putting this player on the league's roster."""
    return not (
        league.feeds_finals
        or owns_details(player, reader)
        or league.roster.filter(player=player).exists()
    )


def owns_details(player: Player, reader: Reader) -> bool:
    return details_check(reader)(player)


def details_check(reader: Reader) -> Callable[[Player], bool]:
    """A player's name and private details belong to them, their home league and head office.

    The function that this returns makes no query, so it suits a list.
    """
    if is_head_office(reader):
        return lambda player: True
    homes = set(organised_by(reader).values_list("pk", flat=True))
    return lambda player: is_player(player, reader) or player.home_league_id in homes


def is_player(player: Player, reader: Reader) -> bool:
    return isinstance(reader, User) and player.account_id == reader.pk


def players_in_care_of(reader: User) -> QuerySet[Player]:
    """Whose data the reader may download or erase. A home league's say ends with their claim."""
    players = Player.objects.filter(merged_into=None, erased_on=None)
    if reader.is_head_office:
        return players
    return players.filter(Q(account=reader) | Q(account=None, home_league__in=organised_by(reader)))


def has_care_of(player_id: str, reader: User) -> bool:
    return players_in_care_of(reader).filter(pk=player_id).exists()


def _with_own(others: Q, reader: Reader) -> LeagueQuerySet:
    if is_head_office(reader):
        return League.objects.all()
    if isinstance(reader, User):
        others |= Q(pk__in=reader.memberships.values("league"))
        their_pubs = Venue.objects.filter(region__in=regions_of(reader))
        others |= Q(feeds_finals=True, venue__in=their_pubs)
    linked = [pk for kind in LinkKind for pk in opened_by(reader, kind)]
    opened = League.objects.filter(pk__in=linked).only("secret")
    others |= Q(pk__in=[league.pk for league in opened if has_valid_link(league, reader)])
    return League.objects.filter(others)
