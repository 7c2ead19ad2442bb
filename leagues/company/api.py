"""The company's settings, with its name and look."""

from typing import Any

from django.db import transaction
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import is_head_office
from leagues.api.seasons import QualifyingRuleSerializer
from leagues.company.services import change_company
from leagues.models import Company
from leagues.models.company import company_scheme_choices
from leagues.queries.parameters import numbers_of
from pubpoker.api.permissions import HeadOfficeWrites
from pubpoker.api.routing import route
from pubpoker.api.views import ApiViewSet
from pubpoker.branding import services as branding
from pubpoker.branding.api import BrandSerializer
from pubpoker.branding.models import Brand


class CompanyCalendarSerializer(serializers.Serializer[Any]):
    weeks = serializers.IntegerField(help_text="In a round that is given no last day.")
    games_a_week = serializers.IntegerField()
    min_games = serializers.IntegerField(help_text="That a pub needs in a round, to win seats.")
    weeks_to_upload = serializers.IntegerField(help_text="After the week of the game.")


@extend_schema_field(OpenApiTypes.OBJECT)
class ScoringField(serializers.DictField):
    """Leaves out what the company has other fields for. Money is for head office."""

    def get_attribute(self, instance: Any) -> dict[str, Any]:
        with_money = is_head_office(self.context["request"].user)
        numbers = numbers_of(self.context["company"].book, with_money=with_money)
        return {key: value for key, value in numbers.items() if key not in ("weekly", "currency")}


class CompanySettingsSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField(max_length=3, help_text="An ISO code.")
    time_zone = serializers.CharField(max_length=64)
    rules = serializers.ChoiceField(company_scheme_choices())
    parameters = ScoringField(help_text="The scheme's numbers. Any left out go back to its own.")
    calendar = CompanyCalendarSerializer(source="weekly")
    qualifying = QualifyingRuleSerializer(source="qualifying_rule")


class CompanySerializer(BrandSerializer, CompanySettingsSerializer):
    class Meta(BrandSerializer.Meta):
        fields = [*BrandSerializer.Meta.fields, *CompanySettingsSerializer().fields]

    def to_representation(self, instance: Brand) -> dict[str, Any]:
        """The name and the settings are two rows."""
        brand = BrandSerializer(instance, context=self.context)
        settings = CompanySettingsSerializer(self.context["company"], context=self.context)
        return {**brand.data, **settings.data}


class CompanyViewSet(ApiViewSet[Any]):
    serializer_class = CompanySerializer
    permission_classes = [HeadOfficeWrites]

    def retrieve(self, request: Request) -> Response:
        """What head office has set for every pub."""
        return self.respond(Brand.current(), company=Company.current())

    @transaction.atomic
    def partial_update(self, request: Request) -> Response:
        """It applies from the next round. `calendar` and `qualifying` can be sent in part."""
        fields = self.validated()
        look = {name: fields.pop(name) for name in branding.FIELDS if name in fields}
        company = change_company(
            actor=self.actor,
            calendar=fields.pop("weekly", None),
            qualifying=fields.pop("qualifying_rule", None),
            **fields,
        )
        return self.respond(branding.change_brand(actor=self.actor, **look), company=company)


urlpatterns = [route("company/", "company", CompanyViewSet, get="retrieve", patch="partial_update")]
