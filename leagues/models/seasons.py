"""The calendar: rounds, their seasons, and each season's weeks."""

from datetime import date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from leagues.models.company import Terms
from leagues.models.leagues import League, Region, rule_book_choices
from leagues.rules.qualifying import Qualifying
from leagues.rules.weeks import (
    WeekState,
    last_day,
    monday_of,
    night_between,
    season_end,
    sunday_of,
    unsettled_state,
    week_end,
    week_number,
    week_start,
)
from pubpoker.ids import Identified
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import day
from scoring.books import Book, open_book

MAX_TITLE_LENGTH = 80


class Round(Identified, Terms):
    """The seasons that feed one set of regionals. It keeps the company's terms as it begins."""

    name = models.CharField(max_length=80)
    starts_on = models.DateField(unique=True)
    ends_on = models.DateField()
    implicit = models.BooleanField(
        default=False, help_text="Started by a lone season, and removed with its last one."
    )

    class Meta:
        ordering = ["-starts_on"]
        constraints = [
            models.CheckConstraint(condition=Q(ends_on__gt=F("starts_on")), name="round_has_days")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("round", self.pk)

    @property
    def length_in_weeks(self) -> int:
        """A short one counts."""
        return week_number(self.ends_on, self.starts_on, self.ends_on)

    @property
    def own_end(self) -> date | None:
        """None if it has its calendar's whole weeks, which it keeps when its first day changes."""
        is_usual = self.ends_on == season_end(self.starts_on, self.weekly)
        return None if is_usual and not self.starts_on.weekday() else self.ends_on


class Season(Identified):
    """Keeps the rules, region, qualifying places and time zone that its league had at the start."""

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="seasons")
    region = models.ForeignKey(Region, models.PROTECT, null=True, related_name="seasons")
    title = models.CharField(
        max_length=MAX_TITLE_LENGTH, blank=True, help_text="Without one, its dates name it."
    )
    starts_on = models.DateField()
    ends_on = models.DateField()
    open_ended = models.BooleanField(
        default=False, help_text="Nobody chose its end, so the next season's start may set it."
    )
    first_week = models.PositiveSmallIntegerField(
        default=1, help_text="Later than 1 for a league that joined its round part way."
    )
    rules = models.CharField(max_length=20, choices=rule_book_choices)
    parameters = models.JSONField()
    qualifying = models.JSONField(
        default=dict, blank=True, help_text="The rest of its rule for who qualifies."
    )
    qualifying_places = models.PositiveSmallIntegerField(
        help_text="Under a percentage, `rescore` keeps it current until the seats are awarded."
    )
    time_zone = models.CharField(max_length=64)
    seats_awarded = models.BooleanField(
        default=False, help_text="From then on, only head office can change its games."
    )
    rescored_at = models.DateTimeField(
        null=True, help_text="When an override last changed its rules after games were played."
    )
    revision = models.PositiveIntegerField(
        default=1, help_text="Raised by whatever changes the season's public pages."
    )
    shortfall_noted = models.BooleanField(
        default=False, help_text="Head office knows that it cannot reach its minimum of games."
    )

    class Meta:
        ordering = ["-starts_on", "id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "starts_on"], name="one_season_per_start"),
            models.UniqueConstraint(fields=["league", "round"], name="one_season_per_round"),
            models.CheckConstraint(
                condition=Q(ends_on__gte=F("starts_on")), name="season_has_days"
            ),
            models.CheckConstraint(
                condition=Q(round=None) | Q(region__isnull=False), name="round_season_has_region"
            ),
        ]

    def __str__(self) -> str:
        return f"the season from {day(self.starts_on)}"

    def get_absolute_url(self) -> str:
        return path_to("season", self.pk)

    @property
    def calendar_url(self) -> str:
        return self.league.with_calendar_key(path_to("season-calendar", self.pk))

    @property
    def name(self) -> str:
        if self.round:
            return self.round.name
        if self.title:
            return self.title
        if self.summer:
            return f"Summer {self.starts_on.year}"
        year = self.starts_on.year
        if (self.starts_on, self.ends_on) == (date(year, 1, 1), date(year, 12, 31)):
            return f"{year} season"
        return f"Season from {day(self.starts_on)}"

    @property
    def joined_on(self) -> date:
        """Later than its start for a league that joined part way."""
        return week_start(self.first_week, self.starts_on)

    @property
    def summer(self) -> bool:
        return bool(self.parameters.get("summer"))

    @property
    def drops_games(self) -> bool:
        """Only each player's best games count."""
        return bool(self.parameters.get("best"))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def has_ended(self) -> bool:
        return self.ends_on < self.today

    @cached_property
    def book(self) -> Book:
        return open_book(self.rules, self.parameters)

    @property
    def qualifying_rule(self) -> Qualifying:
        places = None if self.qualifying.get("percent") else self.qualifying_places
        return msgspec.convert({**self.qualifying, "places": places}, Qualifying)

    def take_qualifying(self, rule: Qualifying, players: int = 0) -> None:
        self.qualifying, self.qualifying_places = rule.stored(), rule.seats(players)
        del self.qualifying["places"]

    def places_for(self, players: int) -> int:
        """With this many in its standings. An award settles the number for good."""
        return self.qualifying_places if self.seats_awarded else self.qualifying_rule.seats(players)


