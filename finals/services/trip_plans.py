"""Giving a championship its trip, changing it, and taking it away."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from finals.models import Championship, Final, FinalDraft
from finals.rules.stages import BOOK_TRIP_PLACE, BOOK_TRIP_ZONE, trip_final_name
from leagues.live.models import Tournament
from leagues.models import Company
from leagues.rules.weeks import YEARS
from leagues.services.league_admin import check_time_zone
from pubpoker.shared.problems import Problem, Refused, refuse_if

NO_TRIP: dict[str, Any] = {
    "trip_starts_on": None,
    "trip_ends_on": None,
    "trip_name": "",
    "trip_place": "",
    "trip_time_zone": "",
}


def trip_fields(championship: Championship, sent: Mapping[str, Any]) -> dict[str, Any]:
    """Every column of the trip once `sent` is applied, with what was left out filled in."""
    trip = {name: sent.get(name, getattr(championship, name)) for name in NO_TRIP}
    if trip["trip_starts_on"] is None:
        if any(sent.get(name) for name in NO_TRIP):
            raise Refused(Problem("required", "Give the trip's first day.", "trip_starts_on"))
        return NO_TRIP
    if "trip_name" not in sent and championship.trip_name == championship.trip_place:
        trip["trip_name"] = ""  # It was named for its place, and so follows that.
    place = trip["trip_place"] = trip["trip_place"] or trip["trip_name"] or BOOK_TRIP_PLACE
    trip["trip_name"] = trip["trip_name"] or place
    if not trip["trip_time_zone"]:
        by_the_book = place == BOOK_TRIP_PLACE
        trip["trip_time_zone"] = BOOK_TRIP_ZONE if by_the_book else Company.current().time_zone
    refuse_if(_check_trip(trip))
    return trip


def fit_to_trip(
    championship: Championship, before: Championship, holidays: int | None = None
) -> None:
    """Bring its finals into line with its trip, which was that of `before`."""
    if championship.has_trip != before.has_trip:
        _change_prize(championship, holidays if championship.has_trip else None)
    table = championship.finals.filter(kind=Final.Kind.TRIP)
    if not championship.has_trip:
        table.delete()
        return
    days, name = championship.trip_days, trip_final_name(championship.trip_place)
    if not before.has_trip:
        championship.finals.create(kind=Final.Kind.TRIP, name=name, held_on=days[0])
    table.update(time_zone=championship.trip_time_zone)
    table.exclude(held_on__range=days).update(held_on=days[0])
    table.filter(name=trip_final_name(before.trip_place)).update(name=name)


def _change_prize(championship: Championship, holidays: int | None) -> None:
    """Its nationals go from being played for a title to being played for holidays, or back."""
    nationals = championship.nationals
    for each in nationals:
        if each.played or Tournament.objects.filter(final=each.pk, published_at=None).exists():
            began = "has been played" if each.played else "is being played"
            detail = f"{each} {began}, so a trip can no longer be added or removed."
            raise Refused(Problem("under_way", detail, conflict=True))
    if championship.has_trip and holidays is None and nationals:
        raise Refused(Problem("required", "Say how many each national gives.", "holidays"))
    if not championship.has_trip and championship.payments.exists():
        detail = "Cash has been paid in place of the trip, so it stays."
        raise Refused(Problem("under_way", detail, conflict=True))
    nationals.update(holidays=holidays)
    FinalDraft.objects.filter(final__in=nationals).delete()


def _check_trip(trip: Mapping[str, Any]) -> Iterator[Problem]:
    starts_on, ends_on = trip["trip_starts_on"], trip["trip_ends_on"]
    if starts_on.year not in YEARS:
        yield Problem("invalid", "Check the year.", "trip_starts_on")
    elif ends_on is None:
        yield Problem("required", "Give the trip's last day.", "trip_ends_on")
    elif ends_on < starts_on:
        yield Problem("invalid", "The trip cannot end before it starts.", "trip_ends_on")
    try:
        check_time_zone(trip["trip_time_zone"])
    except Refused as refused:
        yield from (replace(each, attr="trip_time_zone") for each in refused.problems)
