from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.live.handbook import Topic
from leagues.live.queries.handbook import handbook_of
from leagues.models import League
from pubpoker.api.serializers import DerivedSerializer


class QuestionSerializer(serializers.Serializer[None]):
    search = serializers.CharField(max_length=100, default="", allow_blank=True)


class TopicSerializer(DerivedSerializer[Topic]):
    exclude = ["also"]
    standard = serializers.BooleanField(help_text="Ordinary hold'em, where the book is silent.")


class RulesOfPlayViewSet(LeagueScopedViewSet[Any]):
    queryset = League.objects.all()
    serializer_class = TopicSerializer

    @extend_schema(parameters=[QuestionSerializer])
    def list(self, request: Request, pk: str) -> Response:
        """The rules at the table, with this league's numbers."""
        league = self.find(Power.READ)
        return self.paginate(
            handbook_of(league, self.validated(QuestionSerializer)["search"]).topics
        )
