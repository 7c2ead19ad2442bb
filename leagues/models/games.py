"""Games, which are the facts, and the points and standings derived from them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from leagues.models.leagues import League
from leagues.models.players import Player, RosterEntry
from leagues.models.seasons import Round, Season, Week
from leagues.rules.games import OCCUPYING, GameStatus
from pubpoker.ids import Identified
from pubpoker.shared.models import QuickModel
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import day, money
from scoring.results import Away, Finish, Move, Part, Result, extras_of, game_extras_of

STATUS_CHOICES = [(status.value, status.value.capitalize()) for status in GameStatus]


class Night(Identified):
    """The games of one date, where a book ranks them together and pays out a pot.

    Under any other book no game points to it, and it only holds that date's kitty.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="nights")
    played_on = models.DateField()
    paid_under = models.JSONField(
        null=True, help_text="The season's parameters when the first payment was made."
    )
    name_order = models.JSONField(
        default=list, help_text="Its players' ids, in the order that then decided spare pennies."
    )

    class Meta:
        ordering = ["played_on"]
        constraints = [
            models.UniqueConstraint(fields=["season", "played_on"], name="one_night_a_date")
        ]

    def __str__(self) -> str:
        return f"the night of {day(self.played_on)}"

    def get_absolute_url(self) -> str:
        return path_to("night", self.pk)

    @property
    def league(self) -> League:
        return self.season.league

    def amount(self, pence: int) -> str:
        """In words, and in its own season's currency."""
        return money(pence, self.season.book.currency)


class Game(Identified):
    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    week = models.ForeignKey(Week, models.SET_NULL, null=True, related_name="games")
    night = models.ForeignKey(Night, models.RESTRICT, null=True, related_name="games")
    imported_in = models.ForeignKey("Import", models.SET_NULL, null=True, related_name="games")
    played_on = models.DateField()
    number = models.PositiveSmallIntegerField(default=1, help_text="Counts one date's games.")
    status = models.CharField(max_length=10, choices=STATUS_CHOICES)
    version = models.PositiveIntegerField(default=1)
    is_history = models.BooleanField(default=False)
    limits_set_aside = models.JSONField(default=list, help_text="They stay so when it is edited.")
    dead_chips = models.PositiveIntegerField(default=0)
    moved = models.JSONField(null=True)
    away = models.JSONField(null=True)
    weight = models.DecimalField(max_digits=5, decimal_places=2, default=Decimal(1))
    title = models.TextField(blank=True)
    deal = models.BooleanField(default=False, help_text="The players agreed the prizes.")
    unranked_because = models.TextField(blank=True, help_text="Derived, like the points.")
    flag = models.TextField(blank=True, help_text="Derived: why some points went unawarded.")

    finishes: tuple[Finish, ...] | None = None
    """Set by whoever has read many games' placings at once, to spare `result` its queries."""

    class Meta:
        ordering = ["played_on", "number", "id"]
        indexes = [
            models.Index(
                fields=["week"], condition=Q(status=GameStatus.LATE.value), name="games_late"
            ),
            models.Index(fields=["-played_on", "-number", "id"], name="games_newest_first"),
            # SQLite shuns the key's own index, as it counts all the nulls as one value.
            models.Index(fields=["night"], condition=Q(night__isnull=False), name="games_by_night"),
        ]
        constraints = [
            # Only pub seasons have weeks, so this binds no other book.
            models.UniqueConstraint(
                fields=["week"],
                condition=Q(status__in=[status.value for status in OCCUPYING]),
                name="one_game_a_week",
            ),
            models.UniqueConstraint(
                fields=["season", "played_on", "number"],
                condition=Q(status=GameStatus.PUBLISHED.value),
                name="one_game_per_number",
            ),
        ]

    def __str__(self) -> str:
        return f"{f'game {self.number}' if self.numbered else 'the game'} of {day(self.played_on)}"

    def get_absolute_url(self) -> str:
        return path_to("game", self.pk)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.finishes = None
        super().refresh_from_db(*args, **kwargs)

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def numbered(self) -> bool:
        """Its date alone does not say which game it is."""
        return self.night_id is not None or self.number > 1

    @property
    def ranked(self) -> bool:
        return not self.unranked_because

    @property
    def result(self) -> Result:
        """With no `finishes`, prefetch `placings__entry`, or it costs a query for each player."""
        if self.finishes is None:
            return self.result_of(self.placings.all())
        return self._with(self.finishes)

    def result_of(self, placings: Iterable["Placing"]) -> Result:
        placings = list(placings)
        players = {each.entry_id: each.entry.player_id for each in placings if each.entry}
        rows = [
            {
                "player": players.get(each.entry_id),
                "place": each.place,
                "given_points": each.given_points,
                "knocked_out_by": players.get(each.knocked_out_by_id),
                **extras_of(each),
            }
            for each in placings
        ]
        return self._with(msgspec.convert(rows, tuple[Finish, ...]))

    def _with(self, finishes: tuple[Finish, ...]) -> Result:
        return Result(
            self.played_on,
            finishes,
            self.number,
            self.dead_chips,
            msgspec.convert(self.moved, Move | None),
            msgspec.convert(self.away, Away | None),
            self.is_history,
            **game_extras_of(self),
        )


