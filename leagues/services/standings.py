"""Points and standings, rebuilt from a season's published games."""

from collections import defaultdict
from dataclasses import asdict

import msgspec

from leagues.models import Game, Placing, Season, Standing
from leagues.rules.games import GameStatus
from leagues.services.locking import raise_revision
from scoring.ranking import PRECISION
from scoring.results import Result


def rescore(season: Season) -> None:
    """Call with the season locked. The number of queries does not depend on its size."""
    placings = Placing.objects.filter(game__season=season)
    scored = placings.filter(game__status=GameStatus.PUBLISHED).select_related("game", "entry")
    games: defaultdict[Game, list[Placing]] = defaultdict(list)
    for placing in scored.order_by("game__played_on", "game", "position"):
        games[placing.game].append(placing)

    outcome = season.book.score_season(
        [Result(game.played_on, tuple(row.finish for row in rows)) for game, rows in games.items()]
    )

    changed = []
    for rows, game in zip(games.values(), outcome.games, strict=True):
        for placing, score in zip(rows, game.scores, strict=True):
            worked = (score.points.quantize(PRECISION), msgspec.to_builtins(list(score.parts)))
            if (placing.points, placing.breakdown) != worked:
                placing.points, placing.breakdown = worked
                changed.append(placing)
    # An upsert, because bulk_update builds a CASE branch for every row.
    Placing.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=["points", "breakdown"]
    )
    unscored = placings.exclude(game__status=GameStatus.PUBLISHED).exclude(points=None)
    unscored.update(points=None, breakdown=[])

    season.standings.all().delete()
    rows_of_table = [asdict(standing) for standing in outcome.standings]
    Standing.objects.bulk_create(
        Standing(season=season, player_id=row.pop("player"), **row) for row in rows_of_table
    )
    raise_revision(season)
