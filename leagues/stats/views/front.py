"""The front page, and a pub's own."""

from dataclasses import dataclass
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from leagues import access
from leagues.models import Company, League, Season, Venue
from leagues.queries.cache_keys import site_cache_key
from leagues.queries.games import PODIUM, Leader, leaders
from leagues.stats.queries import champions
from leagues.stats.queries.schedule import in_play, next_games
from leagues.stats.queries.whats_on import public_leagues, runs_pubs, whats_on
from pubpoker.accounts.models import User
from pubpoker.pages.caching import cache_public_page
from pubpoker.pages.views import PAGE_SIZE, public_page


@public_page
@cache_public_page(site_cache_key)
def front_page(request: HttpRequest) -> HttpResponse:
    playing = public_leagues().exclude(status=League.Status.LEFT)
    has_leagues = playing.exists()
    if not has_leagues and not User.objects.filter(is_head_office=True).exists():
        return render(request, "stats/unclaimed.html")
    context = {
        "on": whats_on(),
        "today": Company.current().today,
        "has_leagues": has_leagues,
        "has_pubs": runs_pubs(),
        "has_positions": playing.filter(venue__latitude__isnull=False).exists(),
    }
    return render(request, "stats/front.html", context)


@dataclass(frozen=True)
class PubNight:
    league: League
    next_game: date | None
    in_play: bool
    season: Season | None
    """The latest with a result."""
    leaders: list[Leader]


@public_page
def venue(request: HttpRequest, pk: str) -> HttpResponse:
    venue = get_object_or_404(Venue.objects.select_related("region"), pk=pk)
    leagues = access.listed_for(request.user).filter(venue=venue)
    if not leagues:
        raise Http404
    dates, playing = next_games([each.pk for each in leagues]), in_play()

    def night(league: League) -> PubNight:
        season = league.seasons.filter(standings__isnull=False).select_related("round").first()
        top = leaders(season, PODIUM) if season else []
        return PubNight(league, dates.get(league.pk), league.pk in playing, season, top)

    context = {
        "venue": venue,
        "nights": [night(league) for league in leagues],
        "titles": champions.titles(champions.settled_seasons(leagues)[:PAGE_SIZE]),
        "may_edit": access.runs_venue(venue, request.user),
    }
    return render(request, "stats/venue.html", context)
