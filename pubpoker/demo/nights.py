"""One pub league's nights."""

from dataclasses import dataclass
from datetime import date

from leagues.models import Game, League, Season
from leagues.rules.games import Entry
from leagues.rules.weeks import DAY, WEEK
from leagues.services.games import publish_game
from pubpoker.accounts.models import User
from pubpoker.demo.clock import at
from pubpoker.demo.crowd import Crowd
from scoring.results import Finish, Result


@dataclass(frozen=True)
class Pub:
    league: League
    organiser: User
    crowd: Crowd


@dataclass(frozen=True)
class Nights:
    pub: Pub
    season: Season

    def date_of(self, week: int) -> date:
        return self.season.starts_on + (week - 1) * WEEK + (self.pub.league.plays_on or 0) * DAY

    def play(self, week: int) -> list[Finish]:
        return [Finish(player.pk, place) for place, player in enumerate(self.pub.crowd.play(), 1)]

    def entry(self, week: int, finishes: list[Finish] | None = None) -> Entry:
        return Entry(Result(self.date_of(week), tuple(finishes or self.play(week))))

    def send(self, week: int, finishes: list[Finish] | None = None, *, days_after: int = 0) -> Game:
        entry = self.entry(week, finishes)
        with at(entry.played_on + days_after * DAY, 23, self.pub.crowd.random.randrange(50)):
            return publish_game(self.season, entry, actor=self.pub.organiser).game
