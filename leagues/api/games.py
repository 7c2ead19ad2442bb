"""Sending, reading and changing games."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, prefetch_related_objects
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power, shows_money
from leagues.api.base import LeagueScopedViewSet, PublicViewSet
from leagues.api.money import withhold_money
from leagues.api.requests import CorrectionSerializer
from leagues.api.results import (
    AmendmentSerializer,
    CorrectedGameSerializer,
    GameSerializer,
    ReceiptSerializer,
    ResultSerializer,
    SentGameSerializer,
    placings_to_show,
    with_placings,
)
from leagues.models import CorrectionRequest, Game, GameVersion, Placing
from leagues.models.games import STATUS_CHOICES
from leagues.queries.games import HistoryEntry, history
from leagues.rules.games import GameStatus
from leagues.services import corrections
from leagues.services.games import kept_as_late, publish_game
from pubpoker.api.decorators import accepts, list_action, post_action
from pubpoker.api.errors import FailureSerializer, problem_response
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.pagination import NextPagination
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.problems import Problem

GAMES = with_placings(Game.objects.all())
MAX_PLACINGS = 4000
"""On a page of games."""
AMENDED = {
    200: ReceiptSerializer,
    202: OpenApiResponse(CorrectionSerializer, "Its deadline has passed, so head office is asked."),
}


class GamePagination(NextPagination):
    def rows_that_fit(self, queryset: Any, start: int, limit: int) -> int:
        if not isinstance(queryset, QuerySet):
            return limit
        last = Placing.objects.filter(game=OuterRef("pk")).order_by("-position").values("position")
        sizes = queryset.annotate(size=Subquery(last[:1])).values_list("pk", "size")
        totals = accumulate(size or 0 for _, size in sizes[start : start + limit])
        return next((max(n, 1) for n, total in enumerate(totals) if total > MAX_PLACINGS), limit)


class GameConflictSerializer(FailureSerializer):
    game = serializers.CharField(required=False, help_text="The id of a result kept as late.")


class VersionSerializer(serializers.Serializer[HistoryEntry]):
    """`actor` and `reason` are there only for the league's organisers and head office."""

    version = serializers.IntegerField(source="version.number")
    change = serializers.ChoiceField(GameVersion.Change.choices, source="version.change")
    status = serializers.ChoiceField(STATUS_CHOICES, source="version.status")
    at = serializers.DateTimeField(source="version.at")
    result = ResultSerializer(source="version.result")
    changes = serializers.ListField(child=serializers.CharField())
    overridden = serializers.ListField(child=serializers.CharField(), source="version.overridden")
    actor = serializers.CharField(source="version.actor", required=False)
    reason = serializers.CharField(source="version.reason", required=False, allow_blank=True)

    def to_representation(self, instance: HistoryEntry) -> dict[str, Any]:
        shown = super().to_representation(instance)
        withhold_money(shown["result"], self.context["season"], self.context["request"])
        if not self.context["power"].organises:
            del shown["actor"], shown["reason"]
        return shown


class SeasonGameFilters(Filters):
    status = filters.ChoiceFilter(choices=STATUS_CHOICES)
    player = id_filter("placings__entry__player")


class GameFilters(SeasonGameFilters):
    league = id_filter("season__league")
    season = id_filter("season")


def receipt_response(
    view: ApiViewSet[Any], game: Game, new: bool, warnings: Sequence[Problem]
) -> Response:
    """The response to a result that was published, held, or refused but kept as late."""
    if game.status == GameStatus.LATE and game.week:
        return problem_response(kept_as_late(game.week), game=game.pk)
    prefetch_related_objects([game], placings_to_show())
    held = game.status == GameStatus.HELD
    return view.respond(game, ReceiptSerializer, new=new, waiting=held, warnings=warnings)


class SeasonGameViewSet(LeagueScopedViewSet[Game]):
    """A season's games in date order, with those that are held, late or withdrawn."""

    queryset = GAMES
    serializer_class = GameSerializer
    filterset_class = SeasonGameFilters
    pagination_class = GamePagination

    def list(self, request: Request, pk: str) -> Response:
        season = self.find_season(Power.READ)
        return self.paginate(self.filter_queryset(GAMES.filter(season=season)))

    @accepts(
        SentGameSerializer,
        responses={
            200: OpenApiResponse(ReceiptSerializer, "The same game was already published."),
            201: OpenApiResponse(ReceiptSerializer, "Published."),
            202: OpenApiResponse(ReceiptSerializer, "Held unscored, while an extension waits."),
            409: OpenApiResponse(
                GameConflictSerializer, "`week_taken`, `game_taken` or `deadline_passed`."
            ),
        },
    )
    def create(self, request: Request, pk: str) -> Response:
        """Send a result. A late one is refused but kept, and an override can then publish it."""
        season = self.find_season(Power.ORGANISE)
        receipt = publish_game(season, actor=self.actor, **self.validated())
        return receipt_response(self, receipt.game, receipt.is_news, receipt.warnings)


class GameViewSet(PublicViewSet[Game]):
    """Games in date order, with those that are held, late or withdrawn."""

    queryset = GAMES
    serializer_class = GameSerializer
    filterset_class = GameFilters
    pagination_class = GamePagination
    league_path = "season__league"

    @accepts(CorrectedGameSerializer, responses=AMENDED)
    def update(self, request: Request, pk: str) -> Response:
        """Correct a game. 409 `stale_version` if it has changed since `version`."""
        game = self.find(Power.ORGANISE)
        fields = self.validated()
        return self._amended(*corrections.correct_with_warnings(game, actor=self.actor, **fields))

    @post_action(AmendmentSerializer, responses=AMENDED)
    def withdraw(self, request: Request, pk: str) -> Response:
        """Take a game out of the table, on the same terms as a correction."""
        game = self.find(Power.ORGANISE)
        fields = self.validated()
        return self._amended(corrections.withdraw_game(game, actor=self.actor, **fields))

    @post_action(OverridingSerializer, responses=ReceiptSerializer)
    def reinstate(self, request: Request, pk: str) -> Response:
        """Publish a late, held or withdrawn game. Past its deadline, that takes an override."""
        game = self.find(Power.ORGANISE)
        fields = self.validated()
        return self._amended(corrections.reinstate_game(game, actor=self.actor, **fields))

    @list_action(VersionSerializer)
    def versions(self, request: Request, pk: str) -> Response:
        """Every version, oldest first, with how it differs from the one before."""
        game = self.find(Power.READ)
        versions = history(game, with_money=shows_money(game.season, request))
        return self.paginate(versions, power=self.power, season=game.season)

    def _amended(
        self, outcome: Game | CorrectionRequest, warnings: Sequence[Problem] = ()
    ) -> Response:
        if isinstance(outcome, Game):
            return self.respond(GAMES.get(pk=outcome.pk), ReceiptSerializer, warnings=warnings)
        return self.respond(outcome, CorrectionSerializer, waiting=True)
