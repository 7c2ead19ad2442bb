from django.db import models
from django.utils import timezone


class Mail(models.Model):
    """A message that is owed. It is written out only as it is sent, so no link is ever stored."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        PRINTED = "printed", "Printed in the log, for want of a mail server"
        FAILED = "failed", "Refused for good, or tried for a week"
        DROPPED = "dropped", "No longer due, or dismissed by head office"

    key = models.CharField(max_length=400, unique=True, help_text="What it is for: sent once.")
    to = models.EmailField()
    template = models.CharField(max_length=100)
    context = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    next_try_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    sent_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=300, blank=True, help_text="Why the last try failed.")

    MOST_ATTEMPTS = 35
    """About a week's. A message that has not gone by then is given up."""

    class Meta:
        indexes = [models.Index(fields=["state", "next_try_at"], name="mail_by_state")]

    def __str__(self) -> str:
        return self.key
