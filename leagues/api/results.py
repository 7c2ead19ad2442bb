"""A result as it is sent, and a game as it is read."""

from decimal import Decimal
from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from leagues.access import shows_money
from leagues.api.money import AmountField, BalanceSerializer, GuardsMoney
from leagues.models import Game, Placing
from leagues.rules.games import MAX_GAMES_A_DAY, Entry, GameStatus
from leagues.sheets.limits import MAX_PLAYERS
from pubpoker.api.fields import NumberField, PageField, QuickSerializer, ReasonField, WarningsField
from pubpoker.api.overrides import OverridingSerializer
from scoring.custom.checks import MAX_KNOCKOUTS, MAX_WEIGHT
from scoring.custom.parameters import MAX_LABEL, MAX_POINTS
from scoring.house.checks import MAX_CHIPS, MAX_HANDS
from scoring.money import MAX_PRIZE, MAX_REBUYS
from scoring.ranking import PRECISION
from scoring.results import Away, Finish, Move, MoveReason, Part, Result

MAX_GIVEN_POINTS = 100_000_000
MAX_VERSION = 2**31 - 1


class MoveSerializer(serializers.Serializer[Move]):
    reason = serializers.ChoiceField(
        [each.value for each in MoveReason], help_text="`other` leaves the match unranked."
    )
    announced_on = serializers.DateField(help_text="For a poll, the day that it opened.")
    was_on = serializers.DateField(
        default=None, allow_null=True, help_text="If not the usual day of the same week."
    )

    def validate(self, attrs: dict[str, Any]) -> Move:
        return Move(MoveReason(attrs.pop("reason")), **attrs)


class AwaySerializer(serializers.Serializer[Away]):
    announced_on = serializers.DateField()

    def validate(self, attrs: dict[str, Any]) -> Away:
        return Away(**attrs)


class FinishSerializer(QuickSerializer[Finish]):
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
        help_text="Only for history that kept its own points. `given_points` takes its place.",
    )
    knocked_out_by = serializers.CharField(max_length=50, default=None, allow_null=True)
    chips = serializers.IntegerField(
        min_value=0, max_value=MAX_CHIPS, default=None, allow_null=True, help_text="A survivor's."
    )
    hands = serializers.ListField(
        child=serializers.CharField(max_length=100),
        max_length=MAX_HANDS,
        default=list,
        help_text="Winning hands, such as `As Ks Qs Js Ts`.",
    )
    won_draw = serializers.BooleanField(
        default=False, help_text="They won the host's draw between equal best hands."
    )
    rebuys = serializers.IntegerField(min_value=0, max_value=MAX_REBUYS, default=0)
    addons = serializers.IntegerField(min_value=0, max_value=MAX_REBUYS, default=0)
    knockouts = NumberField(
        min_value=0,
        max_value=MAX_KNOCKOUTS,
        default=None,
        allow_null=True,
        help_text="A count, in place of `knocked_out_by`. A shared one is 0.5.",
    )
    bonus = NumberField(
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        default=Decimal(0),
        help_text="Points on top. A penalty is below zero.",
    )
    bonus_label = serializers.CharField(max_length=MAX_LABEL, default="", allow_blank=True)
    prize_pence = serializers.IntegerField(
        min_value=0,
        max_value=MAX_PRIZE,
        default=None,
        allow_null=True,
        help_text="If any placing has one, these replace the payout table. Bounties are on top.",
    )

    def to_internal_value(self, data: Any) -> Any:
        """In a placing that was read back, `points` are the ones that were worked out."""
        if isinstance(data, dict) and "given_points" in data:
            data = {**data, "points": data["given_points"]}
        return super().to_internal_value(data)

    def validate_points(self, points: Decimal | None) -> Decimal | None:
        """Rounded as they will be stored, so that the same game sent again is seen to be so."""
        return None if points is None else points.quantize(PRECISION)


class OccasionSerializer(QuickSerializer[Any]):
    """All of a result but its placings. A rule book ignores what it has no use for."""

    played_on = serializers.DateField()
    number = serializers.IntegerField(
        min_value=1,
        max_value=MAX_GAMES_A_DAY,
        default=None,
        allow_null=True,
        help_text="Counts one date's games from 1. Left out, it is the next.",
    )
    dead_chips = serializers.IntegerField(min_value=0, max_value=MAX_CHIPS, default=0)
    moved = MoveSerializer(default=None, allow_null=True, help_text="Off the usual day.")
    away = AwaySerializer(default=None, allow_null=True, help_text="Out of town.")
    weight = NumberField(
        min_value=0,
        max_value=MAX_WEIGHT,
        default=Decimal(1),
        help_text="2 doubles the points.",
    )
    title = serializers.CharField(max_length=MAX_LABEL, default="", allow_blank=True)
    deal = serializers.BooleanField(
        default=False,
        help_text="Each `prize_pence` was agreed, so they must make the pool.",
    )


