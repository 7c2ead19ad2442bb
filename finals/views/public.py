"""The finals as anyone sees them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from finals.access import power_over_final
from finals.models import Final
from finals.queries import exports, published
from finals.queries.league_seats import qualifying_line
from finals.queries.players import roster_labels
from finals.queries.prospects import prospects_of
from finals.queries.season_finals import winnings_at
from finals.views.base import page_of_seats, readable_final
from leagues.access import Power, players_open_to
from leagues.queries.cache_keys import site_cache_key
from leagues.queries.names import labels_across
from leagues.queries.tables import SeasonPage
from leagues.stats.forms import FieldForm
from leagues.views.base import SEASONS, find
from leagues.views.public import page_of_rows, season_page
from pubpoker.pages.caching import cache_public_page
from pubpoker.pages.views import page_of, public_page

PLACES_ALWAYS_SHOWN = 10


@public_page
@cache_public_page(site_cache_key, "page")
def championships(request: HttpRequest) -> HttpResponse:
    page = page_of(request, published.championships())
    latest = next(iter(page), None)
    context = {"page": page, "latest": latest, "nationals": latest.nationals if latest else ()}
    return render(request, "finals/public/championships.html", context)


@public_page
def championship(request: HttpRequest, pk: str) -> HttpResponse:
    championship = get_object_or_404(published.championships(), pk=pk)
    finals = list(published.summaries(championship.finals.all()))
    table = published.trip_table(championship)
    context = {
        "championship": championship,
        "regionals": [each for each in finals if each.kind == Final.Kind.REGIONAL],
        "nationals": [each for each in finals if each.kind == Final.Kind.NATIONAL],
        "trip_final": next((each for each in finals if each.fed_by_stacks), None),
        "table": table,
        **_naming(request, [each.player.pk for each in table]),
    }
    return render(request, "finals/public/championship.html", context)


@public_page
def final(request: HttpRequest, pk: str) -> HttpResponse:
    final = readable_final(request, pk)
    result = published.result_of(final)
    shown = max(
        [
            PLACES_ALWAYS_SHOWN,
            len(final.paid_pence),
            *(finisher.place for finisher, award in result if award),
        ]
    )
    context: dict[str, Any] = {
        "final": final,
        "power": power_over_final(final, request.user),
        "winnings": winnings_at(final, request.user),
        "leaders": result[:shown],
        "others": result[shown:],
        "changes": published.result_history(final),
        "set_aside": published.rules_set_aside(final),
    }
    players = [finisher.player_id for finisher, _ in result]
    if final.fed_by_stacks:
        context["table"] = table = published.trip_table(final.in_championship)
        players += [each.player.pk for each in table]
    else:
        page = page_of_seats(request, final)
        players += [row.offer.player_id for row in page if row.offer]
        context |= {"page": page, "field": final.offers.holding().count()}
    context |= _naming(request, players)
    context["labels"] |= roster_labels(final)
    return render(request, "finals/public/final.html", context)


@public_page
def export(request: HttpRequest, pk: str, table: str, filetype: str) -> HttpResponse:
    if table not in exports.TABLES or table == exports.DOOR:
        raise Http404
    return exports.final_file(readable_final(request, pk), table, request.user, filetype)


@public_page
def season_prospects(request: HttpRequest, pk: str) -> HttpResponse:
    season, power = find(request, SEASONS.exclude(round=None), pk, Power.READ)
    table, line = SeasonPage(season), qualifying_line(season)
    form = FieldForm(request.GET if "players" in request.GET else None, table=table)
    players = form.cleaned_data["players"] if form.is_valid() else None
    prospects = prospects_of(table, line, players)
    # Once seats are awarded, the page lists only those who have one or are reserves.
    page = page_of_rows(request, table) if prospects else table.rows
    context = {"line": line, "prospects": prospects, "form": form, "page": page}
    return render(request, "finals/public/through.html", season_page(table, power) | context)


def _naming(request: HttpRequest, players: list[str]) -> dict[str, Any]:
    """What to call each player, and which have a page that would open for this reader."""
    linked = players_open_to(request.user).filter(pk__in=players).values_list("pk", flat=True)
    return {"linked": set(linked), "labels": labels_across(players, request.user)}
