"""For head office and managers: what is planned, what is to do, and the seats to expect."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone

from finals.models import Championship, Final, Manager, Qualification, Seat
from finals.queries.published import with_qualifiers
from finals.queries.trip import cash_of, trip_of
from finals.rules.book import FinalsParameters
from finals.rules.qualifying import national_seats
from finals.rules.seats import HOLDING, OfferState
from leagues.models import League, Region, Round, Season, Week
from leagues.office.queries.figures import RoundFigures
from leagues.rules.weeks import WEEK
from pubpoker.shared.exports import Rows, Table
from pubpoker.shared.phrases import counted, day

# Older rounds are history, and older trips are over and done with.
ROUND_REMEMBERED = 12 * WEEK
TRIP_REMEMBERED = 52 * WEEK


@dataclass(frozen=True)
class ToDo:
    task: str
    subject: str
    url: str


def draws_waiting(regionals: QuerySet[Final], leagues: QuerySet[League]) -> list[ToDo]:
    waiting = Seat.objects.filter(state=Seat.State.NEEDS_DRAW).values("qualification")
    awarded = Qualification.objects.filter(
        pk__in=waiting, regional__in=regionals, regional__version=0, season__league__in=leagues
    )
    return [
        ToDo(
            f"Record a draw in {each.season.league.label}",
            f"A seat at {each.regional} is empty until then",
            reverse("record-draw", args=[each.regional_id, each.season_id]),
        )
        for each in awarded.select_related("season__league__venue__region", "regional").order_by(
            "regional__held_on", "season__league__name"
        )
    ]


def to_dos_at(finals: QuerySet[Final]) -> list[ToDo]:
    return [*_awards(finals), *_results(finals), *_short_orders(finals)]


def unplanned_rounds() -> list[ToDo]:
    """Rounds that have just ended with a region that has no regional, where finals are run."""
    championship, today = Championship.objects.first(), timezone.localdate()
    if championship is None:
        return []
    planned = Final.objects.filter(round=OuterRef("round"), region=OuterRef("region"))
    stranded = Season.objects.filter(~Exists(planned), region__isnull=False)
    rounds = Round.objects.filter(
        pk__in=stranded.values("round"), ends_on__range=(today - ROUND_REMEMBERED, today)
    )
    return [
        ToDo(
            f"Plan the regionals of {each}",
            "It has ended, and some of its pubs have no regional to go to",
            reverse("office-finals"),
        )
        for each in rounds
    ]


def trip_to_dos() -> Iterator[ToDo]:
    played = Final.objects.filter(kind=Final.Kind.NATIONAL, version__gt=0)
    for championship in Championship.objects.filter(
        pk__in=played.values("championship"),
        trip_ends_on__gte=timezone.localdate() - TRIP_REMEMBERED,
    ):
        trip, url = trip_of(championship), reverse("trip", args=[championship.pk])
        cash, money = cash_of(championship, trip), championship.money
        if unknown := len(trip.birth_date_needed):
            yield ToDo(f"Ask for {counted(unknown, 'birth date')}", championship.name, url)
        if owed := sum(each.pence for each in cash if not each.paid):
            yield ToDo(f"Pay {money(owed)} in place of the trip", championship.name, url)
        if overpaid := sum(each.pence for each in cash if not each.due):
            yield ToDo(f"{money(overpaid)} was paid and is not due", championship.name, url)


def with_offer_counts(finals: QuerySet[Final]) -> QuerySet[Final]:
    """Each with its count of `holders`, and of those the `unanswered`."""
    return (
        finals.select_related("round", "region", "national")
        .annotate(
            holders=Count("offers", filter=Q(offers__state__in=HOLDING)),
            unanswered=Count("offers", filter=Q(offers__state=OfferState.OPEN)),
        )
        .order_by("round__starts_on", "held_on", "name", "pk")
    )


def rounds_to_plan(championship: Championship) -> QuerySet[Round]:
    """Those with a region that lacks its regional, unless another championship has them."""
    planned = Final.objects.filter(round=OuterRef("round"), region=OuterRef("region"))
    lacking = Season.objects.filter(~Exists(planned), round=OuterRef("pk"), region__isnull=False)
    elsewhere = Final.objects.filter(round=OuterRef("pk")).exclude(championship=championship)
    return Round.objects.filter(Exists(lacking), ~Exists(elsewhere))


def managers_of(championship: Championship) -> QuerySet[Manager]:
    """A region's managers run its regionals in every championship."""
    managers = Manager.objects.filter(Q(final=None) | Q(final__championship=championship))
    return managers.select_related("user", "region", "final").order_by("user__email", "pk")


