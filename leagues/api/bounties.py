"""The bounties for a season's next match."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.queries.bounties import Bounty, bounty_board
from pubpoker.api.fields import NumberField


class BountySerializer(serializers.Serializer[Bounty]):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    bounty = NumberField()
    points = NumberField()
    played = serializers.IntegerField(help_text="Ranked matches.")


class BountyViewSet(LeagueScopedViewSet[Any]):
    serializer_class = BountySerializer

    def list(self, request: Request, pk: str) -> Response:
        """The bounties for the next match, highest first. Empty if the book has none."""
        season = self.find_season(Power.READ)
        return self.paginate(bounty_board(season))
