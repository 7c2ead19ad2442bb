"""Checking in: the host's routes, and those that need only the night's code."""

from typing import Any

from allauth.core import ratelimit
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiResponse, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied, Throttled
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.checkin.models import Arrival, CheckIn
from leagues.checkin.queries import names
from leagues.checkin.queries.arrivals import ArrivalRow, arrival_rows
from leagues.checkin.queries.nights import ARRIVALS, CHECK_INS, tonight
from leagues.checkin.queries.progress import ClockFace, Progress, progress_of
from leagues.checkin.services import answering, arriving, opening
from leagues.live.api.responses import LevelSerializer
from leagues.live.rules.seating import TableSeat
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.api.decorators import accepts, list_action, ok_or_created, post_action
from pubpoker.api.errors import FailureSerializer, ProblemSerializer
from pubpoker.api.overrides import sends_override
from pubpoker.api.routing import route
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet
from pubpoker.ids import ID_LENGTH
from pubpoker.shared.links import absolute
from pubpoker.shared.problems import Problem, Refused


class ArrivalRowSerializer(DerivedSerializer[ArrivalRow]):
    pass


class OwnSeatSerializer(DerivedSerializer[TableSeat]):
    pass


class OwnClockSerializer(DerivedSerializer[ClockFace]):
    level = LevelSerializer()
    next_level = LevelSerializer(allow_null=True)


class ArrivalProgressSerializer(DerivedSerializer[Progress]):
    seat = OwnSeatSerializer(allow_null=True)
    moved_from = OwnSeatSerializer(allow_null=True)
    clock = OwnClockSerializer(allow_null=True)


class AcceptanceSerializer(DerivedSerializer[answering.Acceptance]):
    left_waiting = ProblemSerializer(many=True)


class CheckInSerializer(serializers.ModelSerializer[CheckIn]):
    is_open = serializers.BooleanField()
    ends_at = serializers.DateTimeField()
    link = serializers.SerializerMethodField(help_text="What the QR code holds.")
    arrivals = serializers.SerializerMethodField()

    class Meta:
        model = CheckIn
        fields = ["id", "league", "night", "is_open", "ends_at", "code", "link", "arrivals"]
        read_only_fields = ["league", "night", "code"]

    def get_link(self, check_in: CheckIn) -> str:
        return absolute(check_in.get_absolute_url())

    @extend_schema_field(ArrivalRowSerializer(many=True))
    def get_arrivals(self, check_in: CheckIn) -> Any:
        rows = arrival_rows(check_in, self.context["request"].user)
        return ArrivalRowSerializer(rows, many=True).data


class TurnAwaySerializer(serializers.Serializer[None]):
    arrivals = serializers.ListField(
        child=serializers.CharField(max_length=ID_LENGTH), max_length=arriving.MAX_WAITING
    )


class AcceptSerializer(TurnAwaySerializer):
    who = serializers.CharField(
        max_length=ID_LENGTH, default="", help_text="For a newcomer: one of `may_be`, or `new`."
    )
    guest = serializers.BooleanField(default=False, help_text="For those new to the roster.")


class NameSearchSerializer(serializers.Serializer[None]):
    q = serializers.CharField(min_length=names.SHORTEST_SEARCH, max_length=MAX_NAME_LENGTH)


class FoundPlayerSerializer(serializers.Serializer[None]):
    id = serializers.CharField()
    name = serializers.CharField()
    note = serializers.CharField(help_text="Where they play, if it is not here.")


class NewArrivalSerializer(serializers.Serializer[None]):
    player = serializers.CharField(max_length=ID_LENGTH, default="")
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, default="", help_text="If new.")
    adult = serializers.BooleanField(default=False)


class OwnArrivalSerializer(serializers.ModelSerializer[Arrival]):
    name = serializers.CharField(source="__str__")
    progress = serializers.SerializerMethodField()

    class Meta:
        model = Arrival
        fields = ["id", "player", "name", "progress"]

    @extend_schema_field(ArrivalProgressSerializer)
    def get_progress(self, arrival: Arrival) -> Any:
        return ArrivalProgressSerializer(progress_of(arrival)).data


