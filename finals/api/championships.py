"""Championships, their trips, and the managers of their finals."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import structs
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.api.base import FinalsViewSet, NameField, OptionalFields
from finals.models import Championship, Final, Manager
from finals.queries.published import championships
from finals.queries.trip import cash_of, trip_of
from finals.rules.book import TRIP_NUMBERS
from finals.rules.stages import Month
from finals.rules.trip import CashReason, Holiday
from finals.services import planning, trip
from leagues.access import is_head_office
from leagues.models import Player, Region
from pubpoker.accounts.invitations import link_to_copy
from pubpoker.api.decorators import accepts, ok_or_created
from pubpoker.api.fields import HasMailServerField, IdField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeWrites
from pubpoker.api.views import ListRetrieveViewSet

MONTHS = [each.value for each in Month]
REASONS = [each.value for each in CashReason]


class NumbersField(serializers.DictField):
    def get_attribute(self, instance: Championship) -> dict[str, Any]:
        """Without a trip, it has no use for the trip's."""
        return {
            each.encode_name: getattr(instance.rules, each.name)
            for each in structs.fields(instance.rules)
            if instance.has_trip or each.name not in TRIP_NUMBERS
        }


class ChampionshipSerializer(serializers.ModelSerializer[Championship]):
    parameters = NumbersField(
        required=False, help_text="The book's numbers. Any left out go back to the book's own."
    )
    champion = serializers.CharField(
        read_only=True, allow_null=True, help_text="The name of the winner of its last final."
    )
    url = PageField()

    class Meta:
        model = Championship
        fields = [
            "id",
            "name",
            "trip_starts_on",
            "trip_ends_on",
            "trip_name",
            "trip_place",
            "trip_time_zone",
            "parameters",
            "currency",
            "champion",
            "url",
        ]
        read_only_fields = ["currency"]
        extra_kwargs = {"trip_starts_on": {"required": True}, "trip_ends_on": {"required": True}}


class NewChampionshipSerializer(OptionalFields, ChampionshipSerializer):
    optional = ("trip_starts_on", "trip_ends_on")


class ChampionshipChangeSerializer(ChampionshipSerializer):
    holidays = serializers.IntegerField(
        min_value=1,
        max_value=100,
        write_only=True,
        help_text="For each of its nationals, when adding a trip.",
    )

    class Meta(ChampionshipSerializer.Meta):
        fields = [*ChampionshipSerializer.Meta.fields, "holidays"]


class ChampionshipFilters(Filters):
    search = search_filter("name")


