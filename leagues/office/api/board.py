"""Head office's board, with its actions on many items at once; announcements; the audit trail."""

from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.api import requests
from leagues.api.results import GameSerializer, with_placings
from leagues.api.seasons import RestSerializer, SeasonSerializer, WeekSummarySerializer
from leagues.models import Announcement, League, Region, Report, Season, Week
from leagues.office.api.permissions import OfficeOnly
from leagues.office.queries.board import Board, board, last_backup_at
from leagues.office.services import announcements
from leagues.queries.due import announcements_for, unsettled_weeks
from leagues.services import weeks
from leagues.services.reports import resolve_reports
from pubpoker.api.decorators import list_action, post_action
from pubpoker.api.fields import MAX_IDS, HasMailServerField, IdField, IdsField
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeWrites
from pubpoker.api.views import ApiViewSet, ListRetrieveViewSet
from pubpoker.audit.queries import AuditLine, audit_lines, trail
from pubpoker.outbox import services as outbox
from pubpoker.outbox.models import Mail


class BoardQuerySerializer(serializers.Serializer[Any]):
    region = serializers.CharField(required=False, help_text="An id.")


class BoardSerializer(serializers.Serializer[Any]):
    """How many items each of the board's lists holds, and when the last daily backup was made."""

    last_backup_at = serializers.DateTimeField(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        return {
            each.name: serializers.IntegerField(source=f"{each.name}.count")
            for each in fields(Board)
        } | super().get_fields()


class WeeksSerializer(serializers.Serializer[Any]):
    weeks = IdsField(Week)


class ChosenWeeksSerializer(serializers.Serializer[Any]):
    """Weeks by id, or every unsettled week that holds `week_of` in a `region` (null for all)."""

    weeks = IdsField(Week, required=False)
    week_of = serializers.DateField(required=False)
    region = IdField(lambda context: Region.objects.all(), required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        chosen_by = attrs.keys() & {"weeks", "week_of", "region"}
        if chosen_by == {"week_of", "region"}:
            attrs["weeks"] = unsettled_weeks(attrs.pop("week_of"), attrs.pop("region"))
        elif chosen_by != {"weeks"}:
            detail = "Give either `weeks`, or `week_of` and a `region`, which is null for all."
            raise serializers.ValidationError(detail)
        return attrs


class ManyRestsSerializer(ChosenWeeksSerializer, RestSerializer):
    __doc__ = ChosenWeeksSerializer.__doc__


class ManyDeadlinesSerializer(ChosenWeeksSerializer, requests.NewDeadlineSerializer):
    __doc__ = ChosenWeeksSerializer.__doc__


class ManyRefusalsSerializer(WeeksSerializer, requests.AnswerSerializer):
    pass


class SeasonsSerializer(serializers.Serializer[Any]):
    seasons = IdsField(Season)


class ReportsSerializer(serializers.Serializer[Any]):
    reports = IdsField(Report)


class ChangedSerializer(serializers.Serializer[Any]):
    changed = serializers.IntegerField(help_text="How many were not like that already.")


def leagues_on_board(view: ApiViewSet[Any]) -> QuerySet[League]:
    leagues = access.overseen_by(view.actor)
    region = view.validated(BoardQuerySerializer).get("region")
    return leagues.filter(venue__region=region) if region else leagues


class BoardViewSet(ApiViewSet[Week]):
    serializer_class = ChangedSerializer

    def get_permissions(self) -> list[BasePermission]:
        """A regional manager reads their own regions' lists, apart from players' reports."""
        is_shared = self.request.method in SAFE_METHODS and self.action != "reports"
        return [OfficeOnly() if is_shared else HeadOfficeOnly()]

    @extend_schema(parameters=[BoardQuerySerializer], responses=BoardSerializer)
    def counts(self, request: Request) -> Response:
        """How much needs head office's attention. Each count has a list of the same name."""
        summary = {**vars(self._board()), "last_backup_at": last_backup_at()}
        if not self.actor.is_head_office:
            summary |= {"reports": Report.objects.none(), "last_backup_at": None}
        return self.respond(summary, BoardSerializer)

    @list_action(requests.ExtensionSerializer, BoardQuerySerializer, detail=False)
    def extensions(self, request: Request) -> Response:
        """Requests for more time."""
        return self.paginate(self._board().extensions)

    @list_action(requests.CorrectionSerializer, BoardQuerySerializer, detail=False)
    def corrections(self, request: Request) -> Response:
        """Requests to change a game after its deadline."""
        return self.paginate(self._board().corrections)

    @list_action(GameSerializer, BoardQuerySerializer, detail=False)
    def late_results(self, request: Request) -> Response:
        """Results that were kept as late, and could be reinstated."""
        return self.paginate(with_placings(self._board().late_results))

    @list_action(WeekSummarySerializer, BoardQuerySerializer, detail=False)
    def voided(self, request: Request) -> Response:
        """Weeks that went void with no result."""
        return self.paginate(self._board().voided)

    @list_action(WeekSummarySerializer, BoardQuerySerializer, detail=False)
    def nearly_due(self, request: Request) -> Response:
        """Weeks with no result and under seven days left."""
        return self.paginate(self._board().nearly_due)

    @list_action(SeasonSerializer, BoardQuerySerializer, detail=False)
    def short_seasons(self, request: Request) -> Response:
        """Seasons that can no longer reach their minimum of games."""
        return self.paginate(self._board().short_seasons.prefetch_related("weeks"))

    @list_action(requests.ReportSerializer, BoardQuerySerializer, detail=False)
    def reports(self, request: Request) -> Response:
        """Players' reports that head office has not cleared, even if an organiser has."""
        return self.paginate(self._board().reports)

    @post_action(ManyRestsSerializer, detail=False)
    def rest(self, request: Request) -> Response:
        """Mark many weeks as rests: all of them, or none."""
        return self._changed(weeks.mark_rest(actor=self.actor, **self.validated()))

    @post_action(ManyDeadlinesSerializer, detail=False)
    def extend(self, request: Request) -> Response:
        """Move the deadline of many weeks: all of them, or none."""
        return self._changed(weeks.extend_deadline(actor=self.actor, **self.validated()))

    @post_action(ManyRefusalsSerializer, detail=False)
    def refuse_extensions(self, request: Request) -> Response:
        """Turn down many weeks' requests for more time."""
        return self._changed(weeks.refuse_extension(actor=self.actor, **self.validated()))

    @post_action(WeeksSerializer, detail=False)
    def let_voids_stand(self, request: Request) -> Response:
        """Clear voided weeks from the board."""
        return self._changed(weeks.let_void_stand(actor=self.actor, **self.validated()))

    @post_action(SeasonsSerializer, detail=False)
    def note_shortfalls(self, request: Request) -> Response:
        """Clear short seasons from the board."""
        return self._changed(weeks.note_shortfall(actor=self.actor, **self.validated()))

    @post_action(ReportsSerializer, detail=False)
    def resolve_reports(self, request: Request) -> Response:
        """Mark players' reports as dealt with."""
        return self._changed(resolve_reports(actor=self.actor, **self.validated()))

    def _board(self) -> Board:
        return board(leagues_on_board(self))

    def _changed(self, count: int) -> Response:
        return self.respond({"changed": count})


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

    @post_action(AddressesSerializer, ChangedSerializer, detail=False)
    def retry(self, request: Request) -> Response:
        """Queue their undelivered mail again."""
        count = outbox.retry_mail(**self.validated())
        return self.respond({"changed": count}, ChangedSerializer)

    @post_action(AddressesSerializer, ChangedSerializer, detail=False)
    def dismiss(self, request: Request) -> Response:
        """Clear their undelivered mail from the board."""
        count = outbox.dismiss_mail(**self.validated())
        return self.respond({"changed": count}, ChangedSerializer)


class AuditQuerySerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="scope", required=False, help_text="An id.")
    search = serializers.CharField(max_length=100, required=False)
    overrides = serializers.BooleanField(default=False, help_text="Only rules that were set aside.")


class AuditEntrySerializer(serializers.Serializer[AuditLine]):
    at = serializers.DateTimeField(source="entry.at")
    actor = serializers.CharField(
        source="entry.actor", allow_null=True, help_text="Null for a job."
    )
    action = serializers.CharField(source="entry.action")
    sentence = serializers.CharField(help_text="What the actor did.")
    league = serializers.SerializerMethodField()
    overridden = serializers.ListField(child=serializers.CharField(), source="entry.overridden")
    reason = serializers.CharField(source="entry.reason", allow_blank=True)

    def get_league(self, line: AuditLine) -> str | None:
        return line.entry.scope or None


class AuditViewSet(ApiViewSet[Any]):
    """Who did what and when, newest first. An organiser sees only their own leagues' entries."""

    serializer_class = AuditEntrySerializer
    permission_classes = [IsAuthenticated]

    @extend_schema(parameters=[AuditQuerySerializer])
    def list(self, request: Request) -> Response:
        entries = trail(**self.validated(AuditQuerySerializer))
        if not self.actor.is_head_office:
            entries = entries.filter(scope__in=access.organised_by(self.actor).values("pk"))
        return self.paginate(entries, transform=audit_lines)


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    region = IdField(lambda context: Region.objects.all(), required=False, allow_null=True)
    has_mail_server = HasMailServerField()

    class Meta:
        model = Announcement
        fields = ["id", "region", "subject", "text", "sent_at", "recipients", "has_mail_server"]
        read_only_fields = ["sent_at", "recipients"]


class AnnouncementViewSet(ListRetrieveViewSet[Announcement]):
    """From head office, to the organisers of one region's pubs or, with none, of all."""

    queryset = Announcement.objects.all()
    serializer_class = AnnouncementSerializer
    permission_classes = [IsAuthenticated, HeadOfficeWrites]

    def get_queryset(self) -> QuerySet[Announcement]:
        return announcements_for(self.actor)

    def create(self, request: Request) -> Response:
        return self.respond(announcements.announce(actor=self.actor, **self.validated()), new=True)

    def destroy(self, request: Request, pk: str) -> None:
        announcements.take_down(self.get_object(), actor=self.actor)
