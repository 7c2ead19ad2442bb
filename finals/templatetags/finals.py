"""What the leagues' pages and the mail show of the finals."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from finals.access import offer_link
from finals.models import Final, Manager, Offer
from finals.queries import league_seats, published
from finals.queries.office import Forecast, forecasts
from finals.queries.prospects import SeasonProspects, prospects_of
from finals.queries.season_finals import awaits_decision, chips_at, prizes_of
from finals.rules.prospects import Verdict
from leagues.access import Power, Reader, is_player, shows_money
from leagues.models import League, Player, Region, Season
from leagues.office.queries.figures import RoundFigures
from leagues.queries.money import season_pot
from pubpoker.pages import charts
from pubpoker.shared.links import absolute
from pubpoker.shared.phrases import counted

register = template.Library()
register.simple_tag(league_seats.qualifying_line)
register.simple_tag(offer_link)
register.simple_tag(chips_at)
register.simple_tag(published.next_finals)
register.simple_tag(published.latest_decided)
register.simple_tag(prospects_of)
register.filter("prospect_of", SeasonProspects.prospect_of)

BADGES: dict[str, SafeString] = {
    mark: format_html('<span class="{}">{}</span>', f"badge {look}".strip(), words)
    for mark, look, words in [
        (Verdict.CERTAIN, "gold", "Certain"),
        (Verdict.IN_THE_PLACES, "published", "Qualifying"),
        (Verdict.RESERVE, "", "Reserve"),
        (Verdict.OUT_OF_REACH, "upcoming", "Out of reach"),
        (Verdict.UNAVAILABLE, "", "Passed over"),
        (Verdict.TOO_FEW_GAMES, "upcoming", "Too few games"),
        ("seat", "gold", "Seat"),
        ("qualifying", "published", "Qualifying"),
        ("elsewhere", "", "Has another seat"),
        ("passed", "", "Seat passed on"),
        ("short", "upcoming", "Too few games"),
    ]
}
"""For each verdict, and each of a qualifying line's marks."""


@register.filter
def seat_badges(
    line: league_seats.QualifyingLine | None, prospects: SeasonProspects | None
) -> dict[str, str]:
    """By player: their chances while there are any to tell, and otherwise where they stand."""
    marks: Mapping[str, str] = prospects.verdicts if prospects else line.marks if line else {}
    return {player: BADGES.get(mark, "") for player, mark in marks.items()}


@register.inclusion_tag("finals/public/player_finals.html")
def player_finals(player: Player, leagues: QuerySet[League]) -> dict[str, Any]:
    return {"appearances": league_seats.appearances_of(player, leagues)}


@register.inclusion_tag("finals/public/seats_to_answer.html")
def seats_to_answer(reader: Reader) -> dict[str, Any]:
    return {"unanswered": league_seats.unanswered_for(reader), "reader": reader}


@register.inclusion_tag("finals/public/seats_awaiting.html")
def seats_awaiting(player: Player, league: League, reader: Reader) -> dict[str, Any]:
    """Anyone can say that they are this player, so only their own account gets an offer's link."""
    return {"offers": league_seats.awaiting(player, league), "proved": is_player(player, reader)}


@register.inclusion_tag("finals/public/season_final.html")
def season_final(line: league_seats.QualifyingLine | None, power: Power) -> dict[str, Any]:
    """A card for the season's own final, if it has one."""
    if not (line and line.regional and line.regional.season_id):
        return {}
    just_this = Final.objects.filter(pk=line.regional.pk)
    return {
        "final": published.summaries(just_this).get(),
        "awarded": line.awarded,
        "power": power,
        "needs_decision": power.organises and awaits_decision(line.regional),
    }


@register.inclusion_tag("finals/public/pot.html")
def pot_prizes(final: Final, request: HttpRequest) -> dict[str, Any]:
    if not (final.season and final.payouts and shows_money(final.season, request)):
        return {}
    prizes, pot = prizes_of(final), season_pot(final.season)
    return {
        "prizes": prizes,
        "shared": sum(prizes),
        "pot": pot,
        "currency": final.season.book.currency,
        "played": final.played,
    }


@register.filter
def for_player(values: Mapping[str, Any], player_id: str) -> Any:
    return values.get(player_id)


@register.simple_tag
def managers_of_region(region: Region) -> QuerySet[Manager]:
    return region.managers.select_related("user").order_by("user__email")


@register.simple_tag
def seats_chart(figures: RoundFigures) -> charts.Bars:
    def bar(each: Forecast) -> charts.Bar:
        label = f"{each.region}: {counted(each.qualifiers, 'qualifier')}"
        page = reverse("manage-final", args=[each.regional.pk]) if each.regional else ""
        return charts.Bar(label, each.national_seats, page, gold=True)

    return charts.bars("National seats by regional", list(map(bar, forecasts(figures))))


@register.simple_tag
def offers_with(ids: list[str]) -> list[Offer]:
    """Mail holds only ids, and is written out with the names and links of the day."""
    return list(
        Offer.objects.filter(pk__in=ids).select_related("player", "final", "league", "seat")
    )


@register.simple_tag
def season_with(pk: str) -> Season | None:
    return Season.objects.filter(pk=pk).select_related("league").first()


@register.simple_tag
def final_with(pk: str) -> Final:
    """With the name of its `winner`."""
    return published.summaries(Final.objects.all()).get(pk=pk)


@register.simple_tag
def final_link(final: Final) -> str:
    return absolute(final.get_absolute_url())