class LeagueCheckInViewSet(LeagueScopedViewSet[CheckIn]):
    serializer_class = CheckInSerializer
    permission_classes = [IsAuthenticated]

    def retrieve(self, request: Request, pk: str) -> Response:
        """Tonight's check-in, with its arrivals in order. It is 404 until one has been opened."""
        return self.respond(self._tonight())

    @accepts(None)
    def open(self, request: Request, pk: str) -> Response:
        """Open tonight's check-in, or open it again. It ends at 06:00."""
        league = self.find_league(Power.ORGANISE)
        return self.respond(opening.open_check_in(league, actor=self.actor))

    @accepts(None)
    def close(self, request: Request, pk: str) -> Response:
        """Nobody else can check in. Those waiting can still be accepted."""
        return self.respond(opening.close_check_in(self._tonight(), actor=self.actor))

    @accepts(None)
    def new_code(self, request: Request, pk: str) -> Response:
        """The old code stops working. The poster and the TV do not lead to the new one."""
        return self.respond(opening.replace_code(self._tonight(), actor=self.actor))

    @accepts(AcceptSerializer, AcceptanceSerializer)
    def accept(self, request: Request, pk: str) -> Response:
        """Put arrivals on the roster, and seat them if a game is in play."""
        outcome = answering.accept(self._tonight(), actor=self.actor, **self.validated())
        return self.respond(outcome, AcceptanceSerializer)

    @accepts(TurnAwaySerializer)
    def turn_away(self, request: Request, pk: str) -> Response:
        """Delete arrivals that have not been dealt in."""
        check_in = self._tonight()
        answering.turn_away(check_in, actor=self.actor, **self.validated())
        return self.respond(check_in)

    def _tonight(self) -> CheckIn:
        if check_in := tonight(self.find_league(Power.ORGANISE)):
            return check_in
        raise Http404


class CodeViewSet(ApiViewSet[CheckIn]):
    permission_classes = [AllowAny]
    queryset = CHECK_INS
    lookup_field = "code"

    @list_action(FoundPlayerSerializer, NameSearchSerializer)
    def players(self, request: Request, code: str) -> Response:
        """Find whom to check in as. It needs no token."""
        check_in = get_object_or_404(CHECK_INS, code=code)
        if not check_in.is_open:
            raise Refused(arriving.NOT_OPEN)
        terms = self.validated(NameSearchSerializer)["q"]
        return self.paginate(names.search(check_in.league, terms))

    @post_action(
        NewArrivalSerializer,
        {
            **ok_or_created(OwnArrivalSerializer),
            429: OpenApiResponse(FailureSerializer, "Too many have just come from this address."),
        },
    )
    def arrivals(self, request: Request, code: str) -> Response:
        """Check in as a `player`, or with a `name` and `adult`. It needs no token."""
        check_in = get_object_or_404(CHECK_INS, code=code)
        if sends_override(request):
            raise PermissionDenied("No rule can be overridden by checking in.")
        given = self.validated()
        if not ratelimit.consume(request._request, action="check_in"):
            raise Throttled
        if not given["player"]:
            arrival = arriving.check_in_newcomer(check_in, given["name"], adult=given["adult"])
            return self.respond(arrival, OwnArrivalSerializer, new=True)
        if given["name"]:
            raise Refused(Problem("invalid", "Give a player or a name, and not both.", "name"))
        arrival, is_new = arriving.check_in_player(check_in, given["player"], reader=request.user)
        return self.respond(arrival, OwnArrivalSerializer, new=is_new)


class ArrivalViewSet(ApiViewSet[Arrival]):
    permission_classes = [AllowAny]
    queryset = ARRIVALS
    serializer_class = OwnArrivalSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """One player's seat, clock and place. The arrival's id is its only credential."""
        return self.respond(get_object_or_404(ARRIVALS, pk=pk))


router = SimpleRouter(use_regex_path=False)
router.register("check-in-codes", CodeViewSet, "check-in-code")
router.register("arrivals", ArrivalViewSet, "arrival")

_TONIGHT = "leagues/<str:pk>/check-in/"
urlpatterns = [
    *router.urls,
    route(_TONIGHT, "check-in", LeagueCheckInViewSet, get="retrieve"),
    route(f"{_TONIGHT}open/", "check-in-open", LeagueCheckInViewSet, post="open"),
    route(f"{_TONIGHT}close/", "check-in-close", LeagueCheckInViewSet, post="close"),
    route(f"{_TONIGHT}new-code/", "check-in-new-code", LeagueCheckInViewSet, post="new_code"),
    route(f"{_TONIGHT}accept/", "check-in-accept", LeagueCheckInViewSet, post="accept"),
    route(f"{_TONIGHT}turn-away/", "check-in-turn-away", LeagueCheckInViewSet, post="turn_away"),
]
