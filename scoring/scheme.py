"""The interface that every rule book implements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from scoring.results import Result, ScoredSeason


@dataclass(frozen=True)
class WeeklySeason:
    """A season of set weeks, each with at most one game and a deadline for its result."""

    weeks: int = 12
    min_games: int = 10
    weeks_to_upload: int = 4


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """The numbers that every book has. A book's own class adds the rest."""

    min_players: int = 2
    min_age: int = 18
    weekly: WeeklySeason = WeeklySeason()


P = TypeVar("P", bound=Parameters)


@dataclass(frozen=True)
class Scheme(Generic[P]):
    key: str
    title: str
    defaults: P
    score_season: Callable[[Sequence[Result], P], ScoredSeason]
    time_zone: str = "Europe/London"
