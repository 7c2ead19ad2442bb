"""Aliases, merges, likely duplicates, and requests for another league's player."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet
from leagues.identity.access import (
    distinct_pairs_for,
    merges_for,
    requests_open_to,
    require_may_keep_apart,
)
from leagues.identity.queries.directory import every_player, whole_profiles
from leagues.identity.queries.duplicates import (
    LikelyDuplicate,
    Profile,
    suggested_across,
    suggested_in,
)
from leagues.identity.queries.merges import SeasonEffect, Shift, StandingSnapshot
from leagues.identity.services import merges
from leagues.identity.services.aliases import add_alias, remove_alias
from leagues.identity.services.roster_requests import (
    State,
    answer_request,
    ask_for_player,
    withdraw_request,
)
from leagues.models import League, Player, RosterRequest
from leagues.models.identity import Alias, DistinctPair, Merge
from leagues.queries.players import current_id, players_or_duplicates
from leagues.sheets.limits import MAX_NAME_LENGTH
from pubpoker.api.decorators import accepts, ok_or_created, post_action
from pubpoker.api.fields import IdField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.permissions import HeadOfficeOnly, HeadOfficeOverrides
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet, ListRetrieveViewSet
from pubpoker.shared.problems import Problem, Refused


class AliasSerializer(serializers.Serializer[Alias]):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    player = serializers.CharField(source="entry.player_id", max_length=50)


class AliasFilters(Filters):
    player = id_filter("entry__player")
    search = search_filter("name")


class AliasViewSet(LeagueScopedViewSet[Alias]):
    """Names that a league's results may use for a player. For its organisers."""

    queryset = Alias.objects.none()
    serializer_class = AliasSerializer
    filterset_class = AliasFilters
    permission_classes = [IsAuthenticated]
    lookup_url_kwarg = "alias"

    def list(self, request: Request, pk: str) -> Response:
        return self.paginate(self.filter_queryset(self._league().aliases.select_related("entry")))

    def retrieve(self, request: Request, pk: str, alias: str) -> Response:
        return self.respond(get_object_or_404(self._league().aliases, pk=alias))

    @extend_schema(responses=ok_or_created(AliasSerializer))
    def create(self, request: Request, pk: str) -> Response:
        """200 if the name already means that player, and 409 if it means another."""
        league, sent = self._league(), self.validated()
        entry = league.roster.filter(player=current_id(sent["entry"]["player_id"])).first()
        if entry is None:
            raise Refused(Problem("not_on_roster", "This player is not on the roster.", "player"))
        alias, new = add_alias(entry, sent["name"], actor=self.actor)
        return self.respond(alias, new=new)

    def destroy(self, request: Request, pk: str, alias: str) -> None:
        """Results already entered under it stay where they are."""
        remove_alias(get_object_or_404(self._league().aliases, pk=alias), actor=self.actor)

    def _league(self) -> League:
        return self.find_league(Power.ORGANISE)


def player_field(**kwargs: Any) -> IdField[Any]:
    return IdField(lambda context: players_or_duplicates(context["request"].user), **kwargs)


class MergeSerializer(serializers.Serializer[Merge]):
    id = serializers.CharField()
    url = PageField()
    kept = serializers.CharField(source="kept_id")
    duplicate = serializers.CharField(source="duplicate_id")
    league = serializers.CharField(
        source="league_id", allow_null=True, help_text="Null for a merge across leagues."
    )
    merged_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)


class MergeRequestSerializer(serializers.Serializer[Any]):
    kept = player_field(help_text="The player whose name and id stay.")
    duplicate = player_field()


class TablePositionSerializer(DerivedSerializer[StandingSnapshot]):
    pass


class ShiftSerializer(DerivedSerializer[Shift]):
    before = TablePositionSerializer(allow_null=True)
    after = TablePositionSerializer(allow_null=True)


class SeasonEffectSerializer(DerivedSerializer[SeasonEffect]):
    shifts = ShiftSerializer(many=True, help_text="The rows of its table that change.")


class MergeEffectSerializer(serializers.Serializer[merges.MergeOutcome]):
    seasons = SeasonEffectSerializer(many=True)
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="Seats, and all else that is not a table."
    )


