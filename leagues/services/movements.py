"""How a change would move the totals in a season's table."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from leagues.models import Game
from leagues.rules.people import Person
from leagues.services.season_writer import SeasonWriter
from leagues.sheets.names import name_key
from scoring.results import ScoredSeason, ScoredStanding

SMALLEST_MOVE = Decimal("0.005")


@dataclass(frozen=True)
class Movement:
    """A total that would change. No standing means no row in the table."""

    player: str
    name: str
    before: ScoredStanding | None
    after: ScoredStanding | None

    @property
    def gain(self) -> Decimal:
        return _points(self.after) - _points(self.before)

    @property
    def is_noticeable(self) -> bool:
        """Their points move, or their money, or what else they are ranked on."""
        return abs(self.gain) >= SMALLEST_MOVE or _rest(self.before) != _rest(self.after)


def effect_of_withdrawing(game: Game) -> list[Movement]:
    writer, book = SeasonWriter(game.season), game.season.book
    before = book.score_season([each.result for each in writer.published()])
    after = book.score_season([each.result for each in writer.published(other_than=game)])
    return movements(before, after, writer.facts.roster)


def movements(
    before: ScoredSeason, after: ScoredSeason, people: Mapping[str, Person]
) -> list[Movement]:
    """Everyone whose total differs, in the order of the table to come."""
    was = {each.player: each for each in before.standings}
    now = {each.player: each for each in after.standings}
    everyone = (Movement(key, people[key].label, was.get(key), now.get(key)) for key in now | was)
    moved = [each for each in everyone if each.is_noticeable]
    return sorted(
        moved, key=lambda m: (m.after.rank if m.after else len(now) + 1, name_key(m.name))
    )


def _points(standing: ScoredStanding | None) -> Decimal:
    return standing.points if standing else Decimal(0)


def _rest(standing: ScoredStanding | None) -> tuple[Decimal | int, int, int]:
    if standing is None:
        return 0, 0, 0
    return standing.ranked_on or 0, standing.spent_pence, standing.won_pence
