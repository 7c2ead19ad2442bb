"""The bounties for a season's next match."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import FindingViewSet
from leagues.models import Season
from leagues.queries.bounties import Bounty, bounty_board
from pubpoker.api.fields import NumberField


class BountySerializer(serializers.Serializer[Bounty]):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    bounty = NumberField()
    points = NumberField()
    played = serializers.IntegerField(help_text="Ranked matches.")


class BountyViewSet(FindingViewSet[Any]):
    serializer_class = BountySerializer
    filter_backends = []

    def list(self, request: Request, pk: str) -> Response:
        """The bounties for the next match, highest first. Empty if the book has none."""
        season = self.find_in(Season.objects.select_related("league"), Power.READ)
        return self.page(bounty_board(season))
