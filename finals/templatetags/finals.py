"""What the leagues' pages show of the finals."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from finals.queries.forecasts import Forecast, forecasts
from finals.queries.league_seats import Line, line_of, unanswered_for
from finals.queries.player_seats import appearances_of
from leagues.access import Reader
from leagues.models import League, Player, Season
from leagues.office.queries.figures import Figures
from pubpoker.pages import charts
from pubpoker.shared.phrases import counted

register = template.Library()


@register.simple_tag
def qualifying_line(season: Season) -> Line | None:
    return line_of(season) if season.round_id else None


@register.inclusion_tag("finals/public/seat_mark.html")
def seat_mark(line: Line | None, player_id: str) -> dict[str, Any]:
    return {"mark": line.marks.get(player_id) if line else None}


@register.inclusion_tag("finals/public/player_finals.html")
def player_finals(player: Player, leagues: QuerySet[League]) -> dict[str, Any]:
    return {"appearances": appearances_of(player, leagues)}


@register.inclusion_tag("finals/public/seats_to_answer.html")
def seats_to_answer(reader: Reader) -> dict[str, Any]:
    return {"unanswered": unanswered_for(reader), "reader": reader}


@register.inclusion_tag("finals/public/finals_link.html")
def finals_link(league: League) -> dict[str, Any]:
    return {"league": league}


@register.simple_tag
def seats_chart(figures: Figures) -> charts.Bars:
    def bar(each: Forecast) -> charts.Bar:
        label = f"{each.region}: {counted(each.qualifiers, 'qualifier')}"
        page = reverse("manage-final", args=[each.regional.pk]) if each.regional else ""
        return charts.Bar(label, each.national_seats, page, gold=True)

    return charts.bars("National seats by regional", list(map(bar, forecasts(figures))))
