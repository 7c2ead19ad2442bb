"""Locks, always in this order: the calendar, a league, seasons by id.

SQLite ignores them, having already taken its one write lock at BEGIN.
"""

from collections.abc import Iterable
from typing import TypeVar

from django.db import connection
from django.db.models import F, Model, QuerySet

from leagues.models import Season, Week
from pubpoker.shared.prepared import by_key
from pubpoker.shared.problems import Problem, Refused

M = TypeVar("M", bound=Model)

_CALENDAR_LOCK = 0x706F6B72
GONE = Problem("gone", "Someone has just moved or deleted this. Reload the page.", conflict=True)


def lock_calendar() -> None:
    """Rounds must not overlap, and a round that does not exist yet has no row to lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CALENDAR_LOCK])


def locking(rows: QuerySet[M]) -> QuerySet[M]:
    return rows.select_for_update(of=["self"], no_key=True)


_SEASONS = locking(Season.objects.select_related("league"))


def lock(rows: QuerySet[M]) -> list[M]:
    return list(locking(rows).order_by("pk"))


def read_again(rows: QuerySet[M], pk: object) -> M:
    """The row as it is now that the lock is held."""
    if (row := by_key(rows, pk)) is None:
        raise Refused(GONE)
    return row


def lock_one(rows: QuerySet[M], pk: object) -> M:
    return read_again(locking(rows), pk)


def lock_season(season_id: str) -> Season:
    return read_again(_SEASONS, season_id)


def lock_seasons(season_ids: Iterable[str]) -> None:
    """Also for a transaction of several services, whose first would take a later lock."""
    lock(Season.objects.filter(pk__in=set(season_ids)).only("pk"))


def lock_weeks(weeks: Iterable[Week]) -> list[Week]:
    """Weeks are guarded by their seasons' locks."""
    weeks = list(weeks)
    lock_seasons(week.season_id for week in weeks)
    fresh = Week.objects.filter(pk__in=[week.pk for week in weeks])
    fresh = fresh.select_related("season__league__venue__region")
    if len(fresh) < len(set(weeks)):
        raise Refused(GONE)
    return list(fresh)


def raise_revision(season: Season) -> None:
    """Invalidate the cached public pages of a locked season."""
    Season.objects.filter(pk=season.pk).update(revision=F("revision") + 1)


def raise_revisions(seasons: QuerySet[Season]) -> None:
    """The same for seasons that are not locked yet."""
    locked = lock(Season.objects.filter(pk__in=seasons.values("pk")).only("pk"))
    Season.objects.filter(pk__in=[each.pk for each in locked]).update(revision=F("revision") + 1)
