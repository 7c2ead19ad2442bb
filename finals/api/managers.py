from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.models import Final, Manager
from finals.services import planning
from leagues.models import Region
from pubpoker.accounts.invitations import link_to_copy
from pubpoker.api.decorators import ok_or_created
from pubpoker.api.fields import HasMailServerField, IdField
from pubpoker.api.filters import Filters, id_filter
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import ListRetrieveViewSet, no_content


class ManagerSerializer(serializers.Serializer[Manager]):
    id = serializers.CharField(read_only=True)
    email = serializers.EmailField(source="user.email", max_length=254)
    name = serializers.CharField(source="user.name", read_only=True)
    region = IdField(lambda context: Region.objects.all(), default=None, allow_null=True)
    final = IdField(lambda context: Final.objects.all(), default=None, allow_null=True)
    invitation_url = serializers.SerializerMethodField()
    has_mail_server = HasMailServerField()

    def get_invitation_url(self, manager: Manager) -> str | None:
        """A link to pass on, on a site with no mail server, until it is used."""
        return link_to_copy(manager.user, reader=self.context["request"].user)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if bool(sent["region"]) == bool(sent["final"]):
            raise serializers.ValidationError("Give one of region and final.")
        return {"subject": sent["region"] or sent["final"], "email": sent["user"]["email"]}


class ManagerFilters(Filters):
    region = id_filter("region")
    final = id_filter("final")


class ManagerViewSet(ListRetrieveViewSet[Manager]):
    """Those who may run one final, or every regional of one region."""

    queryset = Manager.objects.select_related("user").order_by("user__email", "id")
    serializer_class = ManagerSerializer
    filterset_class = ManagerFilters
    permission_classes = [HeadOfficeOnly]

    @extend_schema(responses=ok_or_created(ManagerSerializer))
    def create(self, request: Request) -> Response:
        """Make an address a manager at once, and invite it. 200 if it already was."""
        manager, added = planning.add_manager(actor=self.actor, **self.validated())
        return self.respond(manager, new=added)

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a manager. They keep their account."""
        planning.remove_manager(self.get_object(), actor=self.actor)
        return no_content()
