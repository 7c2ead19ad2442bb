"""The order in which finals fall, and what follows when one is moved."""

from collections.abc import Iterator

from django.utils import timezone

from finals.models import Final, Offer
from finals.rules.offers import OfferState
from finals.rules.vegas import Month
from finals.services.moves import set_times, tell_of
from pubpoker.ids import new_id
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused


def out_of_order(final: Final, attr: str) -> Iterator[Problem]:
    """Regionals come before their national, November before May, and both before the trip."""
    finals = list(
        Final.objects.filter(championship=final.championship_id).select_related("national")
    )
    by_month = {each.month: each for each in finals}
    pairs = [(each, each.national) for each in finals if each.national]
    if Month.NOVEMBER in by_month and Month.MAY in by_month:
        pairs.append((by_month[Month.NOVEMBER], by_month[Month.MAY]))
    for first, second in pairs:
        if final in (first, second) and first.held_on > second.held_on:
            later = f"the {second.get_month_display()} national, on {day(second.held_on)}"
            detail = f"{first}, on {day(first.held_on)}, cannot come after {later}."
            yield Problem("out_of_order", detail, attr)
    trip = final.championship
    if final.kind == Final.Kind.NATIONAL and final.held_on > trip.trip_starts_on:
        detail = f"{final} cannot come after the trip starts, on {day(trip.trip_starts_on)}."
        yield Problem("out_of_order", detail, attr)
    first_day, last_day = trip.trip_starts_on, trip.trip_ends_on
    if final.kind == Final.Kind.VEGAS and not first_day <= final.held_on <= last_day:
        detail = f"Choose a day of the trip, from {day(first_day)} to {day(last_day)}."
        yield Problem("out_of_order", detail, attr)


def move_expiries(final: Final) -> None:
    if final.played:
        return
    offers, now = list(final.offers.filter(state=OfferState.OPEN)), timezone.now()
    for offer in offers:
        set_times(offer, final)
    if lost := sum(bool(each.expires_at and each.expires_at <= now) for each in offers):
        detail = f"That time has passed, so {counted(lost, 'player')} would lose a seat unwarned."
        raise Refused(Problem("reply_by_passed", detail, "reply_by"))
    Offer.objects.bulk_update(offers, ["expires_at", "remind_at"])


def tell_of_move(final: Final) -> None:
    if not final.played and final.starts_at > timezone.now():
        tell_of(list(final.offers.holding()), "offer_moved", occasion=new_id())
