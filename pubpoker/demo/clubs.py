"""What the leagues that govern themselves share: a founding, seasons, and results sent in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any

from django.utils import timezone

from leagues.access import Power
from leagues.clubs.access import Actor
from leagues.models import League, Player, RosterEntry, Season
from leagues.rules.games import Entry
from leagues.rules.weeks import DAY
from leagues.services import calendar, league_admin, roster
from leagues.services.games import publish_games
from leagues.services.organisers import add_organiser
from pubpoker.accounts.models import User
from pubpoker.demo import names
from pubpoker.demo.clock import at
from scoring.results import Finish, Result


@dataclass(frozen=True)
class Club:
    league: League
    organiser: User
    players: Sequence[Player]

    @property
    def entries(self) -> list[RosterEntry]:
        """In the order of `players`."""
        return list(self.league.roster.select_related("player").order_by("pk"))

    def actor(self, member: RosterEntry | None = None) -> Actor:
        """A member by their link, or else the organiser."""
        if member:
            return Actor(self.league, None, Power.READ, member)
        return Actor(self.league, self.organiser, Power.GOVERN)

    def start_season(
        self, starts_on: date, ends_on: date | None, *, summer: bool = False
    ) -> Season:
        with at(min(starts_on, timezone.localdate()) - DAY, 12):
            return calendar.start_season(
                self.league,
                actor=self.organiser,
                starts_on=starts_on,
                ends_on=ends_on,
                summer=summer,
            )

    def send_in(self, season: Season, results: Sequence[Result]) -> None:
        """Those of its dates, in one upload: sent singly, each would replay all before it."""
        entries = [Entry(result) for result in results]
        if own := [e for e in entries if season.starts_on <= e.played_on <= season.ends_on]:
            with at(max(entry.played_on for entry in own), 22, 45):
                publish_games(season, own, actor=self.organiser)

    def play_season(self, starts_on: date, ends_on: date | None, results: Sequence[Result]) -> None:
        self.send_in(self.start_season(starts_on, ends_on), results)


def found(organiser: User, random: Random, *, opens_on: date, size: int, **fields: Any) -> Club:
    with at(opens_on - DAY, 11):
        league = league_admin.add_league(actor=organiser, **fields)
        add_organiser(league, organiser.email, actor=organiser)
        players = roster.add_newcomers(league, names.people(size, random), actor=organiser)
    return Club(league, organiser, players)


def with_knockouts(order: Sequence[Player], random: Random) -> tuple[Finish, ...]:
    """Each player goes out to someone who outlasted them, and most often to those who went far."""
    finishes = [Finish(order[0].pk, 1)]
    for ahead, player in enumerate(order[1:], 1):
        collector = order[min(random.randrange(ahead), random.randrange(ahead))]
        finishes.append(Finish(player.pk, ahead + 1, knocked_out_by=collector.pk))
    return tuple(finishes)
