"""A club's settings, and the lock that every write to a club takes."""

from typing import Any

from django.db import transaction

from leagues.access import Power
from leagues.clubs.access import Actor
from leagues.clubs.models import Club
from leagues.clubs.queries.clubs import CLUB_FEATURES, current_book
from leagues.clubs.rules.fixtures import check_country
from leagues.models import League
from leagues.services.locking import lock_one, raise_revisions
from leagues.services.persistence import save_fields
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.books import Book
from scoring.scheme import Feature

CLUB_CHANGED = Action("club.changed", "changed the club settings of {league}: {fields}")

NOT_IN_BOOK = Problem("not_in_book", "This league's rule book has no such thing.", conflict=True)


def lock_club(league: League) -> Club:
    """Locks the league and its seasons, whose pages show the club. The first write shows it."""
    lock_one(League.objects.all(), league.pk)
    raise_revisions(league.seasons.all())
    club = Club.of(league)
    if club._state.adding:
        club.shown = True
        club.save()
    return club


def require_feature(book: Book, *features: Feature) -> None:
    if book.features.isdisjoint(features):
        raise Refused(NOT_IN_BOOK)


@transaction.atomic
def change_club(*, actor: Actor, **fields: Any) -> Club:
    actor.require(Power.GOVERN)
    require_feature(current_book(actor.league), *CLUB_FEATURES)
    was_new = Club.of(actor.league)._state.adding
    club = lock_club(actor.league)
    if "country" in fields:
        fields["country"] = fields["country"].upper()
        refuse_if(check_country(fields["country"]))
    if changed := save_fields(club, fields) or ("first set" if was_new else ""):
        CLUB_CHANGED.record(actor.user, league=actor.league, fields=changed)
    return club