class Placing(QuickModel):
    game = models.ForeignKey(Game, models.CASCADE, related_name="placings")
    position = models.PositiveSmallIntegerField(help_text="Its order in the list, from 1.")
    entry = models.ForeignKey(
        RosterEntry, models.PROTECT, null=True, related_name="placings", help_text="Empty: unnamed."
    )
    place = models.PositiveSmallIntegerField(null=True)
    given_points = models.DecimalField(
        max_digits=18, decimal_places=9, null=True, help_text="From history that kept no places."
    )
    knocked_out_by = models.ForeignKey(
        RosterEntry, models.PROTECT, null=True, related_name="knockouts"
    )
    chips = models.PositiveIntegerField(null=True)
    hands = models.JSONField(default=list)
    won_draw = models.BooleanField(default=False)
    rebuys = models.PositiveSmallIntegerField(default=0)
    addons = models.PositiveSmallIntegerField(default=0)
    knockouts = models.DecimalField(
        max_digits=6, decimal_places=2, null=True, help_text="Empty: counted from the collectors."
    )
    bonus = models.DecimalField(max_digits=8, decimal_places=2, default=Decimal(0))
    bonus_label = models.TextField(blank=True)
    prize_pence = models.PositiveBigIntegerField(null=True, help_text="From a deal or a file.")
    dropped = models.BooleanField(default=False, help_text="Not among the player's best games.")
    points = models.DecimalField(
        max_digits=18, decimal_places=9, null=True, help_text="Empty while the game is unscored."
    )
    breakdown = models.JSONField(default=list, help_text="The sum behind the points.")
    spent_pence = models.PositiveBigIntegerField(default=0, help_text="Derived, like the points.")
    won_pence = models.PositiveBigIntegerField(default=0, help_text="Derived: prize and bounties.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_placing_per_position"),
            models.UniqueConstraint(fields=["game", "entry"], name="player_listed_once"),
            models.CheckConstraint(condition=Q(place__gte=1), name="places_start_at_one"),
            models.CheckConstraint(
                condition=~Q(knocked_out_by=F("entry")), name="knocked_out_by_another"
            ),
        ]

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

    @property
    def result(self) -> Result:
        return msgspec.convert(self.content, Result)


class Standing(QuickModel):
    """One row of a season's table. Only `services.standings` writes it."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="standings")
    rank = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=21, decimal_places=9)
    played = models.PositiveSmallIntegerField()
    chips = models.PositiveBigIntegerField(default=0)
    ranked_on = models.DecimalField(
        max_digits=21,
        decimal_places=9,
        null=True,
        help_text="Their average or wins, if it decides.",
    )
    spent_pence = models.PositiveBigIntegerField(default=0)
    won_pence = models.PositiveBigIntegerField(default=0)
    tie_note = models.TextField(blank=True)
    previous_rank = models.PositiveIntegerField(
        null=True, help_text="Before the latest date's games. Empty if they were not in the table."
    )
    tally = models.JSONField(
        null=True, help_text="What the next game is scored from. Without it, all are rescored."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_row_each")]


class RoundTotal(models.Model):
    """A player's points in a round's public leagues. Only `update_round_totals` writes it.

    It is derived from the standings, and is stored so that the top of the national table comes
    from an index and not from a sum over every pub.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="totals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="round_totals")
    points = models.DecimalField(max_digits=24, decimal_places=9, default=0)
    played = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_total_each")]
        indexes = [models.Index(fields=["round", "-points"], name="round_totals_by_points")]