@dataclass(frozen=True)
class Forecast:
    region: Region
    regional: Final | None
    awarded: int
    to_come: int
    """If each league that has not joined yet fills its qualifying places."""

    @property
    def qualifiers(self) -> int:
        return self.awarded + self.to_come

    @property
    def national_seats(self) -> int:
        rules = self.regional.rules if self.regional else FinalsParameters()
        return national_seats(self.qualifiers, rules)


def forecasts(figures: RoundFigures) -> list[Forecast]:
    regionals = with_qualifiers(figures.round.finals.select_related("championship"))
    planned = {each.region_id: each for each in regionals}
    waiting = figures.round.seasons.filter(seats_awarded=False).order_by().values("region")
    places = dict(waiting.annotate(places=Sum("qualifying_places")).values_list("region", "places"))

    def forecast(region: Region) -> Forecast:
        if (regional := planned.get(region.pk)) is None:
            return Forecast(region, None, 0, places.get(region.pk, 0))
        to_come = 0 if regional.is_closed else places.get(region.pk, 0)
        return Forecast(region, regional, regional.qualifiers, to_come)

    return [forecast(each.region) for each in figures.regions]


def forecasts_table(figures: RoundFigures) -> Table:
    rows: Rows = [
        [each.region.name, each.awarded, each.to_come, each.qualifiers, each.national_seats]
        for each in forecasts(figures)
    ]
    return Table("Seats", ["Region", "Awarded", "To come", "Qualifiers", "National seats"], rows)


def _awards(finals: QuerySet[Final]) -> Iterator[ToDo]:
    in_time = Q(deadline__gt=timezone.now()) | Q(extension_waiting=True)
    to_come = Week.objects.unsettled().filter(in_time, season=OuterRef("pk"))
    taking_more = finals.filter(version=0, list_closed=False)
    finished = Season.objects.filter(round__in=taking_more.values("round")).filter(
        ~Exists(to_come),
        seats_awarded=False,
        qualification=None,
        round__finals__in=taking_more,
        round__finals__region=F("region"),
    )
    counts = finished.values_list("round__finals", "round__finals__name").annotate(Count("pk"))
    for pk, name, seasons in counts.order_by("round__finals__name"):
        task = f"Award the seats of {counted(seasons, 'finished season')}"
        yield ToDo(task, name, reverse("award-regional", args=[pk]))


def _results(finals: QuerySet[Final]) -> Iterator[ToDo]:
    for final in finals.filter(version=0, held_on__lte=timezone.localdate()):
        if final.held_on >= final.today:
            continue
        subject = f"{final} was on {day(final.held_on)}"
        yield ToDo("Enter the result", subject, reverse("enter-final", args=[final.pk]))


def _short_orders(finals: QuerySet[Final]) -> Iterator[ToDo]:
    waiting = Seat.objects.filter(state=Seat.State.NEEDS_ORDER, final__version=0)
    for regional in finals.filter(pk__in=waiting.values("won_at")):
        subject = f"A national seat has passed everyone listed at {regional}"
        url = reverse("enter-final", args=[regional.pk])
        yield ToDo("Add more of the finishing order", subject, url)
