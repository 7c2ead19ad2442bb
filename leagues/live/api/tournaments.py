"""Running a game live."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiResponse, PolymorphicProxySerializer
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.games import GameConflictSerializer, receipt_response
from leagues.api.results import ReceiptSerializer
from leagues.live.adapters.base import PublishOptions
from leagues.live.adapters.lookups import TOURNAMENTS, competition_of, run_by
from leagues.live.api import requests
from leagues.live.api.drawing import require_runner
from leagues.live.api.responses import TournamentSerializer, TournamentSummarySerializer
from leagues.live.models import Tournament
from leagues.live.services import closing, drawing
from leagues.live.services.playing import act
from leagues.live.services.publishing import publish_tournament
from pubpoker.api.decorators import accepts, post_action
from pubpoker.api.fields import PageField, WarningsField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.views import ApiViewSet, SerializerClass, no_content


class PublishedFinalSerializer(serializers.Serializer[Any]):
    final = serializers.CharField()
    version = serializers.IntegerField(help_text="Of its result.")
    url = PageField("path")
    warnings = WarningsField()


OUTCOME = PolymorphicProxySerializer(
    "TournamentOutcome", [ReceiptSerializer, PublishedFinalSerializer], None
)


class TournamentFilters(Filters):
    league = id_filter("season__league")
    unfinished = filters.BooleanFilter("published_at", "isnull")


class TournamentViewSet(mixins.ListModelMixin, ApiViewSet[Tournament]):
    """The tournaments that the caller can run, newest first."""

    queryset = TOURNAMENTS
    filterset_class = TournamentFilters

    def get_queryset(self) -> QuerySet[Tournament]:
        return run_by(self.actor).defer("state")

    def get_serializer_class(self) -> SerializerClass:
        return TournamentSerializer if self.detail else TournamentSummarySerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """The seats, the clock and who is out, as they stand."""
        tournament = get_object_or_404(TOURNAMENTS, pk=pk)
        competition_of(tournament).require_reader(request.user)
        return self.respond(tournament)

    def destroy(self, request: Request, pk: str) -> Response:
        """Throw away a tournament that has not been published."""
        drawing.discard_tournament(self._runnable(), actor=self.actor)
        return no_content()

    @post_action(requests.PressSerializer)
    def clock(self, request: Request, pk: str) -> Response:
        """Press one of the clock's buttons."""
        return self._act()

    @post_action(requests.KnockoutSerializer)
    def knockouts(self, request: Request, pk: str) -> Response:
        """Put out one player, or several on one hand. The tables balance or merge."""
        return self._act()

    @post_action(requests.UndoSerializer)
    def undo(self, request: Request, pk: str) -> Response:
        """Take back a knockout, with the moves that it caused, or a press of the clock."""
        return self._act()

    @post_action(requests.MovedSerializer)
    def moved(self, request: Request, pk: str) -> Response:
        """Mark the `waiting_moves` as done, which takes them off the phones and the TV."""
        return self._act()

    @post_action(requests.ArrivalSerializer)
    def arrivals(self, request: Request, pk: str) -> Response:
        """Seat players who came late."""
        return self._act()

    @post_action(requests.RemovalSerializer)
    def removals(self, request: Request, pk: str) -> Response:
        """Take out someone who was entered by mistake. They get no place."""
        return self._act()

    @post_action(requests.WinningHandSerializer)
    def hands(self, request: Request, pk: str) -> Response:
        """Note a winning hand in a House game."""
        return self._act()

    @post_action(requests.HandDrawSerializer)
    def hand_draw(self, request: Request, pk: str) -> Response:
        """Record the draw between equal best hands."""
        return self._act()

    @post_action(requests.ChipCountSerializer)
    def stacks(self, request: Request, pk: str) -> Response:
        """Give the survivors' chips, once a House game or a national has stopped."""
        return self._act()

    @accepts(requests.RestructureSerializer)
    @action(detail=True, methods=["put"])
    def structure(self, request: Request, pk: str) -> Response:
        """Change this game's blinds and stack. A new `table_size` draws the seats again."""
        return self._act()

    @post_action()
    def new_link(self, request: Request, pk: str) -> Response:
        """Change the TV's `url`. The old one stops working."""
        return self.respond(drawing.change_tv_link(self._runnable(), actor=self.actor))

    @post_action()
    def reopen(self, request: Request, pk: str) -> Response:
        """Carry on with a game whose result was withdrawn, or that a result cut short."""
        return self.respond(closing.reopen_tournament(self._runnable(), actor=self.actor))

    @post_action(
        requests.FinishingSerializer,
        responses={
            200: OpenApiResponse(OUTCOME, "It was already published."),
            201: OpenApiResponse(OUTCOME, "Published."),
            202: OpenApiResponse(OUTCOME, "Held unscored, while an extension waits."),
            409: OpenApiResponse(GameConflictSerializer, "`still_playing`, or as for any result."),
        },
    )
    def publish(self, request: Request, pk: str) -> Response:
        """Publish the result. The reply is the game or, for a final, its result's version."""
        tournament = self._runnable()
        sent = self.validated()
        count = sent.pop("count")
        done = publish_tournament(tournament, PublishOptions(**sent), actor=self.actor, count=count)
        if done.game is None:
            path = competition_of(tournament).path
            result = {"final": tournament.final, "version": done.version, "path": path}
            return self.respond(
                result, PublishedFinalSerializer, new=done.is_news, warnings=done.warnings
            )
        return receipt_response(self, done.game, done.is_news, done.warnings)

    def _runnable(self) -> Tournament:
        tournament = get_object_or_404(TOURNAMENTS, pk=self.kwargs["pk"])
        require_runner(competition_of(tournament), self.request)
        return tournament

    def _act(self) -> Response:
        return self.respond(act(self._runnable(), actor=self.actor, **self.validated()))
