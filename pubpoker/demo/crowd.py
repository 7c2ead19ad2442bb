"""Who turns up, and who tends to win."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from leagues.models import Player


@dataclass(frozen=True)
class Habit:
    player: Player
    turnout: float
    skill: float


class Crowd:
    def __init__(
        self, random: Random, regulars: Iterable[Player], occasionals: Iterable[Player]
    ) -> None:
        self.random = random
        self.regulars = [self._habit(player, 0.85, 0.98) for player in regulars]
        self.occasionals = [self._habit(player, 0.15, 0.4) for player in occasionals]

    def _habit(self, player: Player, least: float, most: float) -> Habit:
        return Habit(player, self.random.uniform(least, most), self.random.gauss(0, 0.5))

    def play(self) -> list[Player]:
        """One night's finishing order, winner first. There is more luck in it than skill."""
        # Six never miss a night, so there is always a game.
        stalwarts, others = self.regulars[:6], self.regulars[6:] + self.occasionals
        came = stalwarts + [each for each in others if self.random.random() < each.turnout]
        came.sort(key=lambda each: self.random.gauss(each.skill, 1), reverse=True)
        return [each.player for each in came]
