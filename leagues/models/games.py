"""Games, which are the facts, and the points and standings derived from them."""

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.models.leagues import League
from leagues.models.players import Player, RosterEntry
from leagues.models.seasons import Season, Week
from leagues.rules.games import OCCUPYING, GameStatus
from pubpoker.ids import Identified
from pubpoker.phrases import day
from scoring.results import Finish, Part, Result

STATUS_CHOICES = [(status.value, status.value.capitalize()) for status in GameStatus]


class Game(Identified):
    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    week = models.ForeignKey(Week, models.SET_NULL, null=True, related_name="games")
    played_on = models.DateField()
    status = models.CharField(max_length=10, choices=STATUS_CHOICES)
    version = models.PositiveIntegerField(default=1)
    is_history = models.BooleanField(default=False)

    class Meta:
        ordering = ["played_on", "id"]
        constraints = [
            # Only pub seasons have weeks, so this binds no other book.
            models.UniqueConstraint(
                fields=["week"],
                condition=Q(status__in=[status.value for status in OCCUPYING]),
                name="one_game_a_week",
            )
        ]

    def __str__(self) -> str:
        return f"the game of {day(self.played_on)}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def result(self) -> Result:
        """Needs `placings__entry` prefetched, or it costs a query for each player."""
        return Result(self.played_on, tuple(placing.finish for placing in self.placings.all()))


class Placing(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="placings")
    position = models.PositiveSmallIntegerField(help_text="Its order in the list, from 1.")
    entry = models.ForeignKey(
        RosterEntry, models.PROTECT, null=True, related_name="placings", help_text="Empty: unnamed."
    )
    place = models.PositiveSmallIntegerField(null=True)
    given_points = models.DecimalField(
        max_digits=18, decimal_places=9, null=True, help_text="From history that kept no places."
    )
    points = models.DecimalField(
        max_digits=18, decimal_places=9, null=True, help_text="Empty while the game is unscored."
    )
    breakdown = models.JSONField(default=list, help_text="The sum behind the points.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_placing_per_position"),
            models.UniqueConstraint(fields=["game", "entry"], name="player_listed_once"),
            models.CheckConstraint(condition=Q(place__gte=1), name="places_start_at_one"),
        ]

    def __str__(self) -> str:
        return f"placing {self.position} in game {self.game_id}"

    @property
    def finish(self) -> Finish:
        return Finish(self.entry.player_id if self.entry else None, self.place, self.given_points)

    @property
    def parts(self) -> list[Part]:
        return msgspec.convert(self.breakdown, list[Part])


class GameVersion(models.Model):
    """A game as it stood after each change. It holds players' ids, never their names."""

    class Change(models.TextChoices):
        ENTERED = "entered"
        CORRECTED = "corrected"
        WITHDRAWN = "withdrawn"
        REINSTATED = "reinstated"
        RELEASED = "released", "Published under an extension"
        REFUSED = "refused", "Extension refused"

    game = models.ForeignKey(Game, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    change = models.CharField(max_length=10, choices=Change)
    status = models.CharField(max_length=10, choices=STATUS_CHOICES)
    content = models.JSONField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    overridden = models.JSONField(default=list, help_text="Codes of the rules that were set aside.")
    reason = models.TextField(blank=True, help_text="Never public.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_version_each")]

    def __str__(self) -> str:
        return f"version {self.number} of game {self.game_id}"

    @property
    def result(self) -> Result:
        return msgspec.convert(self.content, Result)


class Standing(models.Model):
    """One row of a season's table. `rescore` is the only writer."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="standings")
    rank = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=21, decimal_places=9)
    played = models.PositiveSmallIntegerField()
    tie_note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_row_each")]

    def __str__(self) -> str:
        return f"rank {self.rank} in season {self.season_id}"
