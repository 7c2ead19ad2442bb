"""What is done to a site from outside its web workers. Each function's answer goes as JSON."""

from datetime import date
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from benchmarks.national.probes import current_round, head_office, rehearse
from benchmarks.national.public_pages import public_pages
from leagues.checkin.services.arriving import check_in_player
from leagues.checkin.services.opening import open_check_in
from leagues.live.adapters.lookups import TOURNAMENTS
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.queries.screens import tag_of
from leagues.live.rules.actions import Timing
from leagues.live.rules.clock import Press
from leagues.live.services.drawing import start_tournament
from leagues.live.services.playing import act
from leagues.models import Season, Week
from leagues.office.services.places import add_venue
from leagues.rules.games import Entry
from leagues.rules.weeks import WEEK, monday_of
from leagues.services import calendar, games, league_admin, roster
from leagues.services.organisers import add_organiser
from leagues.services.sweep import sweep_weeks
from pubpoker.accounts.credentials import issue_token
from pubpoker.accounts.models import User
from pubpoker.demo import names
from pubpoker.demo.pubs import HISTORY_OVERRIDE
from scoring.results import Finish, Result

PLAYERS = 20


@transaction.atomic
def set_up() -> dict[str, Any]:
    """One more league, the same on every site: twenty players, who lack only this week's game."""
    office, round_, random = head_office(), current_round(), Random(1)
    region = round_.seasons.order_by("league__name")[0].region
    venue = add_venue(actor=office, name="The Bench", region=region)
    league = league_admin.add_league(actor=office, name=venue.name, rules="pub", venue=venue)
    organiser, _ = add_organiser(league, "bench@example.com", actor=office)
    added = roster.add_newcomers(league, names.people(PLAYERS, random), actor=office)
    players = [each.pk for each in added]
    season = calendar.start_season(league, actor=office, starts_on=round_.starts_on)
    past = season.weeks.filter(starts_on__lt=monday_of(season.today))
    entries = [_entry(week.starts_on, random.sample(players, PLAYERS)) for week in past]
    games.publish_games(season, entries, actor=office, override=HISTORY_OVERRIDE)
    live = TOURNAMENTS.all()[0]
    return {
        "season": season.pk,
        "league": league.pk,
        "players": players,
        "today": season.today,
        "token": issue_token(organiser, actor=None),
        "office": _browser_of(office),
        "organiser": _browser_of(organiser),
        "poll": reverse("tv-state", args=[live.code], query={"seen": tag_of(live)}),
        "pages": public_pages(season, players, live),
    }


@transaction.atomic
def league_night(uploads: int, in_play: int) -> dict[str, Any]:
    """Pubs that owe this week's game: some to upload it, and some to play it now.

    A site with too few of them gives a share of each.
    """
    owing = Season.objects.filter(
        weeks__starts_on=monday_of(timezone.localdate()),
        weeks__outcome=Week.Outcome.PENDING,
        league__name__contains=",",  # The demo's bulk pubs, which are all alike.
    )
    seasons = list(owing.select_related("league")[: uploads + in_play])
    in_play = max(round(len(seasons) * in_play / (uploads + in_play)), 2)
    return {
        "games": [_game(each, checks_in=n % 2 == 0) for n, each in enumerate(seasons[:in_play])],
        "pubs": [_pub(each) for each in seasons[in_play:]],
    }


@transaction.atomic
def sweep() -> float:
    """Every pub has one week to void."""
    now = timezone.now()
    weeks = Week.objects.filter(season__round=current_round(), number=12)
    weeks.update(opens_at=now - WEEK, deadline=now)
    return rehearse(sweep_weeks)


def _pub(season: Season) -> dict[str, Any]:
    organiser, players = _people_of(season)
    return {"season": season.pk, "players": players, "token": issue_token(organiser, actor=None)}


def _game(season: Season, *, checks_in: bool) -> dict[str, Any]:
    organiser, players = _people_of(season)
    own_page = ""
    if checks_in:
        check_in = open_check_in(season.league, actor=organiser)
        arrival, _ = check_in_player(check_in, players[0], reader=AnonymousUser())
        own_page = arrival.get_absolute_url()
    tournament = start_tournament(SeasonAdapter(season), players, actor=organiser).tournament
    act(tournament, Timing(Press.START), actor=organiser)
    return {
        "tv": tournament.tv_path,
        "phone": tournament.get_absolute_url(),
        "own_page": own_page,
        "players": players,
        "browser": _browser_of(organiser),
    }


def _people_of(season: Season) -> tuple[User, list[str]]:
    players = season.league.roster.values_list("player", flat=True)[:PLAYERS]
    return season.league.memberships.all()[0].user, list(players)


def _browser_of(user: User) -> dict[str, str]:
    """The headers of one that is signed in."""
    client, csrf = Client(), get_random_string(32)
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    cookies = f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={csrf}"
    return {"Cookie": cookies, "X-CSRFToken": csrf}


def _entry(played_on: date, order: list[str]) -> Entry:
    return Entry(Result(played_on, tuple(Finish(each, n) for n, each in enumerate(order, 1))))
