"""Head office's charts of a round, and the rows behind each."""

from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues import access
from leagues.models import Round
from leagues.office.forms import FiguresForm
from leagues.office.queries.figures import FIGURE_TABLES, PubFigures, RoundFigures, figure_table
from leagues.stats.queries.round_tables import started_rounds
from pubpoker.pages import charts
from pubpoker.pages.views import SignedInRequest, page_of, search_terms
from pubpoker.shared.exports import download

PUBS_CHARTED = 8
CHARTED = {"attendance": "Attendance", "new_players": "New players"}


@require_safe
def overview(request: SignedInRequest) -> HttpResponse:
    access.require_office(request.user)
    if not Round.objects.exists():
        return render(request, "office/figures.html")
    form, figures = _chosen(request)
    chosen = {"round": figures.round.pk, "region": figures.region.pk if figures.region else ""}

    def by_week(title: str, figure: str) -> charts.Bars:
        bars = [
            charts.Bar(
                str(each.number),
                getattr(each, figure),
                reverse("figure-rows", args=["pubs"], query={**chosen, "week": each.number}),
            )
            for each in figures.weeks
        ]
        return charts.columns(f"{title} by week", "Week", title, bars)

    def by_region(title: str, figure: str) -> charts.Bars:
        bars = [
            charts.Bar(
                each.region.name,
                getattr(each, figure),
                reverse("figures", query={**chosen, "region": each.region.pk}),
            )
            for each in figures.regions
        ]
        return charts.bars(f"{title} by region", bars)

    newest = sorted(figures.pubs, key=lambda pub: -pub.new_players)
    context = {
        "form": form,
        "figures": figures,
        "chosen": chosen,
        "by_week": [by_week(title, figure) for figure, title in CHARTED.items()],
        "by_region": [by_region(title, figure) for figure, title in CHARTED.items()],
        "by_pub": [
            _by_pub("Best attended pubs", figures.pubs, "attendance"),
            _by_pub("Most new players", newest, "new_players"),
        ],
        "falling": figures.falling[:PUBS_CHARTED],
        "slowest": _by_pub(
            "Usual days from game to upload",
            sorted(figures.pubs, key=lambda pub: -(pub.days_to_upload or 0)),
            "days_to_upload",
        ),
    }
    return render(request, "office/figures.html", context)


@require_safe
def rows(request: SignedInRequest, name: str, filetype: str = "") -> HttpResponse:
    access.require_office(request.user)
    if name not in FIGURE_TABLES:
        raise Http404
    _, figures = _chosen(request)
    search = search_terms(request)
    table = figure_table(name, figures, search)
    if filetype:
        return download(f"{figures.round} {table.title}", filetype, table)
    context = {
        "figures": figures,
        "name": name,
        "table": table,
        "page": page_of(request, list(table.rows)),
    }
    return render(request, "office/figure_rows.html", context)


def _chosen(request: SignedInRequest) -> tuple[FiguresForm, RoundFigures]:
    """The round in play, unless the address names another."""
    usual = started_rounds().first() or Round.objects.last()
    regions = access.regions_of(request.user)
    form = FiguresForm({"round": usual, **request.GET.dict()}, reader=request.user)
    if not form.is_valid():
        raise Http404
    return form, RoundFigures(*form.cleaned_data.values(), among=regions)


def _by_pub(title: str, pubs: Sequence[PubFigures], figure: str) -> charts.Bars:
    bars = (
        charts.Bar(pub.season.league.name, value, pub.season.get_absolute_url())
        for pub in pubs[:PUBS_CHARTED]
        if (value := getattr(pub, figure)) is not None
    )
    return charts.bars(title, list(bars))
