"""The set-up guide."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.office.models import GuideDismissal
from leagues.office.queries.guide import GuideStep, guide_is_offered, setup_guide
from leagues.office.services.guide import set_guide_dismissed
from pubpoker.api.fields import PageField
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import ApiViewSet


class GuideStepSerializer(serializers.Serializer[GuideStep]):
    key = serializers.CharField()
    title = serializers.CharField()
    done = serializers.BooleanField()
    url = PageField()


class SetupGuideSerializer(serializers.Serializer[Any]):
    offered = serializers.BooleanField(read_only=True, help_text="It is on the board.")
    dismissed = serializers.BooleanField()
    steps = GuideStepSerializer(many=True, read_only=True)


class SetupGuideViewSet(ApiViewSet[Any]):
    serializer_class = SetupGuideSerializer
    permission_classes = [HeadOfficeOnly]

    def retrieve(self, request: Request) -> Response:
        """The steps from an empty site to its first round, and which are done."""
        return self.respond(
            {
                "offered": guide_is_offered(),
                "dismissed": GuideDismissal.objects.exists(),
                "steps": setup_guide().steps,
            }
        )

    def partial_update(self, request: Request) -> Response:
        """Dismiss the guide, or bring it back."""
        if "dismissed" in (sent := self.validated()):
            set_guide_dismissed(sent["dismissed"])
        return self.retrieve(request)
