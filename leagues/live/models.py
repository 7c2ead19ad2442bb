"""A game that is run live, what was done in it, and a league's own blinds."""

from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from leagues.live.rules.actions import MAX_ACTION_ID, Action
from leagues.live.rules.play import Play
from leagues.live.rules.replay import LogEntry
from leagues.models import Draft, Game, League, Season
from pubpoker.ids import ID_LENGTH, Identified
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import day
from pubpoker.shared.prepared import Given, Prepared

CODE_LENGTH = 8


def new_code() -> str:
    """Letters alone, as it is typed with a TV's remote control."""
    return get_random_string(CODE_LENGTH, "bcdfghjkmnpqrstvwxyz")


class Tournament(Identified):
    """One game, played for a season or a final. It is guarded by that competition's lock."""

    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="tournaments")
    final = models.CharField(
        max_length=ID_LENGTH, blank=True, help_text="An id and no key, as the finals lie above."
    )
    played_on = models.DateField()
    number = models.PositiveSmallIntegerField(null=True, help_text="Counts a night's games.")
    started_at = models.DateTimeField(default=timezone.now)
    action_id = models.CharField(max_length=MAX_ACTION_ID, blank=True, help_text="Of its draw.")
    code = models.CharField(
        max_length=CODE_LENGTH, default=new_code, help_text="In the TV's link. The next game's too."
    )
    turn = models.PositiveIntegerField(default=1, help_text="The TV shows its code's highest.")
    start = models.JSONField(help_text="The game before its steps, which is usually the draw.")
    state = models.JSONField(help_text="The steps replayed on the start.")
    revision = models.PositiveIntegerField(default=1, help_text="Raised when its screens change.")
    draft = models.OneToOneField(Draft, models.SET_NULL, null=True, related_name="tournament")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="tournaments")
    published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-started_at", "-turn", "id"]
        indexes = [
            models.Index(fields=["final"], condition=~Q(final=""), name="final_tournaments"),
            models.Index(
                fields=["started_at"], condition=Q(published_at=None), name="tournaments_in_play"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(season__isnull=False, final="") | Q(season=None) & ~Q(final=""),
                name="played_for_a_season_or_a_final",
            ),
            models.UniqueConstraint(fields=["code", "turn"], name="one_game_on_a_tv"),
        ]

    def __str__(self) -> str:
        return f"{f'game {self.number}' if self.number else 'the game'} of {day(self.played_on)}"

    def get_absolute_url(self) -> str:
        return path_to("tournament", self.pk)

    @property
    def tv_path(self) -> str:
        return path_to("tv", self.code)

    @property
    def play(self) -> Play:
        return msgspec.convert(self.state, Play)

    @property
    def first_play(self) -> Play:
        return msgspec.convert(self.start, Play)

    def log(self) -> list[LogEntry]:
        """In the order of arrival."""
        steps = _log().all(tournament=self.pk)
        return [LogEntry(pk, at, msgspec.convert(content, Action)) for pk, at, content in steps]

    @staticmethod
    def state_of(play: Play) -> Any:
        return msgspec.json.decode(msgspec.json.encode(play))


class Step(models.Model):
    """One action that was sent. These are only ever added to, so a resend is always known."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="steps")
    action_id = models.CharField(max_length=MAX_ACTION_ID, blank=True)
    content = models.JSONField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(help_text="When it was played.")
    in_start = models.BooleanField(
        default=False, help_text="The game's start already holds its effect."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "action_id"], condition=~Q(action_id=""), name="applied_once"
            )
        ]


@cache
def _log() -> Prepared[tuple[str, datetime, Any]]:
    """No filter can be built while the models are loading."""
    steps = Step.objects.filter(tournament=Given("tournament"), in_start=False)
    return Prepared(steps.values_list("action_id", "at", "content"))


class SpareLink(models.Model):
    """A TV's link whose only game was thrown away. It shows its competition's next."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="spare_links")
    final = models.CharField(max_length=ID_LENGTH, blank=True)


class LeagueStructure(models.Model):
    """A league with no row plays its book's."""

    league = models.OneToOneField(League, models.CASCADE, related_name="structure")
    content = models.JSONField()
