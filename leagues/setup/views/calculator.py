"""What each place earns, under a rule book or a league's own numbers."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.models.leagues import FINALS_RULES
from leagues.setup.forms.calculator import PlayersForm
from leagues.setup.queries.calculator import calculate
from leagues.views.lookups import LEAGUES, SEASONS, find
from scoring.books import SCHEMES, open_book


@login_not_required
@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    league = season = None
    if season_id := request.GET.get("season"):
        season, _ = find(request, SEASONS, season_id, Power.READ)
        league, book = season.league, season.book
    elif league_id := request.GET.get("league"):
        league, _ = find(request, LEAGUES, league_id, Power.READ)
        book = league.book
    elif (rules := request.GET.get("rules", FINALS_RULES)) in SCHEMES:
        book = open_book(rules)
    else:
        raise Http404
    form = PlayersForm(request.GET)
    context = {
        "league": league,
        "season": season,
        "book": book,
        "schemes": SCHEMES.values(),
        "players_form": form,
        "example": calculate(book, **form.cleaned_data) if form.is_valid() else None,
    }
    return render(request, "setup/calculator.html", context)
