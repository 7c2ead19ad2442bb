"""A club's members and its current rule book."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.db.models.functions import Lower

from leagues.clubs.models import Member
from leagues.models import League, RosterEntry
from leagues.queries.seasons import current_season
from leagues.sheets.names import name_key
from scoring.books import Book
from scoring.casa import CasaParameters
from scoring.scheme import Feature

CLUB_FEATURES = frozenset({Feature.NIGHTS, Feature.MOVES, Feature.HONOURS})


def current_book(league: League) -> Book:
    season = current_season(league)
    return season.book if season else league.book


def honours_parameters(book: Book) -> CasaParameters:
    """For a book that has `Feature.HONOURS`."""
    if book.honours is None:
        raise TypeError(f"{book.scheme.title} has no honours.")
    return book.honours


def entries(league: League) -> QuerySet[RosterEntry]:
    return league.roster.select_related("player").order_by(Lower("player__name"), "player")


def members(league: League) -> QuerySet[RosterEntry]:
    """Everyone on the roster but guests and those who have left."""
    return entries(league).filter(active=True, guest=False)


def ways_in(league: League) -> list[Member]:
    """One for each member, unsaved for those who have neither link nor account."""
    stored = {each.entry_id: each for each in Member.objects.acting().filter(entry__league=league)}
    return [stored.get(each.pk) or Member(entry=each) for each in members(league)]


def by_name(roster: Iterable[RosterEntry]) -> list[RosterEntry]:
    return sorted(roster, key=lambda each: (name_key(each.player.name), each.player_id))
