"""A league's qualifiers and reserves, for its organisers."""

from typing import Any

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from finals.queries.league_seats import Candidate, Party, parties_of
from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.models import League


class CandidateSerializer(serializers.Serializer[Candidate]):
    """`email` and `phone` are there only for their home league and head office."""

    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    rank = serializers.IntegerField(allow_null=True)
    offer = serializers.CharField(
        source="offer.pk", allow_null=True, help_text="A reserve has none."
    )
    standing = serializers.CharField(source="status", help_text="Such as “Yet to answer”.")
    link = serializers.CharField(allow_blank=True, help_text="To pass on, while they can answer.")
    email = serializers.CharField(source="player.email", required=False)
    phone = serializers.CharField(source="player.phone", required=False)

    def to_representation(self, instance: Candidate) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not instance.reachable:
            del shown["email"], shown["phone"]
        return shown


class PartySerializer(serializers.Serializer[Party]):
    final = serializers.CharField(source="final.pk")
    final_name = serializers.CharField(source="final.name")
    held_on = serializers.DateField(source="final.held_on")
    season = serializers.CharField(source="season.pk", allow_null=True)
    players = CandidateSerializer(source="candidates", many=True)


class QualifierViewSet(LeagueScopedViewSet[Any]):
    queryset = League.objects.all()
    serializer_class = PartySerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request, pk: str) -> Response:
        """The league's players at each final: those to come, soonest first, then those played."""
        return self.paginate(parties_of(self.find(Power.ORGANISE), request.user))
