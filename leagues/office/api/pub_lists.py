"""Head office's sheet of pubs."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.entry.services.uploads import pasted, received
from leagues.office.services import pub_lists
from leagues.sheets.names import name_key
from leagues.sheets.pub_lists import PubColumn, read_pub_list
from pubpoker.api.decorators import accepts
from pubpoker.api.fields import HasMailServerField
from pubpoker.api.parsers import JSONObjectParser
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.problems import refuse_if


class PubListSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False, allow_empty_file=True)
    columns = serializers.DictField(
        child=serializers.ChoiceField([each.value for each in PubColumn]),
        default=dict,
        help_text="What the column under each heading means, where that is not plain.",
    )
    preview = serializers.BooleanField(default=False, help_text="Only say what would be added.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Send either text or a file.")
        return attrs


class AdditionsSerializer(serializers.Serializer[pub_lists.Additions]):
    regions = serializers.ListField(child=serializers.CharField())
    venues = serializers.ListField(child=serializers.CharField())
    leagues = serializers.ListField(child=serializers.CharField())
    organisers = serializers.ListField(child=serializers.CharField())


class InvitationsSerializer(serializers.Serializer[Any]):
    sent = serializers.IntegerField(help_text="With no mail server, `admissions/` has the links.")
    has_mail_server = HasMailServerField()


class PubListViewSet(ApiViewSet[Any]):
    permission_classes = [HeadOfficeOnly]
    parser_classes = [JSONObjectParser, MultiPartParser]
    serializer_class = AdditionsSerializer

    @accepts(PubListSerializer)
    def load(self, request: Request) -> Response:
        """Add the regions, pubs, leagues and organisers that the site lacks. Nobody is told."""
        sent = self.validated()
        file = received(sent["file"]) if "file" in sent else pasted(sent["text"])
        columns = {name_key(text): PubColumn(each) for text, each in sent["columns"].items()}
        pub_list = read_pub_list(*file, columns)
        if not sent["preview"]:
            return self.respond(pub_lists.load_pubs(pub_list, actor=self.actor))
        new = pub_lists.plan_pubs(pub_list)
        refuse_if(new.errors)
        return self.respond(new)

    @extend_schema(request=None, responses=InvitationsSerializer)
    def invite(self, request: Request) -> Response:
        """Invite every organiser who was loaded from a sheet and has not been told."""
        sent = pub_lists.send_held_invitations(actor=self.actor)
        return self.respond(
            {"sent": sent if settings.HAS_MAIL_SERVER else 0}, InvitationsSerializer
        )
