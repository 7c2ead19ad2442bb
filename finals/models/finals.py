"""A championship, its finals, and who manages them."""

from datetime import date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from finals.rules.book import FinalsParameters
from finals.rules.qualifying import national_seats
from finals.rules.stages import Month, mid_sentence, short_name
from leagues.models import League, Region, Round, Season
from pubpoker.ids import Identified
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import money


class Championship(Identified):
    """One or more nationals, the regionals that feed them, and perhaps a trip."""

    name = models.CharField(max_length=80)
    currency = models.CharField(max_length=3, default="GBP", help_text="The company's, at first.")
    trip_starts_on = models.DateField("first day of the trip", null=True, blank=True)
    trip_ends_on = models.DateField("last day of the trip", null=True, blank=True)
    trip_name = models.CharField("name of the trip", max_length=80, blank=True)
    trip_place = models.CharField("place of the trip", max_length=80, blank=True)
    trip_time_zone = models.CharField("time zone of the trip", max_length=64, blank=True)
    parameters = models.JSONField(blank=True)

    class Meta:
        ordering = [F("trip_starts_on").desc(nulls_first=True), "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(trip_ends_on__gte=F("trip_starts_on")), name="trip_has_days"
            ),
            models.CheckConstraint(
                condition=Q(trip_starts_on=None, trip_ends_on=None, trip_name="")
                | Q(trip_starts_on__isnull=False, trip_ends_on__isnull=False) & ~Q(trip_name=""),
                name="trip_is_whole_or_absent",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("championship", self.pk)

    @cached_property
    def rules(self) -> FinalsParameters:
        return msgspec.convert(self.parameters, FinalsParameters)

    @property
    def has_trip(self) -> bool:
        return self.trip_starts_on is not None

    @property
    def trip_days(self) -> tuple[date, date]:
        """Its first and last."""
        if self.trip_starts_on is None or self.trip_ends_on is None:
            raise ValueError(f"{self} has no trip.")
        return self.trip_starts_on, self.trip_ends_on

    @property
    def nationals(self) -> models.QuerySet["Final"]:
        return self.finals.filter(kind=Final.Kind.NATIONAL).order_by("position")

    @property
    def trip_final(self) -> "Final":
        return self.finals.get(kind=Final.Kind.TRIP)

    def money(self, pence: int) -> str:
        return money(pence, self.currency)


class Final(Identified):
    """A regional, a national, the table on a trip, or one season's own final.

    What it does follows from what it feeds: seats at a `national`, `holidays`, or nothing, in
    which case it is played to the end and names a champion.
    """

    class Kind(models.TextChoices):
        REGIONAL = "regional"
        NATIONAL = "national"
        TRIP = "vegas", "Trip"  # As release 0.1 stored it.
        SEASON = "season"

    championship = models.ForeignKey(
        Championship, models.CASCADE, null=True, blank=True, related_name="finals"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200)
    held_on = models.DateField()
    start_time = models.TimeField(default=time(12))
    time_zone = models.CharField(max_length=64, blank=True, help_text="Without one, the site's.")
    place = models.CharField(max_length=200, blank=True)
    reply_by = models.DateTimeField(
        null=True, blank=True, help_text="Without one, an unanswered offer keeps its seat."
    )
    version = models.PositiveIntegerField(
        default=0, help_text="Of its result. 0 while it has none."
    )

    # A regional
    region = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="finals")
    round = models.ForeignKey(Round, models.PROTECT, null=True, blank=True, related_name="finals")
    national = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="regionals"
    )
    prizes = models.JSONField(
        default=list, blank=True, help_text="Those below the seats, in order."
    )
    list_closed = models.BooleanField(default=False, help_text="No more leagues can join.")
    order_complete = models.BooleanField(default=False, help_text="It names everyone who played.")
    already_seated = models.JSONField(
        default=list, blank=True, help_text="Who held a seat at its national when it was played."
    )
    needs_review = models.BooleanField(
        default=False, help_text="A correction would move seats, and head office has yet to choose."
    )

    # A national
    position = models.PositiveSmallIntegerField(default=0, help_text="Orders the nationals.")
    carries_over = models.BooleanField(
        "carrying over", default=False, help_text="Its seats can move to the next national."
    )
    month = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.name.title()) for each in Month]
    )
    holidays = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    chips_in_play = models.PositiveBigIntegerField(null=True, blank=True)

    # A season's own
    season = models.OneToOneField(
        Season, models.CASCADE, null=True, blank=True, related_name="own_final"
    )
    stack_formula = models.CharField(
        max_length=500, blank=True, help_text="Without one, the stacks are equal."
    )
    payouts = models.JSONField(
        default=list, blank=True, help_text="Each paid place's percentage of the season pot."
    )
    paid_pence = models.JSONField(
        default=list, blank=True, help_text="The prizes, as its result fixed them."
    )

    class Meta:
        ordering = ["held_on", "start_time", "name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["round", "region"], name="one_regional_a_round"),
            models.UniqueConstraint(
                fields=["championship"], condition=Q(kind="vegas"), name="one_table_a_trip"
            ),
            models.CheckConstraint(
                condition=Q(
                    kind="regional",
                    region__isnull=False,
                    round__isnull=False,
                    national__isnull=False,
                )
                | ~Q(kind="regional") & Q(national=None),
                name="a_regional_feeds_a_national",
            ),
            models.CheckConstraint(
                condition=Q(kind="season", season__isnull=False, championship=None)
                | ~Q(kind="season") & Q(season=None, championship__isnull=False),
                name="of_a_championship_or_a_season",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("final", self.pk)

    @property
    def is_closed(self) -> bool:
        """No more leagues' seats can be awarded."""
        return self.played or self.list_closed

    @property
    def called(self) -> str:
        """Its name in the middle of a sentence."""
        return mid_sentence(self.name)

    @property
    def short_name(self) -> str:
        return short_name(self.name)

    @property
    def rules(self) -> FinalsParameters:
        return self.championship.rules if self.championship else FinalsParameters()

    @property
    def in_championship(self) -> Championship:
        """For a final that is known to have one."""
        if self.championship is None:
            raise ValueError(f"{self} is in no championship.")
        return self.championship

    @property
    def league(self) -> League | None:
        """The one whose own final it is."""
        return self.season.league if self.season else None

    @property
    def authority(self) -> str:
        """Who can set its rules aside, in the middle of a sentence."""
        return "an organiser" if self.season_id else "head office"

    @property
    def with_rivals(self) -> models.QuerySet["Final"]:
        """Those among which a player can hold only one seat: its round's, or itself alone."""
        return Final.objects.filter(Q(round=self.round_id) if self.round_id else Q(pk=self.pk))

    @property
    def fed_by_stacks(self) -> bool:
        """If so, it has no seats, offers or check-ins."""
        return self.kind == self.Kind.TRIP

    @property
    def feeds_trip(self) -> bool:
        """If so, play stops early, and its result is the stacks of those left."""
        return self.holidays is not None

    @property
    def names_champion(self) -> bool:
        return self.national_id is None and not self.feeds_trip

    @cached_property
    def carries_to(self) -> "Final | None":
        """The next national, if its seats carry over and that has been planned."""
        if not self.carries_over:
            return None
        later = Final.objects.filter(championship=self.championship_id, position__gt=self.position)
        return later.order_by("position").first()

    @property
    def played(self) -> bool:
        return self.version > 0

    @property
    def seasons(self) -> models.QuerySet[Season]:
        """Those whose standings feed it."""
        if self.season_id:
            return Season.objects.filter(pk=self.season_id)
        return Season.objects.filter(round=self.round_id or "", region=self.region_id or "")

    @cached_property
    def qualifiers(self) -> int:
        """The seats first awarded. Withdrawals and no-shows never lower it."""
        return self.seats.filter(first_awarded=True).count()

    @property
    def national_seats(self) -> int:
        return national_seats(self.qualifiers, self.rules)

    @property
    def zone(self) -> ZoneInfo:
        if self.season:
            return self.season.zone
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.held_on, self.start_time, self.zone)


class Manager(Identified):
    """Someone who may run one final, or every regional of one region."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="managing")
    region = models.ForeignKey(Region, models.CASCADE, null=True, related_name="managers")
    final = models.ForeignKey(Final, models.CASCADE, null=True, related_name="managers")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "region"], name="manages_region_once"),
            models.UniqueConstraint(fields=["user", "final"], name="manages_final_once"),
            models.CheckConstraint(
                condition=Q(region=None, final__isnull=False) | Q(region__isnull=False, final=None),
                name="manages_a_region_or_a_final",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, manager of {self.region or self.final}"
