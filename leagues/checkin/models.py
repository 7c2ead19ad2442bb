"""One night's check-in at a league, and those who have used it."""

from datetime import date, datetime, time

from django.db import models
from django.db.models import Q
from django.utils import timezone

from leagues.models import League, Player
from leagues.rules.weeks import DAY, SMALL_HOURS
from pubpoker.ids import ID_LENGTH, Identified, new_id
from pubpoker.shared.paths import path_to


def current_night(league: League) -> date:
    return (timezone.localtime(timezone=league.zone) - SMALL_HOURS).date()


class CheckIn(Identified):
    """It and its arrivals are guarded by the league's lock."""

    league = models.ForeignKey(League, models.CASCADE, related_name="check_ins")
    night = models.DateField()
    code = models.CharField(max_length=ID_LENGTH, default=new_id, unique=True)
    closed = models.BooleanField(default=False, help_text="By the host, before the night ended.")
    code_replaced = models.BooleanField(
        default=False, help_text="The poster's link and the TV's then stop leading to the code."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "night"], name="one_check_in")]

    def __str__(self) -> str:
        return f"check-in at {self.league}"

    def get_absolute_url(self) -> str:
        """Whoever has this address can check in."""
        return path_to("check-in", self.code)

    @property
    def starts_at(self) -> datetime:
        return datetime.combine(self.night, time(), self.league.zone) + SMALL_HOURS

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + DAY

    @property
    def has_ended(self) -> bool:
        return timezone.now() >= self.ends_at

    @property
    def is_open(self) -> bool:
        return not (self.closed or self.has_ended)


class Arrival(Identified):
    """Someone who says that they are here. One who is turned away is deleted."""

    check_in = models.ForeignKey(CheckIn, models.CASCADE, related_name="arrivals")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="arrivals")
    name = models.TextField(blank=True, help_text="A newcomer's, until they are accepted.")
    proved = models.BooleanField(
        default=False, help_text="They were signed in as the player, and so agree to join."
    )
    accepted = models.BooleanField(default=False)
    arrived_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["arrived_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["check_in", "player"], name="checked_in_once"),
            models.CheckConstraint(
                condition=Q(player__isnull=False, name="") | Q(player=None, accepted=False),
                name="a_player_or_a_waiting_newcomer",
            ),
        ]

    def __str__(self) -> str:
        return self.player.name if self.player else self.name

    def get_absolute_url(self) -> str:
        return path_to("arrival", self.check_in_id, self.pk)

    @property
    def league(self) -> League:
        return self.check_in.league
