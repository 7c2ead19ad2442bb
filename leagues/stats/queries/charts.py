"""A season date by date: each player's total, and the bounty on them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import accumulate

from leagues.models import Player, Season
from leagues.queries.seasons import counted_placings, standings
from leagues.stats.rules.careers import running_totals
from scoring import casa
from scoring.ranking import PRECISION


@dataclass(frozen=True)
class PlayerSeries:
    player: Player
    points: list[Decimal]
    """After each date."""
    bounties: list[Decimal] | None
    """For the match after each date. None where the book has no bounties."""


@dataclass(frozen=True)
class PointsChart:
    dates: list[date]
    runners: list[PlayerSeries]
    """In the table's order."""
    opening_bounty: Decimal | None


def points_chart(season: Season) -> PointsChart:
    scores: defaultdict[str, defaultdict[date, list[Decimal]]] = defaultdict(
        lambda: defaultdict(list)
    )
    dates = set()
    placings = counted_placings().filter(game__season=season)
    for player, day, points in placings.values_list("entry__player", "game__played_on", "points"):
        dates.add(day)
        scores[player][day].append(points or Decimal(0))
    in_order, club = sorted(dates), season.book.bounties

    def runner(player: Player) -> PlayerSeries:
        by_date = [scores[player.pk].get(day, []) for day in in_order]
        totals = running_totals(by_date, season.book.best_games)
        if club is None:
            return PlayerSeries(player, totals, None)
        records = zip(totals, accumulate(map(len, by_date)), strict=True)
        bounties = [casa.bounty(*record, club).quantize(PRECISION) for record in records]
        return PlayerSeries(player, totals, bounties)

    runners = [runner(each.player) for each in standings(season)]
    return PointsChart(in_order, runners, casa.bounty(Decimal(0), 0, club) if club else None)
