"""Whom head office talks to at a pub, and landlords who ask to join."""

import calendar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models import Venue
from pubpoker.ids import Identified

MAX_NOTES_LENGTH = 4000
CONTACT_FIELDS = ("name", "phone", "email", "notes")


class PubContact(models.Model):
    """It has a table of its own, so that nothing which shows a pub can show this by accident."""

    venue = models.OneToOneField(Venue, models.CASCADE, primary_key=True, related_name="contact")
    name = models.CharField(max_length=80, blank=True)
    phone = models.CharField(max_length=60, blank=True)
    email = models.EmailField("e-mail address", blank=True)
    notes = models.TextField(max_length=MAX_NOTES_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"The contact at {self.venue}"

    @classmethod
    def of(cls, venue: Venue) -> "PubContact":
        """Empty and unsaved, if the pub has none."""
        return cls.objects.filter(venue=venue).first() or cls(venue=venue)


class PubApplication(Identified):
    """Anyone can send one, so nothing in it has been proved."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    pub = models.CharField("pub's name", max_length=80)
    town = models.CharField(max_length=80)
    address = models.CharField("street address", max_length=200, blank=True)
    postcode = models.CharField(max_length=12, blank=True)
    plays_on = models.PositiveSmallIntegerField(
        "best night", null=True, blank=True, choices=list(enumerate(calendar.day_name))
    )
    name = models.CharField(max_length=80)
    email = models.EmailField("e-mail address")
    phone = models.CharField(max_length=30, blank=True)
    message = models.TextField(max_length=1000, blank=True)
    sent_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    answered_at = models.DateTimeField(null=True)
    venue = models.ForeignKey(
        Venue, models.SET_NULL, null=True, related_name="+", help_text="The pub that it became."
    )

    class Meta:
        ordering = ["sent_at", "id"]

    def __str__(self) -> str:
        return f"{self.pub}, {self.town}"

    def get_absolute_url(self) -> str:
        return reverse("application", args=[self.pk])


APPLICATION_FIELDS = (
    "pub",
    "town",
    "address",
    "postcode",
    "plays_on",
    "name",
    "email",
    "phone",
    "message",
)
"""What a landlord fills in."""
