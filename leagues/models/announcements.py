from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.leagues import Region
from pubpoker.ids import Identified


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
