"""Places from chips, points from places, and the bonus for the best hand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from pubpoker.shared.phrases import ordinal
from scoring.hands import BadHand, Strength, kind_of, read_hand, strength
from scoring.house.parameters import HouseParameters
from scoring.ranking import Measure, rank
from scoring.results import Finish, Part, Result, Score, ScoredGame, ScoredSeason, Tally, own_points
from scoring.scheme import without_game_extras
from scoring.tallies import tallied


def arrange(result: Result, parameters: HouseParameters) -> Result:
    """Chips decide the places, 1, 2, 2, 4. Whoever went out has neither."""
    stacks = [finish.chips or 0 for finish in result.finishes]

    def arranged(finish: Finish) -> Finish:
        place = 1 + sum(stack > finish.chips for stack in stacks) if finish.chips else None
        return Finish(
            finish.player,
            finish.place if result.has_own_points and not any(stacks) else place,
            finish.given_points,
            chips=finish.chips or None,
            hands=_best_first(finish.hands),
            won_draw=finish.won_draw,
        )

    finishes = tuple(map(arranged, result.finishes))
    return replace(without_game_extras(result), finishes=finishes, moved=None, away=None)


def best_hand_holders(results: Sequence[Result]) -> list[str]:
    """Whose hand was best. Several, if their next-best hands tie too and no draw is recorded."""
    hands: defaultdict[str, list[Strength]] = defaultdict(list)
    drawn = set()
    for finish in (finish for result in results for finish in result.finishes):
        if finish.player and finish.hands:
            hands[finish.player] += map(strength, finish.hands)
        if finish.won_draw:
            drawn.add(finish.player)
    # Lists compare hand by hand, and having a next hand beats having none.
    records = {player: sorted(held, reverse=True) for player, held in hands.items()}
    best = max(records.values(), default=[])
    level = [player for player, record in records.items() if record == best]
    return [player for player in level if player in drawn] or level


def score_season(
    games: Sequence[Result], parameters: HouseParameters, earlier: Mapping[str, Tally]
) -> ScoredSeason:
    scored = [_score_places(result, parameters) for result in games]
    contests: defaultdict[object, list[int]] = defaultdict(list)
    for index, result in enumerate(games):
        if parameters.hand_bonus and not result.has_own_points:
            contests[result.played_on if parameters.bonus_per == "night" else index].append(index)
    for indexes in contests.values():
        holders = best_hand_holders([games[index] for index in indexes])
        if holders:
            hand, index = _best_hand_of(holders, indexes, games)
            scored[index] = _with_bonus(scored[index], games[index], holders, hand, parameters)
    tallies = tallied(earlier, games, scored)
    chips = {player: tally.chips for player, tally in tallies.items()}
    ranked = rank(tallies, [Measure("chips", chips)])
    standings = tuple(replace(row, chips=chips[row.player]) for row in ranked)
    return ScoredSeason(tuple(scored), standings, tallies)


def example(players: int, parameters: HouseParameters) -> Result:
    left = min(players, parameters.survivors_of(players))
    stacks = (Finish(str(n), None, chips=max(left - n, 0)) for n in range(players))
    return arrange(Result(None, tuple(stacks), history=True), parameters)


def _best_first(hands: tuple[str, ...]) -> tuple[str, ...]:
    with suppress(BadHand):  # Left as they were written, for `check` to quote.
        tidy = sorted(" ".join(read_hand(hand)) for hand in hands)
        return tuple(sorted(tidy, key=strength, reverse=True))
    return hands


def _score_places(result: Result, parameters: HouseParameters) -> ScoredGame:
    def score(finish: Finish) -> Score:
        if result.has_own_points:
            return own_points(finish)
        if finish.place is None:
            return Score()
        points = sum(parameters.places[finish.place - 1 : finish.place])
        return Score((Part(f"{ordinal(finish.place)} on chips", Decimal(points)),))

    return ScoredGame(tuple(map(score, result.finishes)))


def _best_hand_of(
    holders: list[str], indexes: Sequence[int], games: Sequence[Result]
) -> tuple[str, int]:
    """The hand, and the first game in which it was shown."""
    shown = (
        (hand, index)
        for index in indexes
        for finish in games[index].finishes
        for hand in finish.hands
        if finish.player in holders
    )
    return max(shown, key=lambda each: (strength(each[0]), -(games[each[1]].number or 0)))


def _with_bonus(
    game: ScoredGame, result: Result, holders: list[str], hand: str, parameters: HouseParameters
) -> ScoredGame:
    if len(holders) > 1:
        return replace(game, flag="The best hands tie, so the bonus waits for the host's draw.")
    bonus = Part(f"best hand, {kind_of(hand)}", Decimal(parameters.hand_bonus))
    scores = (
        Score((*score.parts, bonus)) if finish.player in holders else score
        for finish, score in zip(result.finishes, game.scores, strict=True)
    )
    return ScoredGame(tuple(scores))
