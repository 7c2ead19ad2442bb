"""Short ways to say what a test of the finals needs."""

from dataclasses import dataclass

from django.utils import timezone

from leagues.models import League, Player, Season
from leagues.rules.weeks import DAY
from leagues.services import calendar, games
from tests.build import MONDAY, add_players, entry, override, pub_league


@dataclass
class Pub:
    season: Season
    players: list[Player]
    """In the order of the table."""


def finished_pub(name, region, office, *, players=None, starts_on=MONDAY):
    """A season that is ready for its seats. One game is real, and the other weeks are marked so."""
    league = League.objects.filter(name=name).first() or pub_league(name, region, office)
    season = league.seasons.filter(starts_on=starts_on).first()
    season = season or calendar.start_season(league, actor=office, starts_on=starts_on)
    players = players or add_players(league, office, [f"{name} {rank}" for rank in range(1, 9)])
    for player in players:
        league.roster.get_or_create(player=player)
    result = entry(players, starts_on + DAY)
    games.publish_game(season, result, actor=office, override=override("history"))
    season.weeks.update(outcome="published", settled_at=timezone.now())
    return Pub(season, players)


def holders(final):
    return sorted(final.offers.holding().values_list("player__name", flat=True))


def offer_to(player, final):
    return final.offers.filter(player=player).holding().get()
