"""Points and standings, rebuilt from a season's published games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict

import msgspec

from leagues.models import Game, Placing, Season, Standing
from leagues.rules.games import GameStatus
from leagues.services.locking import raise_revision
from scoring.ranking import PRECISION
from scoring.results import ScoredGame

VERDICT_FIELDS = ["unranked_because", "flag"]
"""What rescoring writes on a game itself."""


def rescore(season: Season) -> None:
    """Call with the season locked. The number of queries does not depend on its size."""
    placings = Placing.objects.filter(game__season=season)
    scored = placings.filter(game__status=GameStatus.PUBLISHED).select_related("game", "entry")
    games: defaultdict[Game, list[Placing]] = defaultdict(list)
    for placing in scored.order_by("game__played_on", "game__number", "position"):
        games[placing.game].append(placing)

    outcome = season.book.score_season([game.result_of(rows) for game, rows in games.items()])
    _save_verdicts(zip(games, outcome.games, strict=True))

    changed = []
    for rows, game in zip(games.values(), outcome.games, strict=True):
        for placing, score in zip(rows, game.scores, strict=True):
            parts = msgspec.to_builtins(list(score.parts))
            worked = (score.points.quantize(PRECISION), parts, score.dropped)
            if (placing.points, placing.breakdown, placing.dropped) != worked:
                placing.points, placing.breakdown, placing.dropped = worked
                changed.append(placing)
    # An upsert, because bulk_update builds a CASE branch for every row.
    Placing.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["points", "breakdown", "dropped"],
    )
    # Ids first: as a join, this update has been planned as a scan of every placing.
    unpublished = list(
        season.games.exclude(status=GameStatus.PUBLISHED).values_list("pk", flat=True)
    )
    unscored = Placing.objects.filter(game__in=unpublished).exclude(points=None)
    unscored.update(points=None, breakdown=[], dropped=False)
    season.games.exclude(status=GameStatus.PUBLISHED).update(unranked_because="", flag="")

    season.standings.all().delete()
    rows_of_table = [asdict(standing) for standing in outcome.standings]
    Standing.objects.bulk_create(
        Standing(season=season, player_id=row.pop("player"), **row) for row in rows_of_table
    )
    raise_revision(season)


def _save_verdicts(games: Iterable[tuple[Game, ScoredGame]]) -> None:
    changed = []
    for game, scored in games:
        if (game.unranked_because, game.flag) != (scored.unranked_because, scored.flag):
            game.unranked_because, game.flag = scored.unranked_because, scored.flag
            changed.append(game)
    Game.objects.bulk_update(changed, VERDICT_FIELDS)
