"""Seasons, with their weeks, tables and bounties. Also the weeks that an organiser has due."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from leagues import access
from leagues.access import Power
from leagues.api.base import LeagueScopedViewSet, PublicViewSet, require
from leagues.api.money import AmountField, GuardsMoney
from leagues.api.requests import AnswerSerializer, ExtensionSerializer, NewDeadlineSerializer
from leagues.models import Season, Standing, Week
from leagues.models.seasons import MAX_TITLE_LENGTH
from leagues.queries import seasons
from leagues.queries.due import DueWeek, due_from
from leagues.queries.money import season_pot
from leagues.queries.players import guests_of
from leagues.queries.seasons import Bounty, bounty_board
from leagues.rules.games import OCCUPYING
from leagues.rules.weeks import WeekState
from leagues.services import calendar, weeks
from leagues.services.weeks import note_shortfall
from pubpoker.api.decorators import accepts, list_action, ok_or_created, post_action
from pubpoker.api.fields import IdField, NumberField, PageField
from pubpoker.api.filters import Filters, id_filter, search_filter
from pubpoker.api.overrides import OverridingSerializer
from pubpoker.api.permissions import HeadOfficeOverrides
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.api.views import ApiViewSet
from scoring.scheme import Feature

SEASONS = Season.objects.select_related("league", "round").prefetch_related("weeks")

WEEKS = Week.objects.select_related("season__league").prefetch_related("games")
WEEK_STATES = [state.value for state in WeekState]


class WeekSummarySerializer(serializers.Serializer[Week]):
    id = serializers.CharField()
    season = serializers.CharField(source="season_id")
    league = serializers.CharField(source="season.league_id")
    league_name = serializers.CharField(source="season.league.name")
    number = serializers.IntegerField()
    turn = serializers.IntegerField(help_text="Which of the week's games this is.")
    turns = serializers.IntegerField(help_text="The games that the week owes. Each is listed.")
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()
    deadline = serializers.DateTimeField(help_text="The first instant that is late.")
    due_on = serializers.DateField(help_text="The last day that is on time.")
    state = serializers.ChoiceField(WEEK_STATES)
    note = serializers.CharField(allow_blank=True, help_text="Why it is a rest.")
    extension_waiting = serializers.BooleanField()


class WeekSerializer(WeekSummarySerializer):
    game = serializers.SerializerMethodField()

    def get_game(self, week: Week) -> str | None:
        """The published or held game that fills it."""
        return next((game.pk for game in week.games.all() if game.status in OCCUPYING), None)


class RestSerializer(OverridingSerializer):
    note = serializers.CharField(max_length=100, default="", allow_blank=True, help_text="Public.")


class DueWeekSerializer(DerivedSerializer[DueWeek]):
    week = WeekSummarySerializer()
    urgent = serializers.BooleanField()


class WeekViewSet(LeagueScopedViewSet[Week]):
    """One week. `seasons/{id}/weeks/` lists them."""

    queryset = WEEKS
    serializer_class = WeekSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.respond(self.find(Power.READ))

    @accepts(RestSerializer)
    @action(detail=True, methods=["post"])
    def rest(self, request: Request, pk: str) -> Response:
        """Say that no game was played, or will be. Past the deadline, that takes an override."""
        weeks.mark_rest([self.find(Power.ORGANISE)], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @extend_schema(responses={200: WeekSerializer})
    @rest.mapping.delete
    def cancel_rest(self, request: Request, pk: str) -> Response:
        """Take back a rest, before the week's deadline."""
        weeks.cancel_rest(self.find(Power.ORGANISE), actor=self.actor)
        return self._respond_with_week()

    @post_action(ExtensionSerializer, responses=ok_or_created(ExtensionSerializer))
    def extension(self, request: Request, pk: str) -> Response:
        """Ask for more time, once, before the deadline. The same request again answers 200."""
        week = self.find(Power.ORGANISE)
        fields = self.validated()
        asked, new = weeks.ask_for_extension(week, actor=self.actor, **fields)
        return self.respond(asked, ExtensionSerializer, new=new)

    @post_action(NewDeadlineSerializer)
    def extend(self, request: Request, pk: str) -> Response:
        """Move the deadline, whether or not that was asked. A void week takes an override."""
        week = self.find(Power.GOVERN)
        weeks.extend_deadline([week], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @post_action(AnswerSerializer)
    def refuse_extension(self, request: Request, pk: str) -> Response:
        """Turn down the week's request for more time."""
        week = self.find(Power.GOVERN)
        weeks.refuse_extension([week], actor=self.actor, **self.validated())
        return self._respond_with_week()

    @post_action()
    def let_void_stand(self, request: Request, pk: str) -> Response:
        """Clear a voided week from head office's board."""
        weeks.let_void_stand([self.find(Power.GOVERN)], actor=self.actor)
        return self._respond_with_week()

    def _respond_with_week(self) -> Response:
        return self.respond(self.find(Power.READ))


class DueViewSet(ApiViewSet[Any]):
    """The weeks for which the caller owes a result, in all their leagues, soonest first."""

    serializer_class = DueWeekSerializer
    permission_classes = [IsAuthenticated]

    def list(self, request: Request) -> Response:
        return self.paginate(due_from(self.actor).weeks)


class ProgressSerializer(DerivedSerializer[seasons.SeasonProgress]):
    unsettled = serializers.IntegerField(help_text="Games that are owed now or still to come.")
    final = serializers.BooleanField()
    short = serializers.BooleanField(help_text="It can no longer reach `min_games`.")


class QualifyingRuleSerializer(serializers.Serializer[Any]):
    places = serializers.IntegerField(allow_null=True, help_text="Sending it clears `percent`.")
    percent = NumberField(
        allow_null=True, help_text="Of the standings, rounded up. Sending it clears `places`."
    )
    at_most = serializers.IntegerField(allow_null=True, help_text="A limit on `percent`.")
    min_games = serializers.IntegerField(help_text="That a player needs.")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    name = serializers.CharField()
    league_name = serializers.CharField(source="league.name")
    parameters = serializers.SerializerMethodField()
    qualifying = QualifyingRuleSerializer(source="qualifying_rule", read_only=True)
    summer = serializers.BooleanField()
    season_pot_pence = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    url = PageField()
    calendar_url = PageField(source=None)

    class Meta:
        model = Season
        fields = read_only_fields = [
            "id",
            "name",
            "title",
            "league",
            "league_name",
            "round",
            "region",
            "starts_on",
            "ends_on",
            "summer",
            "first_week",
            "rules",
            "parameters",
            "qualifying",
            "qualifying_places",
            "time_zone",
            "season_pot_pence",
            "progress",
            "url",
            "calendar_url",
        ]

    def get_parameters(self, season: Season) -> dict[str, Any]:
        """The rule book's numbers, as the season began. `money` is for those who may see it."""
        has_money = Feature.MONEY in season.book.features
        is_hidden = has_money and not access.shows_money(season, self.context["request"])
        hidden = ("money",) if is_hidden else ()
        return {key: value for key, value in season.parameters.items() if key not in hidden}

    def get_season_pot_pence(self, season: Season) -> int | None:
        """Null if the season has no money, or the caller may not see it."""
        return season_pot(season) if access.shows_money(season, self.context["request"]) else None

    @extend_schema_field(ProgressSerializer(allow_null=True))
    def get_progress(self, season: Season) -> dict[str, Any] | None:
        """Null for a season with no set weeks."""
        progress = seasons.progress(season, list(season.weeks.all()))
        return ProgressSerializer(progress).data if progress else None


class SeasonLeagueSerializer(serializers.Serializer[Season]):
    league = IdField(lambda context: access.open_to(context["request"].user))


class SeasonMoveSerializer(serializers.Serializer[Season]):
    starts_on = serializers.DateField(help_text="A Monday or a round's first day, for set weeks.")
    ends_on = serializers.DateField(
        required=False, allow_null=True, help_text="Only where the book has no set weeks."
    )


class SeasonChangeSerializer(SeasonMoveSerializer):
    title = serializers.CharField(
        max_length=MAX_TITLE_LENGTH, allow_blank=True, help_text="Blank lets its dates name it."
    )


class NewSeasonSerializer(SeasonLeagueSerializer, SeasonMoveSerializer):
    summer = serializers.BooleanField(default=False, help_text="Small matches are ranked too.")


class StandingSerializer(GuardsMoney):
    season_path = "season"

    rank = serializers.IntegerField()
    player = serializers.CharField(source="player_id")
    name = serializers.CharField(source="player.name")
    points = NumberField()
    played = serializers.IntegerField()
    chips = serializers.IntegerField(help_text="The sum of their end-of-game chips.")
    ranked_on = NumberField(allow_null=True, help_text="Their average or wins, if that decides.")
    spent_pence = AmountField("All that they paid.")
    won_pence = AmountField("Their prizes and bounties.")
    guest = serializers.SerializerMethodField()
    tie_note = serializers.CharField(
        allow_blank=True, help_text="The tie-break, if one was needed."
    )

    def get_guest(self, standing: Standing) -> bool:
        """A guest can win money, but not the trophy."""
        return standing.player_id in self.context["guests"]


class SeasonFilters(Filters):
    league = id_filter("league")
    round = id_filter("round")
    region = id_filter("region")
    search = search_filter("league__name")


class SeasonViewSet(PublicViewSet[Season]):
    """Seasons, newest first."""

    queryset = SEASONS
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilters
    league_path = "league"

    @accepts(NewSeasonSerializer)
    def create(self, request: Request) -> Response:
        """Start a season. One that feeds finals joins the round that holds `starts_on`."""
        # Permission comes before the rest of the input, and here it hangs on one field.
        named = SeasonLeagueSerializer(data=request.data, context=self.get_serializer_context())
        if named.is_valid():
            require(Power.GOVERN, named.validated_data["league"], request)
        elif not HeadOfficeOverrides().has_permission(request, self):
            self.permission_denied(request, HeadOfficeOverrides.message)
        season = calendar.start_season(actor=self.actor, **self.validated())
        return self.respond(season, new=True)

    @accepts(SeasonChangeSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change its title, or its dates, keeping every game inside. Set weeks move while empty."""
        season = self.find(Power.GOVERN)
        move = dict(self.validated())
        title = move.pop("title", None)
        if move:
            season = calendar.move_season(season, actor=self.actor, **move)
        if title is not None:
            season = calendar.rename_season(season, actor=self.actor, title=title)
        return self.respond(season)

    def destroy(self, request: Request, pk: str) -> None:
        """Delete a season that has no games."""
        calendar.delete_season(self.find(Power.GOVERN), actor=self.actor)

    @list_action(WeekSerializer)
    def weeks(self, request: Request, pk: str) -> Response:
        """Its weeks in order, once for each game that they owe."""
        return self.paginate(WEEKS.filter(season=self.find(Power.READ)))

    @list_action(StandingSerializer)
    def standings(self, request: Request, pk: str) -> Response:
        """The table, leader first. Those who share a rank are in name order."""
        season = self.find(Power.READ)
        guests = guests_of(season)
        return self.paginate(seasons.standings(season), guests=guests)

    @post_action()
    def note_shortfall(self, request: Request, pk: str) -> Response:
        """Clear from head office's board a season that cannot reach its minimum of games."""
        season = self.find(Power.GOVERN)
        note_shortfall([season], actor=self.actor)
        return self.respond(season)


class BountySerializer(DerivedSerializer[Bounty]):
    name = serializers.CharField(source="player.name")
    played = serializers.IntegerField(help_text="Ranked matches.")


class BountyViewSet(LeagueScopedViewSet[Any]):
    serializer_class = BountySerializer

    def list(self, request: Request, pk: str) -> Response:
        """The bounties for the next match, highest first. Empty if the book has none."""
        season = self.find_season(Power.READ)
        return self.paginate(bounty_board(season))
