"""What a file's games come to here, to set beside the file's own totals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from leagues.entry.services.drafts import Review
from leagues.rules.matching import Matching
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Total
from leagues.sheets.totals import Difference, differences
from scoring.results import ScoredGame

WHOLE_FILE = ""


class Sums:
    def __init__(self) -> None:
        # By the file's name for the season, then by player.
        self._points: defaultdict[tuple[str, str | None], Decimal] = defaultdict(Decimal)

    def add(self, review: Review, scored: Sequence[ScoredGame | None]) -> None:
        for game, plan, outcome in zip(review.proposal.games, review.plans, scored, strict=False):
            scores = outcome.scores if outcome else ()
            for finish, score in zip(plan.entry.result.finishes, scores, strict=False):
                for label in () if score.dropped else {game.season, WHOLE_FILE}:
                    self._points[label, finish.player] += score.points

    def against(self, totals: Sequence[Total], matching: Matching) -> list[Difference]:
        by_season: defaultdict[str, list[Total]] = defaultdict(list)
        spelling: dict[str, str] = {}
        ours: defaultdict[str, dict[str, Decimal]] = defaultdict(dict)
        for total in totals:
            # One player may have a total under each of two spellings.
            if player := matching.players.get(name_key(total.name)):
                name = spelling.setdefault(player, total.name)
                ours[total.season][name_key(name)] = self._points[total.season, player]
            by_season[total.season].append(replace(total, name=name) if player else total)
        return [each for label, own in by_season.items() for each in differences(own, ours[label])]