class MergeFilters(Filters):
    league = id_filter("league")
    player = id_filter("kept")
    standing = filters.BooleanFilter("undone_at", "isnull", label="Not undone.")


class MergeViewSet(ListRetrieveViewSet[Merge]):
    """Two players made one. An organiser can merge those who belong to their league alone."""

    queryset = Merge.objects.none()
    serializer_class = MergeSerializer
    filterset_class = MergeFilters
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[Merge]:
        return merges_for(self.request.user)

    @accepts(MergeRequestSerializer, responses=ok_or_created(MergeSerializer))
    def create(self, request: Request) -> Response:
        """Give all of the duplicate's results to the kept player. 200 if that has been done."""
        outcome = merges.merge_players(**self.validated(), actor=self.actor)
        return self.respond(outcome.merge, new=outcome.is_news)

    @post_action(MergeRequestSerializer, responses=MergeEffectSerializer, detail=False)
    def preview(self, request: Request) -> Response:
        """What that merge would do, or its refusal. Nothing changes."""
        outcome = merges.preview_merge(**self.validated(), actor=self.actor)
        return self.respond(outcome, MergeEffectSerializer)

    @post_action()
    def undo(self, request: Request, pk: str) -> Response:
        """Part the two players again. 409 once a later edit or a seat depends on the merge."""
        return self.respond(merges.undo_merge(self.get_object(), actor=self.actor).merge)

    @post_action(responses=MergeEffectSerializer, url_path="undo/preview")
    def preview_undo(self, request: Request, pk: str) -> Response:
        """What undoing it would do, or its refusal. Nothing changes."""
        outcome = merges.preview_undo(self.get_object(), actor=self.actor)
        return self.respond(outcome, MergeEffectSerializer)


class SuggestedPlayerSerializer(serializers.Serializer[Profile]):
    id = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    leagues = serializers.ListField(child=serializers.CharField(), help_text="Their names.")
    games = serializers.IntegerField()
    last_played = serializers.DateField(allow_null=True)


class LikelyDuplicateSerializer(DerivedSerializer[LikelyDuplicate]):
    kept = SuggestedPlayerSerializer(help_text="Whichever has played more.")
    duplicate = SuggestedPlayerSerializer()
    in_one_league = serializers.BooleanField(help_text="Its organisers can merge them.")


class NameSearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(max_length=100, default="", help_text="Part of both names.")


class LeagueDuplicateViewSet(LeagueScopedViewSet[Any]):
    serializer_class = LikelyDuplicateSerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request, pk: str) -> Response:
        """The 200 likeliest duplicates on a league's roster, for its organisers."""
        return self.paginate(suggested_in(self.find_league(Power.ORGANISE)))


class DuplicateViewSet(ApiViewSet[Any]):
    serializer_class = LikelyDuplicateSerializer
    permission_classes = [HeadOfficeOnly]

    @extend_schema(parameters=[NameSearchSerializer])
    def list(self, request: Request) -> Response:
        """The 200 likeliest duplicates across leagues, for head office."""
        return self.paginate(suggested_across(**self.validated(NameSearchSerializer)))


class DistinctPairSerializer(serializers.Serializer[DistinctPair]):
    id = serializers.CharField(read_only=True)
    one = player_field()
    other = player_field()


class DistinctPairViewSet(ListRetrieveViewSet[DistinctPair]):
    """Two players who are different people, and so are not suggested as duplicates."""

    queryset = DistinctPair.objects.none()
    serializer_class = DistinctPairSerializer
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[DistinctPair]:
        return distinct_pairs_for(self.request.user)

    @extend_schema(responses=ok_or_created(DistinctPairSerializer))
    def create(self, request: Request) -> Response:
        """200 if that was known already."""
        players = self.validated()
        require_may_keep_apart(request.user, **players)
        pair, new = merges.mark_distinct(**players, actor=self.actor)
        return self.respond(pair, new=new)

    def destroy(self, request: Request, pk: str) -> None:
        """Let them be suggested again."""
        merges.unmark_distinct(self.get_object(), actor=self.actor)


