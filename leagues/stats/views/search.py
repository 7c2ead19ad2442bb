"""Finding a pub, a player, or a table wider than one league."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import Exists, OuterRef, QuerySet
from django.forms import Form, IntegerField
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from leagues import access
from leagues.models import League, Player, Region, RosterEntry, Round
from leagues.queries.cache_keys import roles_of, site_cache_key
from leagues.stats.forms import DayForm, NearestForm
from leagues.stats.queries import champions
from leagues.stats.queries.finding import leagues_found, nearest
from leagues.stats.queries.round_tables import RoundTable, started_rounds
from leagues.stats.queries.whats_on import runs_pubs
from leagues.stats.views.front import front_page
from leagues.stats.views.my_poker import followed_by, my_poker
from pubpoker.pages.caching import cache_public_page
from pubpoker.pages.views import PAGE_SIZE, page_of, public_page, search_terms
from pubpoker.shared.search import words_in

MIN_LETTERS = 2


def players_matching(search: str, leagues: QuerySet[League]) -> QuerySet[RosterEntry]:
    """A row for each of these leagues that a player is in. Each word must be in their name."""
    if len(search) < MIN_LETTERS:
        return RosterEntry.objects.none()
    # Names first, so that only those who match are joined to their leagues.
    named = Player.objects.filter(words_in(search, "name"), searchable=True)
    is_listed = Exists(leagues.filter(pk=OuterRef("league")))
    entries = RosterEntry.objects.filter(is_listed, player__in=named)
    entries = entries.select_related("player", "league__venue__region")
    return entries.order_by("player__name", "player", "league__name")


PLAYERS_SHOWN = 20
NEAREST_SHOWN = 12


class PageForm(Form):
    page = IntegerField(min_value=1, max_value=100_000)


@public_page
def home(request: HttpRequest) -> HttpResponse:
    """Each kind of person starts on the page that answers their first question."""
    reader = request.user
    has_roles = access.is_head_office(reader) or bool(roles_of(reader))
    if has_roles and access.has_office(reader):
        return redirect("board")
    if has_roles and access.organised_by(reader).exists():
        return redirect("due")
    if not search_terms(request) and followed_by(request):
        return my_poker(request)
    has_own = has_roles and reader.is_authenticated and reader.memberships.exists()
    if has_own or search_terms(request):
        return search_page(request)
    return front_page(request)


@public_page
@cache_public_page(site_cache_key, "q", "day", "page")
def search_page(request: HttpRequest) -> HttpResponse:
    search, listed = search_terms(request), access.listed_for(request.user)
    form = DayForm(request.GET)
    day = form.cleaned_data["day"] if form.is_valid() else None
    page = page_of(request, leagues_found(listed, search, day).select_related("venue__region"))
    players = list(players_matching(search, listed)[: PLAYERS_SHOWN + 1])
    context = {
        "page": page,
        "players": players[:PLAYERS_SHOWN],
        "more_players": len(players) > PLAYERS_SHOWN,
        "day": day,
        "has_pubs": runs_pubs(),
        "has_positions": listed.filter(venue__latitude__isnull=False).exists(),
    }
    return render(request, "stats/search.html", context)


@login_not_required
@csrf_exempt
@require_POST
def nearest_games(request: HttpRequest) -> HttpResponse:
    """It only reads. It takes a POST so that the position is in no address, and so in no log."""
    form = NearestForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    day = form.cleaned_data["day"]
    leagues = leagues_found(access.listed_for(request.user), "", day)
    found = nearest(leagues, form.cleaned_data["position"], NEAREST_SHOWN)
    return render(request, "stats/nearest.html", {"nearest": found, "day": day})


@public_page
@cache_public_page(site_cache_key, "q", "page")
def past_champions(request: HttpRequest) -> HttpResponse:
    search = search_terms(request)
    leagues = access.listed_for(request.user).matching(search)
    page = page_of(request, list(champions.settled_seasons(leagues)))  # Counting costs as much.
    context = {"page": page, "titles": champions.titles(page)}
    return render(request, "stats/champions.html", context)


@public_page
@cache_public_page(site_cache_key, "page")
def round_table(request: HttpRequest, pk: str = "", region_pk: str = "") -> HttpResponse:
    """With no id, the round in play."""
    rounds, regions = list(started_rounds()), list(Region.objects.all())
    round_ = get_object_or_404(Round, pk=pk) if pk else next(iter(rounds), None)
    region = get_object_or_404(Region, pk=region_pk) if region_pk else None
    form = PageForm(request.GET)
    number = form.cleaned_data["page"] if form.is_valid() else 1
    start = (number - 1) * PAGE_SIZE
    # One row too many shows whether there is more, with no count of every player.
    rows = RoundTable(round_, region)[start : start + PAGE_SIZE + 1] if round_ else []
    context = {
        "round": round_,
        "rounds": rounds,
        "region": region,
        "regions": regions,
        "rows": rows[:PAGE_SIZE],
        "previous": number - 1,
        "next": number + 1 if len(rows) > PAGE_SIZE else 0,
    }
    return render(request, "stats/round_table.html", context)