class WeekQuerySet(models.QuerySet["Week"]):
    def unsettled(self) -> "WeekQuerySet":
        return self.filter(outcome=Week.Outcome.PENDING)

    def holding(self, day: date) -> "WeekQuerySet":
        """Those of its Monday to Sunday, which two seasons may share."""
        return self.filter(starts_on__range=(monday_of(day), sunday_of(day)))

    def running_out(self) -> "WeekQuerySet":
        """Unsettled, and not held open by a request for an extension."""
        return self.unsettled().filter(extension_waiting=False)

    def open(self, now: datetime) -> "WeekQuerySet":
        in_time = Q(deadline__gt=now) | Q(extension_waiting=True)
        return self.unsettled().filter(in_time, opens_at__lte=now)

    def void(self, now: datetime) -> "WeekQuerySet":
        """Whether or not the sweep has reached them yet."""
        return self.filter(outcome=Week.Outcome.VOID) | self.running_out().filter(deadline__lte=now)


class Week(Identified):
    """One game that a week owes. Where a week owes several, each has its own row."""

    class Outcome(models.TextChoices):
        PENDING = "pending"
        PUBLISHED = "published"
        REST = "rest"
        VOID = "void"

    season = models.ForeignKey(Season, models.CASCADE, related_name="weeks")
    number = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField(default=1, help_text="Counts the week's games.")
    turns = models.PositiveSmallIntegerField(default=1, help_text="The games that the week owes.")
    starts_on = models.DateField(help_text="A Monday, unless its season starts after that.")
    opens_at = models.DateTimeField()
    deadline = models.DateTimeField(help_text="The first instant that is late.")
    outcome = models.CharField(
        max_length=10,
        choices=Outcome,
        default=Outcome.PENDING,
        help_text="What is on record. `state` adds what the clock says.",
    )
    settled_at = models.DateTimeField(null=True)
    note = models.CharField(max_length=100, blank=True, help_text="Why it is a rest. Public.")
    backdated = models.BooleanField(
        default=False, help_text="Already overdue when its season was made, so it raises no alarm."
    )
    extension_waiting = models.BooleanField(default=False)
    last_reminder = models.PositiveSmallIntegerField(null=True, help_text="In days to go.")
    void_noted = models.BooleanField(default=False, help_text="Cleared from head office's board.")

    objects = WeekQuerySet.as_manager()

    class Meta:
        ordering = ["starts_on", "turn", "id"]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(outcome="pending"), name="weeks_pending"),
            models.Index(
                fields=["deadline"],
                condition=Q(outcome="void", void_noted=False),
                name="weeks_newly_void",
            ),
            models.Index(
                fields=["season"], condition=Q(outcome__in=["rest", "void"]), name="weeks_lost"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["season", "number", "turn"], name="one_week_per_number"
            ),
            models.UniqueConstraint(
                fields=["season", "starts_on", "turn"], name="one_week_per_monday"
            ),
            models.CheckConstraint(
                condition=Q(deadline__gt=F("opens_at")), name="week_opens_before_deadline"
            ),
            models.CheckConstraint(
                condition=Q(outcome="pending", settled_at=None)
                | ~Q(outcome="pending") & Q(settled_at__isnull=False, extension_waiting=False),
                name="week_is_pending_or_settled",
            ),
        ]

    def __str__(self) -> str:
        return f"week {self.label} (from {day(self.starts_on)})"

    def get_absolute_url(self) -> str:
        return path_to("week", self.pk)

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def label(self) -> str:
        """What follows the word "week", such as "3" or "3, game 2"."""
        return f"{self.number}, game {self.turn}" if self.turns > 1 else str(self.number)

    @property
    def monday(self) -> date:
        return monday_of(self.starts_on)

    @property
    def ends_on(self) -> date:
        return week_end(self.starts_on, self.season.ends_on)

    def night(self, weekday: int | None) -> date | None:
        """None for a day that a short week lacks."""
        return night_between(weekday, self.starts_on, self.ends_on)

    @property
    def due_on(self) -> date:
        return last_day(self.deadline, self.season.zone)

    @property
    def overdue(self) -> bool:
        return timezone.now() >= self.deadline

    @property
    def state(self) -> WeekState:
        if self.outcome != self.Outcome.PENDING:
            return WeekState(self.outcome)
        return unsettled_state(
            self.opens_at,
            self.deadline,
            extension_waiting=self.extension_waiting,
            now=timezone.now(),
        )
