"""Form views for those with enough power over a league."""

from typing import Any

from django.db.models import QuerySet

from leagues.access import Power
from leagues.views.lookups import LEAGUES, Row, find, find_chosen
from pubpoker.pages.generic import ServiceFormView


class LeagueFormView(ServiceFormView[Row]):
    """Acts on a league, or on one of its rows in `queryset`."""

    queryset: QuerySet[Any] = LEAGUES
    needs: Power

    def get_object(self) -> Any:
        row, self.power = find(self.request, self.queryset, self.kwargs["pk"], self.needs)
        return row


class BulkFormView(ServiceFormView[list[Row]]):
    """Acts on the rows that were ticked on a list, whose ids are in the query's `parameter`."""

    queryset: QuerySet[Any]
    parameter: str
    needs: Power
    follows_next = True

    def get_object(self) -> Any:
        rows, self.power = find_chosen(self.request, self.queryset, self.parameter, self.needs)
        return rows