class ChampionshipViewSet(ListRetrieveViewSet[Championship]):
    """Championships, latest first. Each has a trip, unless `trip_starts_on` is null."""

    queryset = championships()
    serializer_class = ChampionshipSerializer
    filterset_class = ChampionshipFilters
    permission_classes = [HeadOfficeWrites]

    @accepts(NewChampionshipSerializer)
    def create(self, request: Request) -> Response:
        """With only its dates, the trip is the book's."""
        planned = planning.plan_championship(actor=self.actor, **self.validated())
        return self.respond(self.get_queryset().get(pk=planned.pk), new=True)

    @accepts(ChampionshipChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Its `parameters` are fixed once a seat has been awarded."""
        planning.change_championship(self.get_object(), actor=self.actor, **self.validated())
        return self.respond(self.get_object())

    def destroy(self, request: Request, pk: str) -> None:
        """Delete a championship and its finals, while they have no seats."""
        planning.delete_unused(self.get_object(), actor=self.actor)


class ManagerSerializer(serializers.Serializer[Manager]):
    id = serializers.CharField(read_only=True)
    email = serializers.EmailField(source="user.email", max_length=254)
    name = serializers.CharField(source="user.name", read_only=True)
    region = IdField(lambda context: Region.objects.all(), default=None, allow_null=True)
    final = IdField(
        lambda context: Final.objects.filter(season=None), default=None, allow_null=True
    )
    invitation_url = serializers.SerializerMethodField()
    has_mail_server = HasMailServerField()

    def get_invitation_url(self, manager: Manager) -> str | None:
        """A link to pass on, on a site with no mail server, until it is used."""
        return link_to_copy(manager.user, reader=self.context["request"].user)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if bool(sent["region"]) == bool(sent["final"]):
            raise serializers.ValidationError("Give one of region and final.")
        return {"subject": sent["region"] or sent["final"], "email": sent["user"]["email"]}


class ManagerFilters(Filters):
    region = id_filter("region")
    final = id_filter("final")


class ManagerViewSet(ListRetrieveViewSet[Manager]):
    """Those who may run one final, or every regional of one region."""

    queryset = Manager.objects.select_related("user").order_by("user__email", "id")
    serializer_class = ManagerSerializer
    filterset_class = ManagerFilters
    permission_classes = [HeadOfficeOnly]

    @extend_schema(responses=ok_or_created(ManagerSerializer))
    def create(self, request: Request) -> Response:
        """Make an address a manager at once, and invite it. 200 if it already was."""
        manager, added = planning.add_manager(actor=self.actor, **self.validated())
        return self.respond(manager, new=added)

    def destroy(self, request: Request, pk: str) -> None:
        """Remove a manager. They keep their account."""
        planning.remove_manager(self.get_object(), actor=self.actor)


class WinnerSerializer(serializers.Serializer[Holiday]):
    player = serializers.CharField()
    name = NameField()
    national = serializers.CharField(source="national.id")
    month = serializers.ChoiceField(MONTHS, source="national.month", allow_blank=True)


class StartingStackSerializer(WinnerSerializer):
    chips = serializers.IntegerField(source="starting_chips", help_text="What they start with.")
    won_with = serializers.IntegerField(source="chips")
    national_total = serializers.IntegerField()


class HolidaySerializer(WinnerSerializer):
    travels = serializers.BooleanField()


class CashSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    name = NameField()
    pence = serializers.IntegerField()
    reason = serializers.ChoiceField(REASONS)
    number = serializers.IntegerField(help_text="Counts the player's sums for this reason, from 1.")
    paid = serializers.BooleanField()


class PaymentSerializer(serializers.Serializer[Any]):
    player = IdField(lambda context: Player.objects.all())
    reason = serializers.CharField(help_text="As in `cash`.")
    number = serializers.IntegerField(default=1, min_value=1, max_value=1000, help_text="Likewise.")
    paid = serializers.BooleanField()

    def validate_reason(self, reason: str) -> CashReason:
        return CashReason(serializers.ChoiceField(REASONS).run_validation(reason))


class TripChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="final.name", max_length=200)
    held_on = serializers.DateField(source="final.held_on")
    start_time = serializers.TimeField(source="final.start_time")
    place = serializers.CharField(source="final.place", allow_blank=True, max_length=200)


class TripSerializer(TripChangeSerializer):
    """Everything after `table` is there only for head office."""

    final = serializers.CharField(source="final.pk")
    url = PageField("final.get_absolute_url")
    balanced_to = serializers.IntegerField(help_text="The largest of the nationals' chip totals.")
    table = StartingStackSerializer(many=True)
    holidays = HolidaySerializer(many=True, required=False)
    cash = CashSerializer(many=True, required=False)
    overpaid = CashSerializer(
        many=True, required=False, help_text="Paid, but no longer due since a correction."
    )
    birth_date_needed = serializers.ListField(child=serializers.CharField(), required=False)


class TravelSerializer(serializers.Serializer[Any]):
    player = IdField(lambda context: Player.objects.all())
    travels = serializers.BooleanField()


class TripViewSet(FinalsViewSet[Any]):
    queryset = Championship.objects.exclude(trip_starts_on=None)
    serializer_class = TripSerializer
    permission_classes = [HeadOfficeWrites]

    def retrieve(self, request: Request, pk: str) -> Response:
        """The table, worked out from the nationals' stacks."""
        return self._respond(self.get_object())

    @accepts(TripChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Name the final on the trip, or say when and where it is played."""
        championship = self.get_object()
        fields = self.validated().get("final", {})
        planning.change_final(championship.trip_final, actor=self.actor, **fields)
        return self._respond(championship)

    @accepts(TravelSerializer, responses={200: TripSerializer})
    def travel(self, request: Request, pk: str) -> Response:
        """Record that a winner stays at home, or will travel after all."""
        championship = self.get_object()
        trip.set_travelling(championship, actor=self.actor, **self.validated())
        return self._respond(championship)

    @accepts(PaymentSerializer, responses={200: TripSerializer})
    def pay(self, request: Request, pk: str) -> Response:
        """Mark cash that is due in place of the trip as paid, or as not paid."""
        championship = self.get_object()
        trip.set_paid(championship, actor=self.actor, **self.validated())
        return self._respond(championship)

    def _respond(self, championship: Championship) -> Response:
        plan = trip_of(championship)
        cash = cash_of(championship, plan)
        named = [*(each.player for each in plan.holidays), *(each.player for each in cash)]
        shown = {
            "final": championship.trip_final,
            "balanced_to": plan.balanced_to,
            "table": plan.table,
        }
        if is_head_office(self.request.user):
            shown["holidays"] = plan.holidays
            shown["birth_date_needed"] = plan.birth_date_needed
            shown["cash"] = [each for each in cash if each.due]
            shown["overpaid"] = [each for each in cash if not each.due]
        return self.respond(shown, players=Player.objects.in_bulk(named))
