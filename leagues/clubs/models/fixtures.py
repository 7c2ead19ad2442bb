"""The dates that a club plays on, and who is coming."""

import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse

from leagues.clubs.rules.fixtures import Answer, move_of, why_unranked
from leagues.models import League, RosterEntry, Season
from pubpoker.shared.phrases import day
from scoring.results import Away, Move, MoveReason

ANSWER_CHOICES = [(each.value, each.value.replace("_", " ").capitalize()) for each in Answer]
REASON_CHOICES = [
    (MoveReason.EVENT.value, "For a club event"),
    (MoveReason.HOLIDAY.value, "For a public holiday"),
    (MoveReason.POLL.value, "By a poll of the regulars"),
    (MoveReason.OTHER.value, "For another reason"),
]


class Fixture(models.Model):
    """The rule book gives the calendar, so a date has a row only once something is said of it.

    It belongs to the league, and so outlasts a change to the seasons' dates.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="fixtures")
    usual_on = models.DateField(help_text="The rule book's day, which names it in addresses.")
    date = models.DateField()
    reason = models.CharField(max_length=10, choices=REASON_CHOICES, blank=True)
    announced_on = models.DateField(null=True, help_text="When its move was.")
    town = models.CharField(max_length=80, blank=True, help_text="Set if it is out of town.")
    away_announced_on = models.DateField(null=True)
    seats = models.PositiveSmallIntegerField(null=True, help_text="A limit that a vote raised.")
    host = models.ForeignKey(
        RosterEntry, models.SET_NULL, null=True, related_name="+", help_text="Empty: an organiser."
    )
    cancelled = models.BooleanField(default=False)

    class Meta:
        ordering = ["date"]
        constraints = [
            models.UniqueConstraint(fields=["league", "usual_on"], name="one_fixture_a_date"),
            models.CheckConstraint(
                condition=Q(date=models.F("usual_on"), reason="", announced_on=None)
                | ~Q(reason="") & Q(announced_on__isnull=False),
                name="moved_fixture_says_why",
            ),
            models.CheckConstraint(
                condition=Q(town="", away_announced_on=None)
                | ~Q(town="") & Q(away_announced_on__isnull=False),
                name="away_fixture_has_notice",
            ),
        ]

    def __str__(self) -> str:
        return f"the fixture of {day(self.usual_on)}"

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.league_id, self.usual_on])

    @cached_property
    def season(self) -> Season:
        """Set by the queries that find fixtures, at no cost."""
        return self.league.seasons.get(starts_on__lte=self.usual_on, ends_on__gte=self.usual_on)

    @property
    def moved(self) -> Move | None:
        if self.announced_on is None:
            return None
        return move_of(self.usual_on, self.date, MoveReason(self.reason), self.announced_on)

    @property
    def away(self) -> Away | None:
        return Away(self.away_announced_on) if self.away_announced_on else None

    @property
    def unranked_because(self) -> str:
        parameters = self.season.book.moves
        return why_unranked(parameters, self.date, self.moved, self.away) if parameters else ""

    def move(self, to: datetime.date, reason: MoveReason, announced_on: datetime.date) -> None:
        """Back on its usual day, it needs no reason."""
        self.date = to
        self.reason, self.announced_on = (
            ("", None) if to == self.usual_on else (reason, announced_on)
        )


class Reply(models.Model):
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="replies")
    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=10, choices=ANSWER_CHOICES)
    brought_by = models.ForeignKey(
        RosterEntry, models.SET_NULL, null=True, related_name="+", help_text="For a guest."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "entry"], name="one_reply_each")]
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return f"a reply to {self.fixture}"
