"""Tables to download, and a score sheet to print."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.nights.queries import NIGHTS, night_parameters
from leagues.queries.names import people_of
from leagues.sheets.names import name_key
from leagues.transfer.queries import files
from leagues.transfer.rules.score_sheets import ROWS, lay_out
from leagues.views.base import GAMES, LEAGUES, SEASONS, find
from pubpoker.pages.views import SignedInRequest, public_page
from pubpoker.shared.links import absolute
from scoring.scheme import Feature


@public_page
def downloads(request: HttpRequest, pk: str) -> HttpResponse:
    season, power = find(request, SEASONS, pk, Power.READ)
    context = {"league": season.league, "season": season, "power": power}
    return render(request, "transfer/downloads.html", context)


@public_page
def season_table(request: HttpRequest, pk: str, table: str, filetype: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.READ)
    if table not in files.SEASON_TABLES:
        raise Http404
    with_money = access.shows_money(season, request)
    return files.season_file(season, table, filetype, with_money=with_money)


@public_page
def game(request: HttpRequest, pk: str, filetype: str) -> HttpResponse:
    game, _ = find(request, GAMES, pk, Power.READ)
    return files.game_file(game, filetype, with_money=access.shows_money(game.season, request))


@public_page
def night(request: HttpRequest, pk: str, filetype: str) -> HttpResponse:
    night = get_object_or_404(NIGHTS, pk=pk)
    access.require(Power.READ, night.league, request.user)
    return files.night_file(night, filetype)


@public_page
def roster(request: HttpRequest, pk: str, filetype: str) -> HttpResponse:
    return files.roster_file(find(request, LEAGUES, pk, Power.READ)[0], request.user, filetype)


@require_safe
def workbook(request: SignedInRequest, pk: str) -> HttpResponse:
    return files.league_file(find(request, LEAGUES, pk, Power.ORGANISE)[0], request.user)


@require_safe
def blank_sheet(request: SignedInRequest, pk: str) -> HttpResponse:
    season, _ = find(request, SEASONS, pk, Power.RUN_NIGHT)
    features = season.book.features
    coming = set(season.league.roster.filter(active=True).values_list("player", flat=True))
    names = [person.label for person in people_of(season.league) if person.id in coming]
    if Feature.NIGHTS in features:
        games = range(1, night_parameters(season).max_games + 1)
        columns = [f"Game {number}" for number in games]
        rows = ROWS - 3  # Dead chips and the best hand take the others.
    else:
        columns = ["In", "Place", *(["Out to"] if Feature.KNOCKOUTS in features else [])]
        rows = ROWS
    context = {
        "league": season.league,
        "season": season,
        "features": features,
        "columns": columns,
        "pages": lay_out(sorted(names, key=name_key), rows, across=2 if len(columns) == 2 else 1),
        "qr_link": absolute(season.league.get_absolute_url()),
    }
    return render(request, "transfer/score_sheet.html", context)
