"""Planning nationals and regionals, and starting their live games."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from finals.access import power_over_final
from finals.api.base import FinalsViewSet, OptionalFields, all_nationals
from finals.live import FinalAdapter, adapter_for
from finals.models import Championship, Final
from finals.queries.awards import AwardPlan, plan_award
from finals.queries.published import with_qualifiers
from finals.rules.stages import Month
from finals.services import planning
from finals.services.locking import FINALS
from finals.services.plan_checks import MAX_LABEL_LENGTH, MAX_PRIZES
from finals.services.qualifying import set_list_closed
from leagues.access import listed_for
from leagues.live.api.views import HostedViewSet
from leagues.models import Region, Round
from pubpoker.api.decorators import accepts, ok_or_created
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeWrites

REGIONALS = with_qualifiers(FINALS.filter(kind=Final.Kind.REGIONAL)).order_by(
    "held_on", "name", "id"
)


class FinalSerializer(serializers.Serializer[Final]):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=200)
    held_on = serializers.DateField()
    start_time = serializers.TimeField(required=False)
    place = serializers.CharField(required=False, allow_blank=True, max_length=200)
    reply_by = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Without one, silence loses no seat."
    )
    version = serializers.IntegerField(read_only=True, help_text="Its result's. 0 if it has none.")
    url = PageField()


class NationalChangeSerializer(FinalSerializer):
    holidays = serializers.IntegerField(
        min_value=1,
        max_value=100,
        allow_null=True,
        help_text="Null without a trip: it is then played to the end.",
    )
    carries_over = serializers.BooleanField(
        help_text="Its seats can move to the next national, once there is one."
    )


class NationalSerializer(NationalChangeSerializer):
    championship = IdField(lambda context: Championship.objects.all())
    month = serializers.ChoiceField(
        [each.value for each in Month],
        allow_blank=True,
        help_text="Short for the `name` and `carries_over` of one of the book's nationals.",
    )


class NewNationalSerializer(OptionalFields, NationalSerializer):
    optional = ("name", "month", "holidays", "carries_over")


class RegionalChangeSerializer(FinalSerializer):
    national = IdField(all_nationals)
    prizes = serializers.ListField(
        child=serializers.CharField(max_length=MAX_LABEL_LENGTH),
        max_length=MAX_PRIZES,
        required=False,
        help_text="Those below the seats, in order.",
    )


class RegionalSerializer(RegionalChangeSerializer):
    championship = serializers.CharField(source="championship_id", read_only=True)
    region = IdField(lambda context: Region.objects.all())
    round = IdField(lambda context: Round.objects.all())
    list_closed = serializers.BooleanField(read_only=True)
    qualifiers = serializers.IntegerField(read_only=True, help_text="The seats first awarded.")
    national_seats = serializers.IntegerField(read_only=True)


class NewRegionalSerializer(OptionalFields, RegionalSerializer):
    optional = ("name",)


class WaitingSerializer(serializers.Serializer[Any]):
    season = serializers.CharField()
    code = serializers.CharField(help_text="`weeks_open`, `too_few_games` or `tie`.")


class RegionalDetailSerializer(RegionalSerializer):
    waiting = serializers.SerializerMethodField()

    @extend_schema_field(WaitingSerializer(many=True))
    def get_waiting(self, regional: Final) -> list[dict[str, str]]:
        """Why each league that has no seats yet is not ready."""
        plan: AwardPlan = self.context.get("plan") or plan_award([regional])
        waiting = [each for each in plan.waiting if each.regional == regional]
        reader = self.context["request"].user
        if not power_over_final(regional, reader).organises:
            listed = listed_for(reader).in_bulk([each.season.league_id for each in waiting])
            waiting = [each for each in waiting if each.season.league_id in listed]
        return [
            {"season": each.season.pk, "code": code} for each in waiting for code in each.waiting
        ]


class NationalFilters(Filters):
    championship = id_filter("championship")


class RegionalFilters(NationalFilters):
    national = id_filter("national")
    region = id_filter("region")
    round = id_filter("round")


class FinalViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, FinalsViewSet[Final]):
    def get_permissions(self) -> Any:
        planning_it = self.action in ("create", "destroy")
        return [HeadOfficeOnly()] if planning_it else super().get_permissions()

    def destroy(self, request: Request, pk: str) -> None:
        """Delete a final that has no seats, and that no other leads to."""
        planning.delete_unused(self.get_object(), actor=self.actor)


class NationalViewSet(FinalViewSet):
    """Nationals, in date order."""

    queryset = FINALS.filter(kind=Final.Kind.NATIONAL).order_by("held_on", "position", "id")
    serializer_class = NationalSerializer
    filterset_class = NationalFilters

    @accepts(NewNationalSerializer)
    def create(self, request: Request) -> Response:
        """It needs a `name` or a `month`, and takes its turn by its date."""
        return self.respond(planning.plan_national(actor=self.actor, **self.validated()), new=True)

    @accepts(NationalChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """A new date or `reply_by` moves the expiry of every open offer."""
        national = self.managed_final()
        fields = self.validated()
        return self.respond(planning.change_final(national, actor=self.actor, **fields))


class RegionalViewSet(FinalViewSet):
    """Regionals, in date order."""

    queryset = REGIONALS
    filterset_class = RegionalFilters

    def get_serializer_class(self) -> type[RegionalSerializer]:
        return RegionalSerializer if self.action == "list" else RegionalDetailSerializer

    @accepts(NewRegionalSerializer)
    def create(self, request: Request) -> Response:
        fields = self.validated()
        regional = planning.plan_regional(actor=self.actor, round_=fields.pop("round"), **fields)
        return self.respond(REGIONALS.get(pk=regional.pk), new=True)

    @accepts(RegionalChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """A new date or `reply_by` moves the expiry of every open offer."""
        regional = self.managed_final()
        planning.change_final(regional, actor=self.actor, **self.validated())
        return self.respond(self.get_object())

    @extend_schema(request=None, responses={200: RegionalDetailSerializer})
    @action(detail=True, methods=["post", "delete"], url_path="close-list")
    def close_list(self, request: Request, pk: str) -> Response:
        """POST stops any more leagues from joining, and DELETE lets them again."""
        set_list_closed(self.managed_final(), request.method == "POST", actor=self.actor)
        return self.respond(self.get_object())


class EachRegionalSerializer(RegionalChangeSerializer):
    name = serializers.CharField(read_only=True)


class RoundsRegionalsSerializer(serializers.Serializer[Any]):
    regionals = RegionalSerializer(many=True, help_text="All that the round now has.")


class RoundRegionalViewSet(FinalsViewSet[Any]):
    permission_classes = [HeadOfficeWrites]

    @accepts(EachRegionalSerializer, responses=ok_or_created(RoundsRegionalsSerializer))
    def create(self, request: Request, pk: str) -> Response:
        """Plan a regional for each region of the round that lacks one. 200 if none did."""
        round_ = get_object_or_404(Round, pk=pk)
        fields = self.validated()
        made = planning.plan_regionals(actor=self.actor, round_=round_, **fields)
        regionals = {"regionals": REGIONALS.filter(round=round_)}
        return self.respond(regionals, RoundsRegionalsSerializer, new=bool(made))


class RegionalTournamentViewSet(HostedViewSet):
    def competition(self) -> FinalAdapter:
        return adapter_for(get_object_or_404(FINALS, kind=Final.Kind.REGIONAL, **self.kwargs))


class NationalTournamentViewSet(HostedViewSet):
    def competition(self) -> FinalAdapter:
        return adapter_for(get_object_or_404(FINALS, kind=Final.Kind.NATIONAL, **self.kwargs))
