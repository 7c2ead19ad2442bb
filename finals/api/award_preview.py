"""What an award would do, before it is made."""

from typing import Any

from rest_framework import serializers

from finals.api.fields import NameField
from finals.queries.award_preview import Double, LeaguePlace, Namesakes, Qualifier, Sum
from finals.rules.qualifying import Grant, Row
from finals.services.qualifying import Entrant
from pubpoker.api.serializers import DerivedSerializer


class RankedSerializer(serializers.Serializer[Row]):
    player = serializers.CharField()
    name = NameField()
    rank = serializers.IntegerField()


class GrantSerializer(serializers.Serializer[Grant]):
    won_by = RankedSerializer(allow_null=True, help_text="Whose it is on rank alone.")
    goes_to = RankedSerializer(allow_null=True, help_text="Null if it lapses.")


class EntrantSerializer(serializers.Serializer[Entrant]):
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


class DoubleSerializer(DerivedSerializer[Double]):
    name = serializers.CharField(source="player.name")
    keeps = LeaguePlaceSerializer(help_text="Nulls for an extra seat, or a league kept from you.")
    gives_up = LeaguePlaceSerializer(many=True)


class NamesakeSerializer(serializers.Serializer[Qualifier]):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    season = serializers.CharField(source="place.season.pk", allow_null=True)


class NamesakesSerializer(DerivedSerializer[Namesakes]):
    players = NamesakeSerializer(many=True)


class SumSerializer(DerivedSerializer[Sum]):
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
