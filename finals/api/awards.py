"""Awarding leagues their seats, at one regional or all of a round's, and forecasting them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.api.base import FinalScopedViewSet, FinalsViewSet, NameField, previewable
from finals.api.finals import REGIONALS, RegionalDetailSerializer
from finals.models import Final
from finals.queries.awards import (
    DoubleQualifier,
    LeaguePlace,
    Namesakes,
    PlannedSeason,
    Qualifier,
    SeatCount,
    preview_award,
)
from finals.queries.office import Forecast, forecasts
from finals.rules.qualifying import Grant, RankedPlayer
from finals.services.locking import FINALS
from finals.services.qualifying import award_seats
from leagues.models import Round, Season
from leagues.office.api.figures import BaseFiguresViewSet
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import IdsField, WarningsField
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.problems import Problem, Refused


class RankedSerializer(serializers.Serializer[RankedPlayer]):
    player = serializers.CharField()
    name = NameField()
    rank = serializers.IntegerField()


class GrantSerializer(serializers.Serializer[Grant]):
    won_by = RankedSerializer(allow_null=True, help_text="Whose it is on rank alone.")
    goes_to = RankedSerializer(allow_null=True, help_text="Null if it lapses.")


class EntrantSerializer(serializers.Serializer[PlannedSeason]):
    season = serializers.CharField(source="season.pk")
    league_name = serializers.CharField(source="season.league.name")
    regional = serializers.CharField(source="regional.pk")
    waiting = serializers.ListField(child=serializers.CharField(), help_text="Empty if ready.")
    seats = GrantSerializer(source="grants", many=True)


class DrawNeededSerializer(serializers.Serializer[Any]):
    season = serializers.CharField()
    players = RankedSerializer(many=True)


class ChoiceNeededSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    name = NameField()
    seasons = serializers.ListField(child=serializers.CharField())


class LeaguePlaceSerializer(DerivedSerializer[LeaguePlace]):
    league_name = serializers.CharField(source="season.league.name", allow_null=True)


class DoubleSerializer(DerivedSerializer[DoubleQualifier]):
    name = serializers.CharField(source="player.name")
    keeps = LeaguePlaceSerializer(help_text="Nulls for an extra seat, or a league kept from you.")
    gives_up = LeaguePlaceSerializer(many=True)


class NamesakeSerializer(serializers.Serializer[Qualifier]):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    season = serializers.CharField(source="place.season.pk", allow_null=True)


class NamesakesSerializer(DerivedSerializer[Namesakes]):
    players = NamesakeSerializer(many=True)


class SumSerializer(DerivedSerializer[SeatCount]):
    awarded = serializers.IntegerField(help_text="Qualifiers so far.")
    added = serializers.IntegerField(help_text="Those that this award would add.")
    qualifiers = serializers.IntegerField()
    qualifiers_per_seat = serializers.IntegerField()
    national_seats = serializers.IntegerField()


class AwardPlanSerializer(serializers.Serializer[Any]):
    leagues = EntrantSerializer(many=True, help_text="Those that have no seats yet.")
    draws_needed = DrawNeededSerializer(many=True)
    choices_needed = ChoiceNeededSerializer(many=True)
    qualified_twice = DoubleSerializer(many=True)
    possible_duplicates = NamesakesSerializer(many=True, help_text="Pairs who may be one person.")
    sums = SumSerializer(many=True, help_text="The national seats that each regional would give.")


class QualifySerializer(OverridingSerializer):
    seasons = IdsField(
        Season, required=False, help_text="Those that the override is for. Left out, it is for all."
    )


class QualifiedSerializer(RegionalDetailSerializer):
    warnings = WarningsField()


class RoundQualifiedSerializer(serializers.Serializer[Any]):
    regionals = RegionalDetailSerializer(many=True)
    warnings = WarningsField()


class QualifyViewSet(FinalScopedViewSet):
    serializer_class = AwardPlanSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """Who would get a seat if it were awarded now, and what has still to be decided."""
        return _respond_with_plan(self, [self.managed_final()])

    @accepts(QualifySerializer, responses={200: QualifiedSerializer})
    @previewable
    def create(self, request: Request, pk: str) -> Response:
        """Award the seats of each league that is ready. It can be repeated."""
        [regional], context = _award(self, [self.managed_final()])
        return self.respond(regional, QualifiedSerializer, **context)


class RoundQualifyViewSet(FinalsViewSet[Any]):
    serializer_class = AwardPlanSerializer
    permission_classes = [HeadOfficeOnly]

    def retrieve(self, request: Request, pk: str) -> Response:
        """Who would get a seat if all of the round's regionals were awarded now."""
        return _respond_with_plan(self, self._regionals())

    @accepts(QualifySerializer, responses={200: RoundQualifiedSerializer})
    @previewable
    def create(self, request: Request, pk: str) -> Response:
        """Award all of the round's regionals together, so that ranks are compared across them."""
        regionals, context = _award(self, self._regionals())
        return self.respond({"regionals": regionals}, RoundQualifiedSerializer, **context)

    def _regionals(self) -> list[Final]:
        round_ = get_object_or_404(Round, pk=self.kwargs["pk"])
        if regionals := list(FINALS.filter(round=round_)):
            return regionals
        raise Refused(Problem("no_regional", f"{round_} has no regionals yet.", conflict=True))


class SeatForecastSerializer(DerivedSerializer[Forecast]):
    to_come = serializers.IntegerField(help_text="If each league still to join fills its places.")
    qualifiers = serializers.IntegerField()
    national_seats = serializers.IntegerField()


class ForecastViewSet(BaseFiguresViewSet):
    serializer_class = SeatForecastSerializer

    def list(self, request: Request, pk: str) -> Response:
        """The seats that each of the round's regionals is heading for."""
        return self.paginate(forecasts(self.figures))


def _respond_with_plan(view: ApiViewSet[Any], regionals: Sequence[Final]) -> Response:
    preview = preview_award(regionals, view.request.user)
    draws, choices = preview.plan.allocation.draws_needed, preview.plan.allocation.choices_needed
    shown = {
        "leagues": preview.plan.entrants,
        "draws_needed": [{"season": pk, "players": rows} for pk, rows in draws.items()],
        "choices_needed": [{"player": pk, "seasons": level} for pk, level in choices.items()],
        "qualified_twice": preview.doubles,
        "possible_duplicates": preview.namesakes,
        "sums": preview.sums,
    }
    return view.respond(shown, players=preview.players)


def _award(view: ApiViewSet[Any], regionals: Sequence[Final]) -> tuple[list[Final], dict[str, Any]]:
    """The regionals as they now are, and the context in which to show them."""
    sent = view.validated(QualifySerializer)
    only = [each.pk for each in sent["seasons"]] if "seasons" in sent else None
    plan = award_seats(regionals, actor=view.actor, override=sent["override"], only=only)
    after = list(REGIONALS.filter(pk__in=[each.pk for each in regionals]))
    return after, {
        "plan": plan,
        "warnings": [each for final in after for each in _award_warnings(final)],
    }


def _award_warnings(regional: Final) -> Iterator[Problem]:
    rules = regional.rules
    if regional.is_closed:
        yield Problem("list_closed", f"{regional} takes no more leagues, so nothing was awarded.")
    if not regional.national_seats:
        detail = f"{regional} has under {rules.qualifiers_per_seat} qualifiers, so gives no seat."
        yield Problem("no_national_seats", detail)
