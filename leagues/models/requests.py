"""Requests for extensions and corrections, players' reports, and head office's announcements."""

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.models.games import Game
from leagues.models.leagues import League, Region
from leagues.models.seasons import Season, Week
from pubpoker.ids import Identified
from scoring.results import Result

MAX_REASON_LENGTH = 500


class RequestState(models.TextChoices):
    WAITING = "waiting"
    GRANTED = "granted"
    REFUSED = "refused"
    OVERTAKEN = "overtaken", "No longer needed"


class Request(Identified):
    reason = models.TextField(max_length=MAX_REASON_LENGTH)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(
        max_length=10, choices=RequestState, default=RequestState.WAITING, db_index=True
    )
    answer = models.TextField(max_length=MAX_REASON_LENGTH, blank=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        ordering = ["asked_at", "id"]


class ExtensionRequest(Request):
    week = models.OneToOneField(Week, models.CASCADE, related_name="extension")

    @property
    def league(self) -> League:
        return self.week.league


class CorrectionRequest(Request):
    game = models.ForeignKey(Game, models.CASCADE, related_name="requests")
    content = models.JSONField(null=True, help_text="The result wanted. Empty asks to withdraw it.")

    class Meta(Request.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=Q(state="waiting"), name="one_waiting_correction"
            )
        ]

    @property
    def league(self) -> League:
        return self.game.league

    @property
    def result(self) -> Result | None:
        return None if self.content is None else msgspec.convert(self.content, Result)


class Report(Identified):
    """A mistake that a player has pointed out."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="reports")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="reports")
    message = models.TextField(max_length=1000)
    contact = models.CharField(max_length=100, blank=True)
    sender = models.CharField(max_length=64, help_text="A keyed hash of the network address.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    resolved_at = models.DateTimeField(null=True)
    resolved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    noted = models.BooleanField(default=False, help_text="Cleared from head office's board.")

    class Meta:
        ordering = ["sent_at", "id"]

    def get_absolute_url(self) -> str:
        return reverse("league-reports", args=[self.season.league_id])

    @property
    def league(self) -> League:
        return self.season.league


class Announcement(Identified):
    """From head office, to the organisers of every pub or of one region's."""

    region = models.ForeignKey(Region, models.CASCADE, null=True, blank=True, related_name="+")
    subject = models.CharField(max_length=120)
    text = models.TextField(max_length=5000)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    recipients = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-sent_at", "id"]

    def __str__(self) -> str:
        return self.subject

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.pk])
