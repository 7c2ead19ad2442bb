"""Regions and venues, the sheet that loads them, and the rounds that they play."""

from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.api.base import LeagueScopedViewSet
from leagues.entry.services.uploads import as_sent
from leagues.models import League, Region, Round, Venue
from leagues.office.pub_sheets import PubColumn, read_pub_list
from leagues.office.services import places, pub_lists
from leagues.office.services.rounds import change_round, delete_round, open_round
from leagues.services import league_admin
from leagues.sheets.names import name_key
from pubpoker.api.decorators import accepts, ok_or_created
from pubpoker.api.fields import HasMailServerField, IdField, PageField, WarningsField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.overrides import sends_override
from pubpoker.api.parsers import JSONObjectParser
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeWrites
from pubpoker.api.views import ApiViewSet, ListRetrieveViewSet
from pubpoker.pictures.api import PictureSerializer
from pubpoker.pictures.cleaning import clean_picture
from pubpoker.shared.problems import refuse_if


class RegionSerializer(serializers.ModelSerializer[Region]):
    class Meta:
        model = Region
        fields = ["id", "name"]


class VenueSerializer(serializers.ModelSerializer[Venue]):
    region = IdField(lambda context: Region.objects.all())
    picture = PageField("picture_path", allow_null=True)

    class Meta:
        model = Venue
        fields = [
            "id",
            "name",
            "town",
            "address",
            "postcode",
            "latitude",
            "longitude",
            "region",
            "picture",
        ]


class SavedVenueSerializer(VenueSerializer):
    warnings = WarningsField()

    class Meta(VenueSerializer.Meta):
        fields = [*VenueSerializer.Meta.fields, "warnings"]


class NameFilters(Filters):
    search = search_filter("name")


class VenueFilters(Filters):
    region = id_filter("region")
    search = search_filter("name", "town", "postcode")


class RegionViewSet(ListRetrieveViewSet[Region]):
    """Regions. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Region.objects.all()
    serializer_class = RegionSerializer
    filterset_class = NameFilters
    permission_classes = [HeadOfficeWrites]

    def create(self, request: Request) -> Response:
        return self.respond(places.add_region(actor=self.actor, **self.validated()), new=True)

    def partial_update(self, request: Request, pk: str) -> Response:
        return self.respond(
            places.change_region(self.get_object(), actor=self.actor, **self.validated())
        )

    def destroy(self, request: Request, pk: str) -> None:
        league_admin.delete_unused(self.get_object(), actor=self.actor)


class VenueViewSet(ListRetrieveViewSet[Venue]):
    """Pubs. Only head office changes them, and deletes only those that nothing uses."""

    queryset = Venue.objects.all()
    serializer_class = VenueSerializer
    filterset_class = VenueFilters
    permission_classes = [HeadOfficeWrites]

    @extend_schema(responses={201: SavedVenueSerializer})
    def create(self, request: Request) -> Response:
        venue = places.add_venue(actor=self.actor, **self.validated())
        return self.respond(
            venue, SavedVenueSerializer, warnings=places.duplicate_warnings(venue), new=True
        )

    @extend_schema(responses=SavedVenueSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        venue = places.change_venue(self.get_object(), actor=self.actor, **self.validated())
        return self.respond(venue, SavedVenueSerializer, warnings=places.duplicate_warnings(venue))

    def destroy(self, request: Request, pk: str) -> None:
        league_admin.delete_unused(self.get_object(), actor=self.actor)


class VenuePictureViewSet(ApiViewSet[Venue]):
    queryset = Venue.objects.all()
    serializer_class = VenueSerializer
    permission_classes = [IsAuthenticated]
    parser_classes = [MultiPartParser, JSONObjectParser]

    def get_object(self) -> Venue:
        venue = super().get_object()
        access.require_runs_venue(venue, self.actor)
        if not self.actor.is_head_office and sends_override(self.request):
            access.require_may_override(access.Power.ORGANISE)
        return venue

    @accepts(PictureSerializer)
    def replace(self, request: Request, pk: str) -> Response:
        """Give a pub its picture, or another. Head office and the pub's organisers may."""
        venue = self.get_object()
        picture = clean_picture(self.validated()["file"])
        return self.respond(places.set_venue_picture(venue, actor=self.actor, picture=picture))

    def destroy(self, request: Request, pk: str) -> None:
        """Remove a pub's picture, if it has one."""
        places.set_venue_picture(self.get_object(), actor=self.actor)


class AddressSerializer(serializers.ModelSerializer[Venue]):
    class Meta:
        model = Venue
        fields = ["address", "postcode", "latitude", "longitude"]


class WhenAndWhereSerializer(serializers.ModelSerializer[League]):
    venue = AddressSerializer(allow_null=True, help_text="Null for a league with no pub.")

    class Meta:
        model = League
        fields = ["plays_on", "starts_at", "venue"]


class WhenAndWhereViewSet(LeagueScopedViewSet[League]):
    queryset = League.objects.select_related("venue")
    serializer_class = WhenAndWhereSerializer

    def partial_update(self, request: Request, pk: str) -> Response:
        """Set a league's usual night and start, and its pub's address. Its organisers may."""
        league = self.find(access.Power.ORGANISE)
        sent = self.validated()
        address = sent.pop("venue", None) or {}
        return self.respond(places.set_when_and_where(league, actor=self.actor, **sent, **address))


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
    located = serializers.ListField(
        child=serializers.CharField(), help_text="Pubs that gain a postcode or a position."
    )
    contacts = serializers.ListField(
        child=serializers.CharField(), help_text="Pubs that gain a private contact or a note."
    )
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
        name, data = as_sent(sent["file"]) if "file" in sent else ("", sent["text"].encode())
        columns = {name_key(text): PubColumn(each) for text, each in sent["columns"].items()}
        pub_list = read_pub_list(name, data, columns)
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


class RoundSerializer(serializers.ModelSerializer[Round]):
    starts_on = serializers.DateField(help_text="A Monday, unless `ends_on` is sent too.")
    url = PageField()

    class Meta:
        model = Round
        fields = ["id", "name", "starts_on", "ends_on", "url"]


class NewRoundSerializer(RoundSerializer):
    ends_on = serializers.DateField(
        required=False, help_text="Left out, the round has the company's number of weeks."
    )


class RoundViewSet(ListRetrieveViewSet[Round]):
    """Rounds, newest first. `seasons/?round=` lists the seasons of one."""

    queryset = Round.objects.all()
    serializer_class = RoundSerializer
    filterset_class = NameFilters
    permission_classes = [HeadOfficeWrites]

    @accepts(NewRoundSerializer, responses=ok_or_created(RoundSerializer))
    def create(self, request: Request) -> Response:
        """Open a season for every active league that feeds finals.

        The same name and date again answers 200, and adds any missing leagues from this week on.
        """
        round_, new = open_round(actor=self.actor, **self.validated())
        return self.respond(round_, new=new)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a round, or change its dates while its seasons have no games."""
        round_ = self.get_object()
        fields = {"ends_on": round_.own_end, **self.validated()}
        return self.respond(change_round(round_, actor=self.actor, **fields))

    def destroy(self, request: Request, pk: str) -> None:
        """Delete a round and its seasons, while they have no games."""
        delete_round(self.get_object(), actor=self.actor)
