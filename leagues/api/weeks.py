"""A week: its state, its rest and its deadline. Also what an organiser has due."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.api.requests import AnswerSerializer, ExtensionSerializer, NewDeadlineSerializer
from leagues.models import Week
from leagues.queries.due import DueWeek, due_from
from leagues.rules.games import OCCUPYING
from leagues.rules.weeks import WeekState
from leagues.services import weeks
from pubpoker.api.decorators import accepts, ok_or_created, post_action
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet

WEEKS = Week.objects.select_related("season__league").prefetch_related("games")
WEEK_STATES = [state.value for state in WeekState]


class WeekSummarySerializer(serializers.Serializer[Week]):
    id = serializers.CharField()
    season = serializers.CharField(source="season_id")
    league = serializers.CharField(source="season.league_id")
    league_name = serializers.CharField(source="season.league.name")
    number = serializers.IntegerField()
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()
    deadline = serializers.DateTimeField(help_text="The first instant that is late.")
    due_on = serializers.DateField(help_text="The last day that is on time.")
    state = serializers.ChoiceField(WEEK_STATES)
    note = serializers.CharField(allow_blank=True, help_text="Why it is a rest.")
    extension_waiting = serializers.BooleanField()


class WeekSerializer(WeekSummarySerializer):
    game = serializers.SerializerMethodField()

    def get_game(self, week: Week) -> str | None:
        """The published or held game that fills it."""
        return next((game.pk for game in week.games.all() if game.status in OCCUPYING), None)


class RestSerializer(OverridingSerializer):
    note = serializers.CharField(max_length=100, default="", allow_blank=True, help_text="Public.")


class DueWeekSerializer(DerivedSerializer[DueWeek]):
    week = WeekSummarySerializer()
    urgent = serializers.BooleanField()


class WeekViewSet(LeagueScopedViewSet[Week]):
    """One week. `seasons/{id}/weeks/` lists them."""

    queryset = WEEKS
    serializer_class = WeekSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.respond(self.find(Power.READ))

    @accepts(RestSerializer)
    @action(detail=True, methods=["post"])
    def rest(self, request: Request, pk: str) -> Response:
        """Say that no game was played, or will be. Past the deadline, that takes an override."""
        weeks.mark_rest([self.find(Power.ORGANISE)], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @extend_schema(responses={200: WeekSerializer})
    @rest.mapping.delete
    def cancel_rest(self, request: Request, pk: str) -> Response:
        """Take back a rest, before the week's deadline."""
        weeks.cancel_rest(self.find(Power.ORGANISE), actor=self.actor)
        return self._respond_with_week()

    @post_action(ExtensionSerializer, responses=ok_or_created(ExtensionSerializer))
    def extension(self, request: Request, pk: str) -> Response:
        """Ask for more time, once, before the deadline. The same request again answers 200."""
        week = self.find(Power.ORGANISE)
        fields = self.validated()
        asked, new = weeks.ask_for_extension(week, actor=self.actor, **fields)
        return self.respond(asked, ExtensionSerializer, new=new)

    @post_action(NewDeadlineSerializer)
    def extend(self, request: Request, pk: str) -> Response:
        """Move the deadline, whether or not that was asked. A void week takes an override."""
        week = self.find(Power.GOVERN)
        weeks.extend_deadline([week], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @post_action(AnswerSerializer)
    def refuse_extension(self, request: Request, pk: str) -> Response:
        """Turn down the week's request for more time."""
        week = self.find(Power.GOVERN)
        weeks.refuse_extension([week], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @post_action()
    def let_void_stand(self, request: Request, pk: str) -> Response:
        """Clear a voided week from head office's board."""
        weeks.let_void_stand([self.find(Power.GOVERN)], actor=self.actor)
        return self._respond_with_week()

    def _respond_with_week(self) -> Response:
        return self.respond(self.find(Power.READ))


class DueViewSet(ApiViewSet[Any]):
    """The weeks for which the caller owes a result, in all their leagues, soonest first."""

    serializer_class = DueWeekSerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request) -> Response:
        return self.paginate(due_from(self.actor).weeks)
