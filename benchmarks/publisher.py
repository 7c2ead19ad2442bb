"""One side of `benchmarks.publishing`: a site that publishes a game for each line of its input.

It is also run against other revisions of the project, so it uses only long-standing services.
"""

import gc
import json
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

import benchmarks.throwaway  # noqa: F401

# isort: split

from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory
from django.utils import timezone

from leagues.models import League, Region, Season
from leagues.office.services.places import add_venue
from leagues.rules.games import Entry
from leagues.rules.weeks import monday_of
from leagues.services import calendar, games, league_admin, roster
from leagues.services.organisers import add_organiser
from pubpoker.accounts.credentials import issue_token
from pubpoker.accounts.models import User
from pubpoker.demo import names
from pubpoker.demo.pubs import HISTORY_OVERRIDE
from scoring.results import Finish, Result

PUB_WEEKS, PUB_PLAYERS = 12, 20
CASA_MEMBERS, CASA_FIELD = 30, 12
FIRST_FRIDAY = date(2010, 1, 1)


@dataclass(frozen=True)
class WaitingGame:
    season: Season
    result: Result
    token: str

    def seconds_to_publish(self, site: WSGIHandler) -> float:
        placings = [
            {"player": each.player}
            | ({"knocked_out_by": each.knocked_out_by} if each.knocked_out_by else {})
            for each in self.result.finishes
        ]
        request = RequestFactory().post(
            f"/api/v1/seasons/{self.season.pk}/games/",
            json.dumps({"played_on": str(self.result.played_on), "placings": placings}),
            content_type="application/json",
            headers={"Authorization": f"Token {self.token}", "Host": "localhost"},
        )
        started = time.process_time()
        response = site(request.environ, lambda *_: None)  # type: ignore[arg-type]
        response.close()
        seconds = time.process_time() - started
        if response.status_code != 201:
            raise RuntimeError(b"".join(response))  # type: ignore[arg-type]
        return seconds


def pub_game(office: User, region: Region, number: int) -> WaitingGame:
    """The one that a new pub's season still lacks."""
    random = Random(number)
    venue = add_venue(actor=office, name=f"Bench {number}", region=region)
    league = league_admin.add_league(actor=office, name=venue.name, rules="pub", venue=venue)
    players = _players(league, PUB_PLAYERS, office)
    this_week = monday_of(timezone.localdate())
    mondays = [this_week - timedelta(weeks=ago) for ago in reversed(range(PUB_WEEKS))]
    season = calendar.start_season(league, actor=office, starts_on=mondays[0])
    results = []
    for monday in mondays:
        order = random.sample(players, PUB_PLAYERS)
        results.append(Result(monday, tuple(Finish(p, n) for n, p in enumerate(order, 1))))
    entries = [Entry(result) for result in results[:-1]]
    games.publish_games(season, entries, actor=office, override=HISTORY_OVERRIDE)
    return WaitingGame(season, results[-1], _token(league, office))


def casa_matches(office: User, middle: int, turns: int) -> list[WaitingGame]:
    """One for each turn, which run from just before a season's `middle` match to just after."""
    matches = middle + turns // 2
    league = league_admin.add_league(actor=office, name=f"{matches} Fridays", rules="casa")
    random, players = Random(1), _players(league, CASA_MEMBERS, office)
    fridays = [FIRST_FRIDAY + timedelta(weeks=week) for week in range(matches)]
    season = calendar.start_season(league, actor=office, starts_on=fridays[0], ends_on=fridays[-1])
    results = [_match(friday, random.sample(players, CASA_FIELD)) for friday in fridays]
    games.publish_games(season, [Entry(result) for result in results[:-turns]], actor=office)
    token = _token(league, office)
    return [WaitingGame(season, result, token) for result in results[-turns:]]


def _match(played_on: date, order: Sequence[str]) -> Result:
    finishes = (
        Finish(player, index + 1, knocked_out_by=order[index // 2] if index else None)
        for index, player in enumerate(order)
    )
    return Result(played_on, tuple(finishes))


def _players(league: League, count: int, office: User) -> list[str]:
    added = roster.add_newcomers(league, names.people(count, Random(1)), actor=office)
    return [each.pk for each in added]


def _token(league: League, office: User) -> str:
    organiser, _ = add_organiser(league, f"{league.pk}@example.com", actor=office)
    return issue_token(organiser, actor=None)


def main(turns: int) -> None:
    office = User.objects.create_user("office@example.com", is_head_office=True)
    region = Region.objects.create(name="Kent")
    waiting = {
        "pub": [pub_game(office, region, number) for number in range(turns)],
        "casa 50": casa_matches(office, 50, turns),
        "casa 500": casa_matches(office, 500, turns),
    }
    site = WSGIHandler()
    gc.freeze()  # As a web worker does.
    for line in sys.stdin:
        print(waiting[line.strip()].pop(0).seconds_to_publish(site), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
