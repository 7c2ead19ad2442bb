"""Object lookups that check the caller's power over the league that each row belongs to."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import mixins
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from leagues import access
from leagues.access import Power
from leagues.models import League, Season
from pubpoker.api.overrides import sends_override
from pubpoker.api.views import ApiViewSet
from pubpoker.shared.prepared import by_key_or_404

M = TypeVar("M", bound=Model)
Row = TypeVar("Row", bound=Model)

_SEASONS = Season.objects.select_related("league")


def require(needed: Power, league: League, request: Request) -> Power:
    """Call it before reading the body, so that 404 and 403 come ahead of any other answer."""
    power = access.require(needed, league, request.user)
    if not power.governs and sends_override(request):  # In this order, to leave the body unread.
        access.require_may_override(power)
    return power


def listable_leagues(request: Request) -> QuerySet[League]:
    """The leagues that a list may draw on. Naming an unlisted one is as good as its link."""
    if named := request.query_params.get("league"):
        return access.open_to(request.user).filter(pk=named)
    return access.listed_for(request.user)


class LeagueScopedViewSet(ApiViewSet[M]):
    power: Power
    """The caller's, over the league of the row that was last found."""

    def find(self, needed: Power) -> M:
        return self.find_in(self.get_queryset(), needed)

    def find_league(self, needed: Power) -> League:
        return self.find_in(League.objects.all(), needed)

    def find_season(self, needed: Power) -> Season:
        return self.find_in(_SEASONS, needed)

    def find_in(self, rows: QuerySet[Row], needed: Power) -> Row:
        """The row whose id is in the address: a league, or anything that has a `league`."""
        row: Any = by_key_or_404(rows, self.kwargs["pk"])
        self.power = require(needed, row if isinstance(row, League) else row.league, self.request)
        found: Row = row
        return found


class PublicViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueScopedViewSet[M]):
    """Lists and reads rows for whoever may read their league."""

    league_path: str
    to_read = Power.READ

    def leagues(self) -> QuerySet[League]:
        return listable_leagues(self.request)

    def filter_queryset(self, queryset: QuerySet[M]) -> QuerySet[M]:  # type: ignore[override]
        return (
            super().filter_queryset(queryset).filter(**{f"{self.league_path}__in": self.leagues()})
        )

    def get_object(self) -> M:
        return self.find(self.to_read)


class PrivateViewSet(PublicViewSet[M]):
    """The same for rows that only a league's organisers and head office may read."""

    permission_classes = [IsAuthenticated]
    to_read = Power.ORGANISE

    def leagues(self) -> QuerySet[League]:
        return access.run_by(self.request.user)
