"""A home game with a season pot, whose standings are in the order of its players."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from finals.models import Final
from finals.services.qualifying import award_seats
from finals.services.season_finals import plan_season_final
from leagues.models import Season
from leagues.services import calendar, games, league_admin
from pubpoker.accounts.models import User
from tests.build import NAMES, add_players, entry

FIRST_NIGHT = date(2026, 3, 6)
FINAL_NIGHT = date(2027, 1, 29)
SCHEME = {
    "places": [100, 80, 60, 50, 40, 30, 20, 10],
    "money": {"buy_in_pence": 1000, "season_pot_pence": 133},
}
PLAN = {
    "name": "The Grand Showdown",
    "held_on": FINAL_NIGHT,
    "qualifying": {"places": 3},
    "stack_formula": "1000 + 10 * points",
    "payouts": [Decimal(50), Decimal(30), Decimal(20)],
}


@dataclass
class Club:
    season: Season
    players: list
    owner: User

    @property
    def final(self):
        return Final.objects.get(season=self.season)

    def play(self, *order, places=None):
        """Players by their index."""
        night = FIRST_NIGHT + timedelta(weeks=self.season.games.count())
        result = entry([self.players[each] for each in order], night, places)
        return games.publish_game(self.season, result, actor=self.owner)

    def plan(self, **fields):
        return plan_season_final(self.season, actor=self.owner, **PLAN | fields)

    def award(self, **fields):
        award_seats([self.plan(**fields)], actor=self.owner)
        return self.final

    def ids(self, *indexes):
        return [self.players[each].pk for each in indexes]

    def holders(self):
        held = self.final.offers.holding()
        return sorted(self.players.index(each.player) for each in held)

    def offer(self, index):
        return self.final.offers.filter(player=self.players[index]).last()


def club_of(owner, name="Kitchen Table", *, players=None, **fields):
    fields = {"rules": "custom", "parameters": SCHEME, "visibility": "public"} | fields
    league = league_admin.add_league(actor=owner, name=name, **fields)
    league.memberships.get_or_create(user=owner)
    for player in players or ():
        league.roster.create(player=player)
    players = players or add_players(league, owner, NAMES[:8])
    season = calendar.start_season(league, actor=owner, starts_on=date(2026, 1, 1))
    return Club(season, players, owner)


def played_club(owner, *args, **fields):
    club = club_of(owner, *args, **fields)
    club.play(*range(8))
    return club
