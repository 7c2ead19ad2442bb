"""Ways to pass a league on: a message, a poster, a table for the pub's own site, a calendar."""

from collections.abc import Iterable
from datetime import timedelta

from csp.decorators import csp_replace
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt

from leagues import access
from leagues.access import Power
from leagues.links import is_calendar_key, secret_path
from leagues.models import League, Season
from leagues.queries import seasons
from leagues.queries.cache_keys import league_cache_key
from leagues.queries.games import game_as_text, leaders
from leagues.rules.events import CalendarEvent
from leagues.rules.figures import figures_of
from leagues.rules.games import GameStatus
from leagues.setup.services import replace_calendar_key
from leagues.stats.queries.events import events_of
from leagues.stats.queries.result_cards import result_picture
from leagues.views.base import GAMES, LEAGUES, SEASONS, LeagueFormView, find
from pubpoker.branding.models import Brand
from pubpoker.pages.caching import cache_public_page
from pubpoker.pages.views import public_page
from pubpoker.shared.links import absolute

LOOKS_BACK = timedelta(days=365)


@public_page
def share(request: HttpRequest, pk: str) -> HttpResponse:
    league, power = find(request, LEAGUES, pk, Power.READ)
    calendar = absolute(league.calendar_url)
    context = {
        "league": league,
        "power": power,
        "address": absolute(league.get_absolute_url()),
        "calendar": calendar,
        "subscribe": "webcal:" + calendar.partition(":")[2],
        "embed": absolute(reverse("embed", args=[league.pk])),
    }
    return render(request, "stats/share.html", context)


@public_page
def share_game(request: HttpRequest, pk: str) -> HttpResponse:
    game, _ = find(request, GAMES.filter(status=GameStatus.PUBLISHED), pk, Power.READ)
    text = game_as_text(game, with_money=access.shows_money(game.season, request))
    context = {"league": game.league, "game": game, "text": text}
    return render(request, "stats/share_game.html", context)


@public_page
def game_picture(request: HttpRequest, pk: str) -> HttpResponse:
    games = GAMES.annotate(brand_revision=Brand.objects.values("revision")[:1])
    game, _ = find(request, games.filter(status=GameStatus.PUBLISHED), pk, Power.READ)
    picture = result_picture(game, game.brand_revision)  # type: ignore[attr-defined]
    return HttpResponse(picture, content_type="image/png")


@public_page
def poster(request: HttpRequest, pk: str) -> HttpResponse:
    league, power = find(request, LEAGUES, pk, Power.READ)
    path = league.get_absolute_url()
    if league.visibility == league.Visibility.MEMBERS and league.secret and power.governs:
        path = secret_path(league)
    return render(request, "stats/poster.html", {"league": league, "address": absolute(path)})


@public_page
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
@cache_public_page(league_cache_key)
def embed(request: HttpRequest, pk: str) -> HttpResponse:
    """The same for every reader, so that a page which frames it can learn and trigger nothing."""
    league = get_object_or_404(access.open_to(AnonymousUser()), pk=pk)
    season = seasons.current_season(league)
    context: dict[str, object] = {"league": league, "season": season}
    if season:
        figures = figures_of(season.book, with_money=access.shows_money_to_all(season))
        context |= {"rows": leaders(season), "figures": figures}
        context["last_season"] = seasons.season_before(season, seasons.seasons_of(season.league))
    return render(request, "stats/embed.html", context)


class NewCalendarUrl(LeagueFormView[League]):
    needs = Power.GOVERN
    service = replace_calendar_key
    title = "Give the calendar a new address?"
    intro = "The old one stops working, so members will need to subscribe again."
    button = "Replace the address"
    destructive = True
    success_message = "The calendar has a new address."
    back_name = "share"


@public_page
def league_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    """The one to subscribe to, since it goes on from season to season."""
    league = get_object_or_404(LEAGUES, pk=pk)
    recent = league.seasons.filter(ends_on__gte=league.today - LOOKS_BACK)
    return _feed(request, league, recent.select_related("round"))


@public_page
def season_calendar(request: HttpRequest, pk: str) -> HttpResponse:
    season = get_object_or_404(SEASONS, pk=pk)
    return _feed(request, season.league, [season])


def _feed(request: HttpRequest, league: League, seasons: Iterable[Season]) -> HttpResponse:
    # A calendar app cannot sign in, so the address of a members league's feed holds a key.
    if not is_calendar_key(request.GET.get("key", ""), league):
        access.require(Power.READ, league, request.user)
    brand = Brand.current()
    title = f"{league.name} · {brand.name}" if brand.is_named else league.name
    import icalendar  # noqa: PLC0415 - seldom used

    calendar = icalendar.Calendar(prodid="-//Pub Poker//EN", version="2.0")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(title))  # It escapes no x- property unasked.
    for event in {each.key: each for season in seasons for each in events_of(season)}.values():
        entry = icalendar.Event()
        for name, value in _details(event).items():
            entry.add(name, value)
        calendar.add_component(entry)
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _details(event: CalendarEvent) -> dict[str, object]:
    start, end = event.span
    details = {
        "uid": f"{event.key}@{settings.SITE_HOST}",
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": end,
        "summary": event.title,
        "description": event.note,
        "location": event.place,
        "url": absolute(event.path),
    }
    return {name: value for name, value in details.items() if value}
