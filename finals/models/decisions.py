"""What people decided, kept apart from what is worked out."""

from django.db import models
from django.utils import timezone

from finals.models.finals import Championship
from finals.rules.trip import CashReason
from leagues.models import Player, Round, Season


class Draw(models.Model):
    """Where a draw put one of the players who share a rank."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="draws")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField(help_text="Only positions in one draw can be compared.")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="drawn_once")]


class Choice(models.Model):
    """Which seat a player keeps, when two are level on rank and points."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="chooses_once")]


class StaysHome(models.Model):
    """A winner who cannot travel."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="staying_home")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["championship", "player"], name="stays_home_once")
        ]


class Eligibility(models.Model):
    """What was known of a holiday's winner when the championship closed, or they were erased."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="eligibilities")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    under_age = models.BooleanField()
    barred = models.BooleanField(help_text="From the table. It counts once that has been played.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["championship", "player"], name="eligible_once")
        ]
        verbose_name_plural = "eligibilities"


class Payment(models.Model):
    """Cash in place of a holiday, once it has been paid."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="payments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    reason = models.CharField(
        max_length=15, choices=[(each.value, each.value) for each in CashReason]
    )
    number = models.PositiveSmallIntegerField(default=1, help_text="Among theirs for this reason.")
    pence = models.PositiveIntegerField()
    paid_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["championship", "player", "reason", "number"], name="each_sum_paid_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.pence} pence, {self.reason}"
