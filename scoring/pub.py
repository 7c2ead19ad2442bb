"""Poker in the Pub: points for the size of the field, and a bonus for the top six."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from pubpoker.shared.phrases import counted, listed, ordinal
from scoring.ranking import countback, rank
from scoring.results import Finish, Part, Result, Score, ScoredGame, ScoredSeason, Tally, own_points
from scoring.scheme import Amount, Feature, Parameters, Scheme, WeeklySeason, placings_only
from scoring.tallies import tallied


@dataclass(frozen=True, kw_only=True)
class PubParameters(Parameters):
    points_per_player: Annotated[Amount, Meta(title="Points for each player")] = 40
    bonuses: Annotated[tuple[Amount, ...], Meta(title="Bonus by place", max_length=1000)] = (
        1500,
        1000,
        750,
        500,
        250,
        100,
    )
    weekly: WeeklySeason = WeeklySeason()


@lru_cache(maxsize=4096)
def score_place(place: int, players: int, parameters: PubParameters, sharing: int = 1) -> Score:
    """What `place` earns each of the `sharing` players who finished there."""
    covered = range(place, place + sharing)
    # A player counts themselves, as in the book's table: last of any field scores 40.
    outlasted = sum(players - each + 1 for each in covered)
    bonus = sum(parameters.bonuses[place - 1 : covered[-1]])
    if sharing == 1:
        field_label = f"{parameters.points_per_player} × {counted(outlasted, 'player')}"
        bonus_label = f"bonus for {ordinal(place)}"
    else:
        share = f"{ordinal(place)} to {ordinal(covered[-1])}, split {sharing} ways"
        field_label, bonus_label = f"points for {share}", f"bonus for {share}"
    parts = [Part(field_label, Decimal(parameters.points_per_player * outlasted) / sharing)]
    if bonus:
        parts.append(Part(bonus_label, Decimal(bonus) / sharing))
    return Score(tuple(parts))


def score_game(result: Result, parameters: PubParameters) -> ScoredGame:
    sharing = Counter(finish.place for finish in result.finishes)

    def score(finish: Finish) -> Score:
        if finish.player is None or finish.place is None or finish.given_points is not None:
            return own_points(finish)
        return score_place(finish.place, len(result.finishes), parameters, sharing[finish.place])

    return ScoredGame(tuple(map(score, result.finishes)))


def score_season(
    games: Sequence[Result], parameters: PubParameters, earlier: Mapping[str, Tally]
) -> ScoredSeason:
    scored = tuple(score_game(result, parameters) for result in games)
    tallies = tallied(earlier, games, scored)
    return ScoredSeason(scored, rank(tallies, countback(tallies)), tallies)


def describe(parameters: PubParameters) -> list[str]:
    sentences = [
        f"You score {parameters.points_per_player} for yourself and for each player you outlast."
    ]
    if bonuses := [f"{bonus:,}" for bonus in parameters.bonuses]:
        sentences.append(f"The top {len(bonuses)} add a bonus of {listed(bonuses)}.")
    return [*sentences, "Players who share a place split its points. Level totals go to countback."]


SCHEME = Scheme(
    key="pub",
    title="Poker in the Pub",
    defaults=PubParameters(),
    score_season=score_season,
    features=lambda parameters: {Feature.WEEKS, Feature.PLACE_POINTS},
    describe=describe,
    arrange=lambda result, parameters: placings_only(result),
)