class ResultSerializer(OccasionSerializer):
    placings = FinishSerializer(source="finishes", many=True)


class SentGameSerializer(OccasionSerializer, OverridingSerializer):
    """Its validated data holds the result as an `entry`."""

    placings = serializers.ListSerializer[Finish](
        child=FinishSerializer(),
        max_length=MAX_PLAYERS,
        error_messages={"too_many": "A game can have at most {most:,} players."},
        help_text="Winner first.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        placings = attrs.pop("placings")
        listed = [_finish(position, **each) for position, each in enumerate(placings, 1)]
        order = sorted(enumerate(listed, 1), key=lambda each: each[1].place or each[0])
        # A message must point at the placing as it was sent, wherever sorting has put it.
        sources = tuple(
            "" if sent == now else f"Placing {sent}" for now, (sent, _) in enumerate(order, 1)
        )
        occasion = {name: attrs.pop(name) for name in OccasionSerializer._declared_fields}
        result = Result(finishes=tuple(finish for _, finish in order), **occasion)
        return {**attrs, "entry": Entry(result, sources)}


class AmendmentSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=0, max_value=MAX_VERSION, help_text="The version that the caller last read."
    )
    reason = ReasonField()


class CorrectedGameSerializer(SentGameSerializer, AmendmentSerializer):
    pass


class PartSerializer(QuickSerializer[Part]):
    label = serializers.CharField()  # type: ignore[assignment]
    points = NumberField()
    player = serializers.CharField(allow_null=True, help_text="Whose bounty it is.")


class PlacingSerializer(QuickSerializer[Placing]):
    player = serializers.CharField(source="entry.player_id", allow_null=True)
    name = serializers.CharField(source="entry.player.name", allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    points = NumberField(allow_null=True, help_text="Null while the game is unscored.")
    given_points = NumberField(allow_null=True, help_text="Set if history brought its own.")
    parts = PartSerializer(many=True, help_text="The sum behind the points.")
    dropped = serializers.BooleanField(help_text="Not among the player's best games.")
    knocked_out_by = serializers.CharField(source="knocked_out_by.player_id", allow_null=True)
    chips = serializers.IntegerField(allow_null=True)
    hands = serializers.ListField(child=serializers.CharField(), help_text="Best first.")
    won_draw = serializers.BooleanField()
    rebuys = serializers.IntegerField()
    addons = serializers.IntegerField()
    knockouts = NumberField(allow_null=True, help_text="Null unless they were given as a count.")
    bonus = NumberField()
    bonus_label = serializers.CharField(allow_blank=True)
    prize_pence = AmountField("Set by a deal, or typed in.")
    spent_pence = AmountField("All that they paid.")
    won_pence = AmountField("Their prize and bounties.")


class GameSerializer(GuardsMoney, serializers.ModelSerializer[Game]):
    season_path = "season"

    league = serializers.CharField(source="season.league_id")
    ranked = serializers.BooleanField(help_text="False if its rule book does not count it.")
    moved = MoveSerializer(allow_null=True)
    away = AwaySerializer(allow_null=True)
    weight = NumberField()
    money = serializers.SerializerMethodField()
    placings = PlacingSerializer(many=True)
    url = PageField()

    class Meta:
        model = Game
        fields = read_only_fields = [
            "id",
            "season",
            "league",
            "week",
            "night",
            "played_on",
            "number",
            "status",
            "version",
            "ranked",
            "unranked_because",
            "flag",
            "dead_chips",
            "moved",
            "away",
            "weight",
            "title",
            "deal",
            "money",
            "is_history",
            "placings",
            "url",
        ]

    @extend_schema_field(BalanceSerializer(allow_null=True))
    def get_money(self, game: Game) -> dict[str, Any] | None:
        """Null while it is unscored, or if the caller may not see it."""
        is_scored = game.status == GameStatus.PUBLISHED
        if not (is_scored and shows_money(game.season, self.context["request"])):
            return None
        balance = game.season.book.balance(game.result)
        return BalanceSerializer(balance).data if balance else None


class ReceiptSerializer(GameSerializer):
    warnings = WarningsField()

    class Meta(GameSerializer.Meta):
        fields = [*GameSerializer.Meta.fields, "warnings"]


def placings_to_show() -> "Prefetch[Any]":
    placings = Placing.objects.select_related("entry__player", "knocked_out_by")
    own = (field.name for field in Placing._meta.fields)
    return Prefetch(
        "placings", placings.only(*own, "entry__player__name", "knocked_out_by__player")
    )


def with_placings(games: QuerySet[Game]) -> QuerySet[Game]:
    """All that `GameSerializer` reads."""
    return games.select_related("season__league").prefetch_related(placings_to_show())


def _finish(
    position: int, place: int | None, given_points: Decimal | None, hands: list[str], **rest: Any
) -> Finish:
    if place is None and given_points is None:
        place = position
    return Finish(place=place, given_points=given_points, hands=tuple(hands), **rest)
