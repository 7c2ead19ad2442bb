from hashlib import sha256

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models.games import Game
from leagues.models.leagues import League
from leagues.models.seasons import Season
from leagues.models.uploads import Upload
from pubpoker.ids import ID_LENGTH


class Draft(Upload):
    """A result on its way to the preview. It stops no deadline."""

    class Way(models.TextChoices):
        TAP = "tap"
        PASTE = "paste"
        UPLOAD = "upload"

    season = models.ForeignKey(Season, models.CASCADE, related_name="drafts")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    way = models.CharField(max_length=10, choices=Way)
    played_on = models.DateField(null=True, help_text="The date of its first game.")
    text = models.TextField(blank=True, help_text="What was pasted, so that it can be edited.")
    corrects = models.ForeignKey(Game, models.CASCADE, null=True, related_name="drafts")
    corrects_version = models.PositiveIntegerField(null=True)
    result_path = models.CharField(
        max_length=100, blank=True, help_text="Once published: the page that a second tap opens."
    )

    class Meta:
        ordering = ["-saved_at"]

    def __str__(self) -> str:
        return f"draft {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("preview", args=[self.pk])

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def fingerprint(self) -> str:
        return sha256(msgspec.json.encode(self.content, order="sorted")).hexdigest()[:16]

    @property
    def picked_players(self) -> set[str]:
        """The ids of those who were picked from the roster, and not typed."""
        games = self.proposal.games if self.content else ()
        return {line.player for game in games for line in game.lines if line.player}

    def forget_names(self) -> None:
        super().forget_names()
        self.text = ""


class ClosedDraft(models.Model):
    """What became of a draft that has been deleted, for a page of it that is still open."""

    class Fate(models.TextChoices):
        THROWN_AWAY = "thrown_away", "This draft was thrown away. Nothing in it was published."
        PUBLISHED = "published", "This draft was published."
        OVERTAKEN = "overtaken", "You published another draft of this game, which replaced this."
        EXPIRED = "expired", "This draft was left unpublished for too long, and was cleared."
        ERASURE = "erasure", "This draft was deleted when one of the league's players was erased."
        SEASON_DELETED = "season_deleted", "This draft was deleted with its season."

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, help_text="The draft's.")
    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="closed_drafts"
    )
    fate = models.CharField(max_length=20, choices=Fate)
    result_path = models.CharField(max_length=100, blank=True, help_text="What was published.")
    closed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"closed draft {self.pk}"