class RosterRequestSerializer(serializers.Serializer[RosterRequest]):
    id = serializers.CharField(read_only=True)
    league = serializers.CharField(source="league_id", read_only=True, help_text="Which asks.")
    league_name = serializers.CharField(source="league.name", read_only=True)
    player = player_field()
    name = serializers.CharField(source="player.name", read_only=True)
    state = serializers.CharField(read_only=True, help_text=f"One of {', '.join(State.values)}.")
    asked_at = serializers.DateTimeField(read_only=True)

    def validate_player(self, player: Player) -> Player:
        return player.merged_into or player


class RosterRequestFilters(Filters):
    league = id_filter("league")
    player = id_filter("player")
    state = filters.ChoiceFilter(choices=State.choices)


class LeagueRosterRequestViewSet(LeagueScopedViewSet[RosterRequest]):
    serializer_class = RosterRequestSerializer

    @extend_schema(responses={200: RosterRequestSerializer, 202: RosterRequestSerializer})
    def create(self, request: Request, pk: str) -> Response:
        """Ask for a player. 202 while it waits, and 200 if they are on the roster."""
        league = self.find_league(Power.ORGANISE)
        asked = ask_for_player(league, self.validated()["player"], actor=self.actor)
        return self.respond(asked, waiting=asked.state == State.WAITING)


class RosterRequestViewSet(ListRetrieveViewSet[RosterRequest]):
    """Requests that the caller's leagues have made, and those that the caller can answer."""

    queryset = RosterRequest.objects.none()
    serializer_class = RosterRequestSerializer
    filterset_class = RosterRequestFilters
    permission_classes = [IsAuthenticated, HeadOfficeOverrides]

    def get_queryset(self) -> QuerySet[RosterRequest]:
        return requests_open_to(self.actor) if self.request.user.is_authenticated else self.queryset

    @post_action()
    def agree(self, request: Request, pk: str) -> Response:
        """The player or their home league puts them on that roster."""
        return self.respond(answer_request(self.get_object(), agree=True, actor=self.actor))

    @post_action()
    def refuse(self, request: Request, pk: str) -> Response:
        """That league cannot then ask for the player again."""
        return self.respond(answer_request(self.get_object(), agree=False, actor=self.actor))

    @post_action()
    def withdraw(self, request: Request, pk: str) -> Response:
        """The league that asked takes it back."""
        return self.respond(withdraw_request(self.get_object(), actor=self.actor))


class DirectoryEntrySerializer(serializers.Serializer[Profile]):
    id = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player.name")
    email = serializers.CharField(source="player.address")
    searchable = serializers.BooleanField(source="player.searchable")
    leagues = serializers.ListField(source="league_ids", child=serializers.CharField())
    league_labels = serializers.ListField(child=serializers.CharField())
    games = serializers.IntegerField()
    last_played = serializers.DateField(allow_null=True)
    url = PageField("player.get_absolute_url")


class PlayerSearchSerializer(serializers.Serializer[Any]):
    search = serializers.CharField(
        max_length=100, allow_blank=True, default="", help_text="A name, alias or e-mail address."
    )


class EveryPlayerViewSet(ApiViewSet[Any]):
    """Head office's list of every player, with those who hide and those in members' leagues."""

    queryset = Player.objects.none()
    serializer_class = DirectoryEntrySerializer
    permission_classes = [HeadOfficeOnly]

    @extend_schema(parameters=[PlayerSearchSerializer])
    def list(self, request: Request) -> Response:
        found = every_player(self.validated(PlayerSearchSerializer)["search"])
        return self.paginate(found, transform=whole_profiles)


router = SimpleRouter(use_regex_path=False)
router.register("leagues/<str:pk>/aliases", AliasViewSet, "alias")
router.register("leagues/<str:pk>/duplicates", LeagueDuplicateViewSet, "league-duplicate")
router.register("all-players", EveryPlayerViewSet, "every-player")
router.register("duplicates", DuplicateViewSet, "duplicate")
router.register("distinct-pairs", DistinctPairViewSet, "distinct-pair")
router.register("merges", MergeViewSet, "merge")
router.register(
    "leagues/<str:pk>/roster-requests", LeagueRosterRequestViewSet, "league-roster-request"
)
router.register("roster-requests", RosterRequestViewSet, "roster-request")

urlpatterns = router.urls
