"""Players, and their places on leagues' rosters."""

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from leagues.models.leagues import League
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.ids import Identified
from pubpoker.shared.models import QuickModel
from pubpoker.shared.paths import path_to

MAX_NOTE_LENGTH = 30
PRIVATE_DETAILS = ("born_on", "email", "phone")


class Player(Identified):
    """One person, across every league that they play in. All but the name is private."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    home_league = models.ForeignKey(League, models.PROTECT, related_name="home_players")
    adult_confirmed_at = models.DateTimeField(default=timezone.now)
    born_on = models.DateField("birth date", null=True, blank=True)
    email = models.EmailField("e-mail address", blank=True)
    phone = models.CharField(max_length=30, blank=True)
    searchable = models.BooleanField("found by search", default=True)
    wants_results = models.BooleanField("results by e-mail", default=False)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="players",
        help_text="Set once they have claimed their page.",
    )
    claim_salt = models.CharField(
        max_length=32, blank=True, help_text="Signs the link to claim it."
    )
    claim_email = models.EmailField(
        blank=True, help_text="Given by someone who is claiming it, and not proved yet."
    )
    erased_on = models.DateField(null=True, blank=True)
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        related_name="duplicates",
        help_text="Set on a duplicate, which is then on no roster. Its id leads to this player.",
    )

    class Meta:
        ordering = [Lower("name"), "id"]
        indexes = [
            models.Index(
                fields=["erased_on"], condition=models.Q(erased_on__isnull=False), name="erased"
            ),
            models.Index(fields=["name"], name="namesakes"),
            # SQLite shuns the key's own index, as it counts all the nulls as one value.
            models.Index(
                fields=["account"], condition=models.Q(account__isnull=False), name="claimed"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(merged_into=models.F("id")), name="merged_into_another"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("player", self.pk)

    @property
    def address(self) -> str:
        """Where results and offers go. An account's address has been proved, so it comes first."""
        return self.account.email if self.account else self.email


class RosterEntry(QuickModel):
    """A player's place in a league. It outlasts seasons, so each starts with the last's roster."""

    league = models.ForeignKey(League, models.CASCADE, related_name="roster")
    player = models.ForeignKey(Player, models.PROTECT, related_name="roster_entries")
    active = models.BooleanField(default=True, help_text="False once they have stopped coming.")
    guest = models.BooleanField(default=False, help_text="Can win money, but not the trophy.")
    guest_in = models.JSONField(
        default=dict,
        blank=True,
        help_text="A finished season's id → what `guest` was as it ended, if that differs now.",
    )
    came_with_result = models.BooleanField(
        default=False, help_text="Added by a result, and removed if no result has them any more."
    )
    note = models.CharField(
        max_length=MAX_NOTE_LENGTH,
        blank=True,
        help_text="Public. It follows their name while someone else on the roster shares that.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="on_roster_once")]
        verbose_name_plural = "roster entries"

    def __str__(self) -> str:
        return f"{self.player} in {self.league}"

    def is_guest_in(self, season_id: str) -> bool:
        return bool(self.guest_in.get(season_id, self.guest))


class RosterRequest(Identified):
    """A league that feeds no finals asks to put another league's player on its roster."""

    class State(models.TextChoices):
        WAITING = "waiting"
        AGREED = "agreed"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"

    league = models.ForeignKey(League, models.CASCADE, related_name="roster_requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="roster_requests")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-asked_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_roster_request")
        ]
