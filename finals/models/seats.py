"""Seats, the offers made of them, and what has happened to each."""

from datetime import tzinfo

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from finals.models.finals import Final
from finals.rules.qualifying import RankedPlayer
from finals.rules.seats import HOLDING, HistoryEntry, OfferState, Step
from leagues.models import League, Player, Round, Season
from pubpoker.ids import Identified

_HOLDING = Q(state__in=[state.value for state in HOLDING])


class Qualification(Identified):
    """A season whose seats have been awarded, with the standings that they came from."""

    regional = models.ForeignKey(Final, models.PROTECT, related_name="qualifications")
    season = models.OneToOneField(Season, models.PROTECT, related_name="qualification")
    standings = models.JSONField(help_text="The rows that its seats can reach.")
    revision = models.PositiveIntegerField(
        help_text="The same as the season's until its table changes."
    )
    awarded_at = models.DateTimeField(default=timezone.now)
    reviewed_at = models.DateTimeField(null=True, help_text="When a correction replaced them.")
    needs_review = models.BooleanField(
        default=False, help_text="Someone whom its seats passed over has lost their other seat."
    )
    overridden = models.JSONField(default=list, help_text="Codes of the rules that were set aside.")

    @property
    def window(self) -> tuple[RankedPlayer, ...]:
        """A merge can leave one person in two rows, of which the better counts."""
        best: dict[str, RankedPlayer] = {}
        for row in msgspec.convert(self.standings, tuple[RankedPlayer, ...]):
            best.setdefault(row.player, row)
        return tuple(best.values())


class Seat(Identified):
    """It is held, waiting or lapsed, and its events say how. It goes only with a season's final."""

    class State(models.TextChoices):
        HELD = "held"
        NEEDS_DRAW = "needs_draw", "Waiting for a draw"
        NEEDS_ORDER = "needs_order", "Waiting for more of the finishing order"
        NEEDS_REVIEW = "needs_review", "Waiting for a decision on a correction"
        NEEDS_RESULT = "needs_result", "Waiting for its regional's result"
        LAPSED = "lapsed"

    final = models.ForeignKey(
        Final, models.PROTECT, related_name="seats", help_text="It changes when carried over."
    )
    qualification = models.ForeignKey(
        Qualification, models.PROTECT, null=True, related_name="seats"
    )
    won_at = models.ForeignKey(Final, models.PROTECT, null=True, related_name="seats_won")
    state = models.CharField(max_length=12, choices=State, default=State.HELD)
    first_awarded = models.BooleanField(
        default=False, help_text="It counts as one of its regional's qualifiers, for good."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(qualification=None) | Q(won_at=None), name="seat_has_one_source"
            )
        ]


class OfferQuerySet(models.QuerySet["Offer"]):
    def holding(self) -> "OfferQuerySet":
        return self.filter(_HOLDING)

    def blocking(self) -> "OfferQuerySet":
        """Whoever has held a seat at a final is not offered another, unless it was in error."""
        return self.filter(in_error=False)


class Offer(Identified):
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="offers")
    final = models.ForeignKey(Final, models.PROTECT, related_name="offers")
    round = models.ForeignKey(
        Round, models.PROTECT, null=True, related_name="+", help_text="Its regional's."
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="offers")
    league = models.ForeignKey(
        League, models.PROTECT, related_name="offers", help_text="Its organisers can answer."
    )
    state = models.CharField(
        max_length=10,
        choices=[(each.value, each.value.capitalize()) for each in OfferState],
        default=OfferState.OPEN.value,
        help_text="What is on record. `current_state` adds what the clock says.",
    )
    exceptional = models.BooleanField(default=False, help_text="Made by an override.")
    in_error = models.BooleanField(default=False, help_text="Taken back after a correction.")
    offered_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, help_text="The first instant that is too late.")
    remind_at = models.DateTimeField(null=True, help_text="Cleared once the reminder is owed.")
    answered_at = models.DateTimeField(null=True)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty when the player answered, or nobody did.",
    )
    link_version = models.PositiveIntegerField(default=1, help_text="Raised to revoke the link.")
    checked_in_at = models.DateTimeField(null=True)
    accepted_at_door = models.BooleanField(
        default=False, help_text="By the check-in alone, so undoing that reopens it."
    )

    objects = OfferQuerySet.as_manager()

    class Meta:
        ordering = ["offered_at", "id"]
        indexes = [
            models.Index(fields=["expires_at"], condition=Q(state="open"), name="offers_expiring"),
            models.Index(fields=["remind_at"], condition=Q(state="open"), name="offers_to_remind"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["seat"], condition=_HOLDING, name="one_holder_a_seat"),
            models.UniqueConstraint(
                fields=["final", "player"], condition=_HOLDING, name="one_seat_a_final"
            ),
            models.UniqueConstraint(
                fields=["round", "player"], condition=_HOLDING, name="one_regional_seat_a_round"
            ),
        ]

    @property
    def current_state(self) -> OfferState:
        if self.state == OfferState.OPEN and self.expires_at and self.expires_at <= timezone.now():
            return OfferState.EXPIRED
        return OfferState(self.state)

    @property
    def answerable(self) -> bool:
        return self.current_state in HOLDING and not self.final.played


class SeatEvent(models.Model):
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="events")
    step = models.CharField(max_length=12, choices=[(each.value, each.value) for each in Step])
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    place = models.PositiveSmallIntegerField(null=True)
    carried_to = models.ForeignKey(Final, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    @property
    def destination(self) -> str:
        return self.carried_to.short_name if self.carried_to else ""

    def history_entry(self, zone: tzinfo) -> HistoryEntry:
        on = timezone.localdate(self.at, zone)
        return HistoryEntry(Step(self.step), on, self.place, self.destination)
