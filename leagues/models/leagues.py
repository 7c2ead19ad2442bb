"""Leagues, where they play, and who runs them."""

import calendar
import secrets
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone

from leagues.rules.places import Position
from leagues.rules.qualifying import MAX_PLACES
from pubpoker.ids import Identified
from pubpoker.pictures.models import Picture, picture_path
from pubpoker.shared.paths import path_to
from pubpoker.shared.search import words_in
from scoring.books import SCHEMES, Book, open_book


def rule_book_choices() -> list[tuple[str, str]]:
    return [(key, scheme.title) for key, scheme in SCHEMES.items()]


def new_secret() -> str:
    return secrets.token_hex(16)


class Region(Identified):
    name = models.CharField(max_length=80)

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="one_region_per_name",
                violation_error_message="There is already a region with that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Venue(Identified):
    name = models.CharField(max_length=80)
    town = models.CharField(max_length=80, blank=True)
    address = models.CharField(max_length=200, blank=True)
    postcode = models.CharField(max_length=12, blank=True)
    latitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-90), MaxValueValidator(90)]
    )
    longitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-180), MaxValueValidator(180)]
    )
    region = models.ForeignKey(Region, models.PROTECT, related_name="venues")
    picture = models.OneToOneField(
        Picture, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = [Lower("name"), "town", "id"]

    def __str__(self) -> str:
        return f"{self.name}, {self.town}" if self.town else self.name

    def get_absolute_url(self) -> str:
        return path_to("venue", self.pk)

    @property
    def position(self) -> Position | None:
        if self.latitude is None or self.longitude is None:
            return None
        return Position(self.latitude, self.longitude)

    @property
    def picture_path(self) -> str:
        return picture_path(self.picture_id)

    @property
    def full_address(self) -> str:
        """Its town and postcode are added unless the address ends with them already."""
        parts = [each.strip() for each in self.address.split(",")]
        return ", ".join(dict.fromkeys(filter(None, [*parts, self.town, self.postcode])))

    @property
    def location(self) -> str:
        """Enough to tell it from another pub of its name: "12 Mill Road, Leeds"."""
        street = self.address.partition(",")[0].strip()
        return ", ".join(dict.fromkeys(filter(None, [street, self.town or self.region.name])))


class LeagueQuerySet(models.QuerySet["League"]):
    SEARCHED = ("name", "venue__name", "venue__town", "venue__postcode", "venue__region__name")

    def feeding_finals(self) -> "LeagueQuerySet":
        return self.filter(feeds_finals=True)

    def matching(self, search: str) -> "LeagueQuerySet":
        return self.filter(words_in(search, *self.SEARCHED))


class League(Identified):
    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public: listed, and open to all"
        UNLISTED = "unlisted", "Unlisted: open to whoever has the link"
        MEMBERS = "members", "Members only"

    class MoneyVisibility(models.TextChoices):
        MEMBERS = "members", "Its members and organisers"
        PUBLIC = "public", "Anyone who can see the league"

    class Status(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        LEFT = "left"

    name = models.CharField(max_length=80)
    venue = models.ForeignKey(Venue, models.PROTECT, null=True, blank=True, related_name="leagues")
    rules = models.CharField("rule book", max_length=20, choices=rule_book_choices)
    parameters = models.JSONField(
        default=dict, blank=True, help_text="Where the next season departs from the book."
    )
    qualifying_places = models.PositiveSmallIntegerField(
        default=3, validators=[MinValueValidator(1), MaxValueValidator(MAX_PLACES)]
    )
    has_own_places = models.BooleanField(
        "who sets its qualifying places",
        default=False,
        help_text="Otherwise a league that feeds finals follows the company's rule.",
    )
    feeds_finals = models.BooleanField(
        default=False, help_text="It is a pub's, and plays in the company's rounds."
    )
    departures = models.JSONField(
        default=list,
        blank=True,
        help_text="Where its book is its own. The rest is kept the same as the company's.",
    )
    time_zone = models.CharField(max_length=64)
    plays_on = models.PositiveSmallIntegerField(
        "usual night", null=True, blank=True, choices=list(enumerate(calendar.day_name))
    )
    starts_at = models.TimeField("usual start", null=True, blank=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    money_visibility = models.CharField(
        max_length=10,
        choices=MoneyVisibility,
        default=MoneyVisibility.MEMBERS,
        help_text="Who sees the buy-ins, winnings and profit of a league's own scheme.",
    )
    secret = models.CharField(
        max_length=32, blank=True, help_text="Opens a members league to whoever has its link."
    )
    calendar_key = models.CharField(
        max_length=32, default=new_secret, help_text="Opens a members league's calendars alone."
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    club_parts = models.JSONField(
        "parts of club life",
        default=list,
        blank=True,
        help_text="Those that it has switched on, beyond its rule book's.",
    )

    objects = LeagueQuerySet.as_manager()

    class Meta:
        ordering = [Lower("name"), "id"]
        indexes = [models.Index(Lower("name"), "id", name="leagues_by_name")]
        constraints = [
            models.UniqueConstraint(
                "venue",
                Lower("name"),
                name="one_league_per_name_at_a_venue",
                violation_error_message="That pub already has a league with this name.",
            ),
            models.CheckConstraint(
                condition=Q(qualifying_places__gte=1), name="league_has_a_qualifying_place"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("league", self.pk)

    @property
    def label(self) -> str:
        """Its name in a list of many leagues. Select `venue__region` with it."""
        return f"{self.name} ({self.venue.location})" if self.venue else self.name

    @property
    def calendar_url(self) -> str:
        return self.with_calendar_key(path_to("league-calendar", self.pk))

    def with_calendar_key(self, path: str) -> str:
        is_private = self.visibility == self.Visibility.MEMBERS
        return f"{path}?key={self.calendar_key}" if is_private else path

    @property
    def is_active(self) -> bool:
        """One that is paused or gone promises no more games."""
        return self.status == self.Status.ACTIVE

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @cached_property
    def book(self) -> Book:
        return open_book(self.rules, self.parameters)


class Membership(models.Model):
    class Role(models.TextChoices):
        ORGANISER = "organiser"
        MEMBER = "member"

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.ORGANISER)
    invitation_held = models.BooleanField(
        default=False, help_text="Loaded from head office's sheet, and not told yet."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.league}"
