"""What anyone may know of a championship and its finals."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from finals.models import Award, Championship, Final, Finisher
from finals.queries.trip import trip_of
from finals.rules.book import PUBLIC_WORDS
from finals.rules.trip import Holiday
from leagues.models import Player, Season
from leagues.rules.events import CalendarEvent
from leagues.rules.weeks import DAY
from pubpoker.audit.models import AuditEntry
from pubpoker.shared.prepared import Given, Prepared

_FINALS = Final.objects.select_related("championship", "national")
_REGIONAL = Prepared(_FINALS.filter(round=Given("round"), region=Given("region"))[:1])
_OWN_FINAL = Prepared(_FINALS.filter(season=Given("season"))[:1])


@dataclass(frozen=True)
class StartingStack:
    """Only those at the table have one, so nothing here says why anyone else is not."""

    player: Player
    holiday: Holiday
    balanced_to: int

    @property
    def rounded(self) -> bool:
        won = self.holiday
        return won.chips * self.balanced_to != won.starting_chips * won.national_total


def championships() -> QuerySet[Championship]:
    """The latest first, each with the name of its `champion` once its last final is played."""
    own = Final.objects.filter(championship=OuterRef("pk"), national=None)
    last = own.filter(holidays=None).annotate(winner=_winner()).order_by("-position")
    return Championship.objects.annotate(
        champion=Subquery(last.values("winner")[:1]),
        decided_on=Subquery(last.values("held_on")[:1]),
    ).order_by(F("decided_on").desc(nulls_first=True), "id")


def latest_decided() -> Championship | None:
    return championships().filter(champion__isnull=False).first()  # type: ignore[misc]


def with_qualifiers(finals: QuerySet[Final]) -> QuerySet[Final]:
    """Fills in each one's `qualifiers`, which would otherwise take a query of its own."""
    first_awarded = Count("seats", filter=Q(seats__first_awarded=True))
    return finals.annotate(qualifiers=first_awarded)  # type: ignore[no-redef]


def summaries(finals: QuerySet[Final]) -> QuerySet[Final]:
    """Each with the name of its `winner`."""
    return (
        with_qualifiers(finals.select_related("round", "region", "national"))
        .annotate(winner=_winner())
        .order_by("round__starts_on", "held_on", "position", "name")
    )


def result_of(final: Final) -> list[tuple[Finisher, Award | None]]:
    """Each finisher, winner first, with anything that they won."""
    awards = {each.player_id: each for each in final.awards.all()}
    finishers = final.finishers.select_related("player")
    return [(each, awards.get(each.player_id)) for each in finishers]


def result_history(final: Final) -> list[tuple[str, datetime]]:
    """What has happened to its result since it was first entered, and when."""
    versions = final.versions.values_list("content", "at")
    return [
        ("Taken back" if not content else "Corrected" if before else "Entered again", at)
        for (before, _), (content, at) in pairwise(versions)
    ]


def trip_table(championship: Championship) -> list[StartingStack]:
    trip = trip_of(championship)
    players = Player.objects.in_bulk([each.player for each in trip.table])
    return [StartingStack(players[each.player], each, trip.balanced_to) for each in trip.table]


def rules_set_aside(final: Final) -> list[str]:
    """Which, and never why."""
    entries = AuditEntry.objects.exclude(reason="").filter(subjects__final__1=final.pk)
    codes = {code for each in entries.values_list("overridden", flat=True) for code in each}
    return [words for code, words in PUBLIC_WORDS.items() if code in codes]


def regional_for(season: Season) -> Final | None:
    """The final that its standings feed, which outside a round is its own."""
    if season.round_id:
        return _REGIONAL.first(round=season.round_id, region=season.region_id)
    return _OWN_FINAL.first(season=season.pk)


def calendar_events(season: Season, **_: object) -> Iterator[CalendarEvent]:
    """For its calendar: the season's regional, the national after it, and the trip."""
    if (regional := regional_for(season)) is None:
        return
    for final in filter(None, (regional, regional.national)):
        path = final.get_absolute_url()
        yield CalendarEvent(
            final.pk, final.name, final.held_on, path, final.start_time, place=final.place
        )
    if (trip := regional.championship) and trip.has_trip:
        first, last = trip.trip_days
        title, days = f"{trip.trip_name}: {trip.name}", (last - first).days + 1
        yield CalendarEvent(trip.pk, title, first, trip.get_absolute_url(), days=days)


def next_finals() -> list[Final]:
    """The next regional, national and final table, soonest first."""
    first: dict[str, Final] = {}
    yesterday = timezone.localdate() - DAY  # It is still today further west.
    for final in Final.objects.filter(season=None, version=0, held_on__gte=yesterday):
        if final.held_on >= final.today:
            first.setdefault(final.kind, final)
    return list(first.values())


def _winner() -> Subquery:
    return Subquery(Finisher.objects.filter(final=OuterRef("pk"), place=1).values("player__name"))
