"""Pubs' private contacts, and landlords' applications."""

from typing import Any

from allauth.core import ratelimit
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound, Throttled
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.models import Region, Venue
from leagues.office.models import PubApplication, PubContact
from leagues.office.models.landlords import APPLICATION_FIELDS, CONTACT_FIELDS
from leagues.office.queries import applications as queries
from leagues.office.services import applications
from leagues.office.services.contacts import change_contact
from leagues.stats.queries.whats_on import runs_pubs
from pubpoker.api.decorators import ok_or_created, post_action
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, search_filter
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeOverrides
from pubpoker.api.views import ApiViewSet, ListRetrieveViewSet


class PubContactSerializer(serializers.ModelSerializer[PubContact]):
    class Meta:
        model = PubContact
        fields = CONTACT_FIELDS


class PubContactViewSet(ApiViewSet[Any]):
    """A pub's private contact and notes, for head office and the managers of its region."""

    queryset = Venue.objects.all()
    serializer_class = PubContactSerializer
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_object(self) -> Venue:
        venue: Venue = super().get_object()
        access.require_oversees(venue, self.actor)
        return venue

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.respond(PubContact.of(self.get_object()))

    def partial_update(self, request: Request, pk: str) -> Response:
        return self.respond(change_contact(self.get_object(), actor=self.actor, **self.validated()))


class PubApplicationSerializer(serializers.ModelSerializer[PubApplication]):
    state = serializers.CharField(read_only=True, help_text="waiting, accepted or declined.")
    url = PageField()

    class Meta:
        model = PubApplication
        fields = ["id", *APPLICATION_FIELDS, "sent_at", "state", "answered_at", "venue", "url"]
        read_only_fields = ["sent_at", "answered_at", "venue"]


class PubAcceptanceSerializer(serializers.ModelSerializer[Venue]):
    """Whatever is left out is as the landlord gave it."""

    region = IdField(lambda context: Region.objects.all())
    plays_on = serializers.IntegerField(min_value=0, max_value=6, allow_null=True, required=False)
    starts_at = serializers.TimeField(allow_null=True, required=False)
    organiser = serializers.EmailField(
        max_length=254, allow_blank=True, required=False, help_text="Empty to invite nobody."
    )
    different = serializers.BooleanField(
        default=False, help_text="The pub of this name in this town is another one."
    )

    class Meta:
        model = Venue
        fields = [
            "region",
            "name",
            "town",
            "address",
            "postcode",
            "plays_on",
            "starts_at",
            "organiser",
            "different",
        ]
        extra_kwargs = {"name": {"required": False}}


class PubAttachmentSerializer(serializers.Serializer[Any]):
    venue = IdField(lambda context: Venue.objects.all())


class PubDeclineSerializer(serializers.Serializer[Any]):
    notify = serializers.BooleanField(default=False, help_text="Tell the landlord by e-mail.")


class PubApplicationFilters(Filters):
    state = filters.ChoiceFilter(choices=PubApplication.State.choices)
    search = search_filter(*queries.SEARCHED)


class PubApplicationViewSet(ListRetrieveViewSet[PubApplication]):
    """Landlords' applications. Anyone may send one, and only head office reads them."""

    queryset = queries.applications()
    serializer_class = PubApplicationSerializer
    filterset_class = PubApplicationFilters

    def get_permissions(self) -> list[BasePermission]:
        return [HeadOfficeOverrides() if self.action == "create" else HeadOfficeOnly()]

    @extend_schema(responses={202: None})
    def create(self, request: Request) -> Response:
        """Apply to join, with no token. 404 on a site that runs no pubs."""
        if not runs_pubs():
            raise NotFound("This site runs no pubs.")
        sent = self.validated()
        if not ratelimit.consume(request._request, action="apply"):
            raise Throttled
        applications.apply_to_join(**sent)
        return Response(status=status.HTTP_202_ACCEPTED)

    @post_action(PubAcceptanceSerializer, responses=ok_or_created(PubApplicationSerializer))
    def accept(self, request: Request, pk: str) -> Response:
        """Make the pub and its league, and invite the landlord. 200 if that has been done."""
        application, new = applications.accept_application(
            self.get_object(), actor=self.actor, **self.validated()
        )
        return self.respond(application, new=new)

    @post_action(PubAttachmentSerializer)
    def attach(self, request: Request, pk: str) -> Response:
        """Accept it as a pub that is already here. 409 if it has been accepted as another."""
        application = self.get_object()
        return self.respond(
            applications.attach_application(application, actor=self.actor, **self.validated())
        )

    @post_action(PubDeclineSerializer)
    def decline(self, request: Request, pk: str) -> Response:
        """409 if it has been accepted."""
        application = self.get_object()
        return self.respond(
            applications.decline_application(application, actor=self.actor, **self.validated())
        )
