"""A result as it is sent, and a game as it is read."""

from decimal import Decimal
from typing import Any

from django.db.models import Prefetch, QuerySet
from rest_framework import serializers

from leagues.models import Game, Placing
from leagues.rules.games import Entry
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.fields import NumberField, PageField, ReasonField, WarningsField
from pubpoker.api.overrides import OverridingSerializer
from scoring.ranking import PRECISION
from scoring.results import Finish, Part, Result

MAX_GIVEN_POINTS = Decimal(100_000_000)
MAX_VERSION = 2**31 - 1


class FinishSerializer(serializers.Serializer[Finish]):
    player = serializers.CharField(
        max_length=50, allow_null=True, help_text="Null for someone whose name nobody knows."
    )
    place = serializers.IntegerField(
        min_value=1,
        max_value=MAX_PLAYERS,
        default=None,
        allow_null=True,
        help_text="Needed only for ties.",
    )
    points = NumberField(
        source="given_points",
        min_value=-MAX_GIVEN_POINTS,
        max_value=MAX_GIVEN_POINTS,
        default=None,
        allow_null=True,
        help_text="Only for history that kept its own points.",
    )

    def validate_points(self, points: Decimal | None) -> Decimal | None:
        """Rounded as they will be stored, so that the same game sent again is seen to be so."""
        return None if points is None else points.quantize(PRECISION)


class ResultSerializer(serializers.Serializer[Result]):
    played_on = serializers.DateField()
    placings = FinishSerializer(source="finishes", many=True)


class SentGameSerializer(OverridingSerializer):
    """Its validated data holds the result as an `entry`."""

    played_on = serializers.DateField()
    placings = serializers.ListSerializer[Finish](
        child=FinishSerializer(),
        max_length=MAX_PLAYERS,
        error_messages={"max_length": "A game can have at most {max_length:,} players."},
        help_text="Winner first.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        listed = [
            _finish(position, **each) for position, each in enumerate(attrs.pop("placings"), 1)
        ]
        order = sorted(enumerate(listed, 1), key=lambda each: each[1].place or each[0])
        # A message must point at the placing as it was sent, wherever sorting has put it.
        sources = tuple(
            "" if sent == now else f"Placing {sent}" for now, (sent, _) in enumerate(order, 1)
        )
        result = Result(attrs.pop("played_on"), tuple(finish for _, finish in order))
        return {**attrs, "entry": Entry(result, sources)}


class AmendmentSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=0, max_value=MAX_VERSION, help_text="The version that the caller last read."
    )
    reason = ReasonField()


class CorrectedGameSerializer(SentGameSerializer, AmendmentSerializer):
    pass


class PartSerializer(serializers.Serializer[Part]):
    label = serializers.CharField()  # type: ignore[assignment]
    points = NumberField()


class PlacingSerializer(serializers.Serializer[Placing]):
    player = serializers.CharField(source="entry.player_id", allow_null=True)
    name = serializers.CharField(source="entry.player.name", allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    points = NumberField(allow_null=True, help_text="Null while the game is unscored.")
    parts = PartSerializer(many=True, help_text="The sum behind the points.")


class GameSerializer(serializers.ModelSerializer[Game]):
    league = serializers.CharField(source="season.league_id")
    ranked = serializers.SerializerMethodField()
    placings = PlacingSerializer(many=True)
    url = PageField()

    class Meta:
        model = Game
        fields = read_only_fields = [
            "id",
            "season",
            "league",
            "week",
            "played_on",
            "status",
            "version",
            "ranked",
            "is_history",
            "placings",
            "url",
        ]

    def get_ranked(self, game: Game) -> bool:
        """Whether its rule book counts it. The pub book has no unranked games."""
        return True


class ReceiptSerializer(GameSerializer):
    warnings = WarningsField()

    class Meta(GameSerializer.Meta):
        fields = [*GameSerializer.Meta.fields, "warnings"]


def with_placings(games: QuerySet[Game]) -> QuerySet[Game]:
    """All that `GameSerializer` reads."""
    placings = Prefetch("placings", Placing.objects.select_related("entry__player"))
    return games.select_related("season__league").prefetch_related(placings)


def _finish(
    position: int, player: str | None, place: int | None, given_points: Decimal | None
) -> Finish:
    if place is None and given_points is None:
        place = position
    return Finish(player, place, given_points)
