"""Mail that was given up, for head office's board."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.office.api.board import ChangedSerializer
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import MAX_IDS
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import ApiViewSet
from pubpoker.outbox import services as outbox
from pubpoker.outbox.models import Mail


class UndeliveredSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(source="to")
    messages = serializers.IntegerField()
    newest = serializers.DateTimeField(help_text="When the last of them was queued.")
    reason = serializers.CharField(help_text="The mail server's reply, if it gave one.")


class AddressesSerializer(serializers.Serializer[Any]):
    addresses = serializers.ListField(
        child=serializers.CharField(max_length=254), allow_empty=False, max_length=MAX_IDS
    )


class UndeliveredViewSet(ApiViewSet[Mail]):
    serializer_class = UndeliveredSerializer
    permission_classes = [HeadOfficeOnly]

    def list(self, request: Request) -> Response:
        """Addresses whose mail was refused for good, or tried for a week."""
        return self.paginate(outbox.undelivered())

    @accepts(AddressesSerializer, responses=ChangedSerializer)
    def retry(self, request: Request) -> Response:
        """Queue their undelivered mail again."""
        count = outbox.retry_mail(**self.validated())
        return self.respond({"changed": count}, ChangedSerializer)

    @accepts(AddressesSerializer, responses=ChangedSerializer)
    def dismiss(self, request: Request) -> Response:
        """Clear their undelivered mail from the board."""
        count = outbox.dismiss_mail(**self.validated())
        return self.respond({"changed": count}, ChangedSerializer)
