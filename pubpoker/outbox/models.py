from django.db import models
from django.db.models import Q
from django.utils import timezone


class Mail(models.Model):
    """A message that is owed. It is written out only as it is sent, so no link is ever stored."""

    key = models.CharField(max_length=400, unique=True, help_text="What it is for: sent once.")
    to = models.EmailField()
    template = models.CharField(max_length=100)
    context = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    next_try_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    MOST_ATTEMPTS = 35
    """About a week's. An address that is still refused by then is given up."""

    class Meta:
        indexes = [
            models.Index(fields=["next_try_at"], condition=Q(sent_at=None), name="mail_waiting")
        ]

    def __str__(self) -> str:
        return self.key
