from django.conf import settings
from django.db import models
from django.utils import timezone

from pubpoker.ids import ID_LENGTH


class AuditEntry(models.Model):
    """Who did what and when. It holds ids and never names, so erasing a person changes one row."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for a job or the command line.",
    )
    action = models.CharField(max_length=50)
    scope = models.CharField(
        max_length=ID_LENGTH, blank=True, help_text="The id of the league that it concerns."
    )
    subjects = models.JSONField(default=dict, help_text="Role → [model label, id].")
    facts = models.JSONField(default=dict)
    overridden = models.JSONField(default=list, help_text="Codes of the rules that were set aside.")
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["-at", "-id"]
        indexes = [
            models.Index(fields=["-at"]),
            models.Index(fields=["scope", "-at"]),
            models.Index(fields=["at"], condition=~models.Q(reason=""), name="with_a_reason"),
        ]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.action} at {self.at}"


class Heartbeat(models.Model):
    """When a periodic job last ran to its end."""

    job = models.CharField(max_length=50, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job
