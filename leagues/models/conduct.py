from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from leagues.models.leagues import League
from leagues.models.players import Player
from leagues.models.requests import MAX_REASON_LENGTH
from pubpoker.ids import Identified


class Sanction(Identified):
    """Only its league's organisers and head office may know of it."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        SUSPENSION = "suspension"
        BAR = "bar"

    player = models.ForeignKey(Player, models.PROTECT, related_name="sanctions")
    league = models.ForeignKey(League, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    grounds = models.TextField(max_length=1000)
    starts_on = models.DateField()
    ends_on = models.DateField(null=True, blank=True, help_text="A suspension's last day.")
    everywhere_from = models.DateField(
        null=True, help_text="From when head office has extended it to every pub."
    )
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)
    lifted_at = models.DateTimeField(null=True)
    lifted_because = models.TextField(max_length=MAX_REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["-recorded_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="suspension", ends_on__isnull=False, ends_on__gte=F("starts_on"))
                | ~Q(kind="suspension") & Q(ends_on=None),
                name="only_a_suspension_ends",
            ),
            models.CheckConstraint(
                condition=~Q(kind="warning") | Q(everywhere_from=None), name="warnings_stay_local"
            ),
        ]

    def __str__(self) -> str:
        return f"a {self.kind}"

    def get_absolute_url(self) -> str:
        return reverse("conduct", args=[self.league_id])

    @property
    def spent(self) -> bool:
        return bool(self.lifted_at) or (self.ends_on or date.max) < self.league.today

    @property
    def can_extend(self) -> bool:
        return self.kind != self.Kind.WARNING and not self.spent and not self.everywhere_from
