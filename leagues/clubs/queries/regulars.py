"""A season's regular players."""

from collections import Counter
from dataclasses import dataclass

from leagues.clubs.queries.clubs import entries, honours_parameters
from leagues.clubs.rules.regulars import Attendance, Standing, standing_of
from leagues.models import Placing, RosterEntry, Season
from leagues.rules.games import GameStatus
from scoring.scheme import Feature


@dataclass(frozen=True)
class Regularity:
    entry: RosterEntry
    standing: Standing


def regularity(season: Season) -> list[Regularity]:
    """Everyone who plays, regular or not, in name order."""
    if Feature.HONOURS not in season.book.features:
        return []
    parameters = honours_parameters(season.book)
    before = season.league.seasons.filter(starts_on__lt=season.starts_on).first()
    present = _attendance(season, unranked=parameters.unranked_count)
    previous = _attendance(before, unranked=parameters.unranked_count) if before else None
    ranks = dict(season.standings.values_list("player", "rank"))
    rows = (
        Regularity(each, standing_of(each.player_id, present, previous, ranks, parameters))
        for each in entries(season.league)
    )
    return [each for each in rows if each.entry.active or each.standing.regular]


def regulars(season: Season) -> list[Regularity]:
    return [each for each in regularity(season) if each.standing.regular]


def _attendance(season: Season, *, unranked: bool) -> Attendance:
    games = season.games.filter(status=GameStatus.PUBLISHED)
    if not unranked:
        games = games.filter(unranked_because="")
    rows = list(Placing.objects.filter(game__in=games).values_list("game", "entry__player"))
    return Attendance(len({game for game, _ in rows}), Counter(player for _, player in rows))
