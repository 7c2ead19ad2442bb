"""What can be wrong with a House game, or with its night."""

from collections.abc import Iterator

from pubpoker.shared.phrases import counted, listed
from scoring.hands import BadHand, read_hand
from scoring.house.parameters import HouseParameters
from scoring.house.points import best_hand_holders
from scoring.results import Result
from scoring.scheme import Fault, Submission

MAX_CHIPS = 1_000_000_000
MAX_HANDS = 50


def check(submission: Submission, parameters: HouseParameters) -> Iterator[Fault]:
    faults = [*_check_players(submission), *_check_hands(submission)]
    yield from faults
    yield from _check_night(submission, parameters)
    if not submission.result.has_own_points:
        yield from _check_chips(submission.result, parameters)
        if not faults:
            yield from _check_draw(submission, parameters)


def _check_players(submission: Submission) -> Iterator[Fault]:
    for index, finish in enumerate(submission.result.finishes):
        if finish.player is None:
            yield Fault("unnamed", "everyone pays into the pot, so everyone needs a name.", index)
        if not 0 <= (finish.chips or 0) <= MAX_CHIPS:
            detail = f"{submission.names[index]} cannot have {finish.chips:,} chips. Count again."
            yield Fault("impossible_chips", detail, index)
    if not 0 <= submission.result.dead_chips <= MAX_CHIPS:
        detail = f"There cannot be {submission.result.dead_chips:,} dead chips. Count again."
        yield Fault("impossible_chips", detail, attr="dead_chips")


def _check_hands(submission: Submission) -> Iterator[Fault]:
    for index, finish in enumerate(submission.result.finishes):
        name = submission.names[index]
        if len(finish.hands) > MAX_HANDS:
            yield Fault("too_many_hands", f"give at most {MAX_HANDS} hands for {name}.", index)
            continue
        for hand in finish.hands:
            try:
                read_hand(hand)
            except BadHand as fault:
                yield Fault(fault.code, f"{name}'s hand “{hand[:40]}” {fault}.", index)


def _check_night(submission: Submission, parameters: HouseParameters) -> Iterator[Fault]:
    """Only the game that takes a night outside its limits is refused, not each one after it."""
    result, others = submission.result, submission.same_day
    if (result.number or 1) > parameters.max_games:
        detail = (
            f"A night has at most {parameters.max_games} games, and this is game {result.number}."
        )
        yield Fault("too_many_games", detail, attr="number")
    before = {finish.player for game in others for finish in game.finishes}
    players = len(before | {finish.player for finish in result.finishes})
    fewest, most = parameters.min_night_players, parameters.max_night_players
    if players > max(most, len(before)) or (players < fewest and not others):
        yield Fault(
            "night_size", f"A night has {fewest} to {most} players, and this has {players}."
        )


def _check_chips(result: Result, parameters: HouseParameters) -> Iterator[Fault]:
    starters = len(result.finishes)
    stacks = [finish.chips for finish in result.finishes if finish.chips]
    if not stacks:
        yield Fault("no_survivors", "Nobody has any chips. Give each survivor's at the end.")
        return
    stop = min(parameters.survivors_of(starters), starters)
    count = f"A game of {starters} stops at {stop} survivors, and this has {len(stacks)}."
    if len(stacks) > stop:
        yield Fault("too_many_survivors", f"{count} Leave the chips empty for whoever went out.")
    elif len(stacks) < stop:
        detail = f"{count} That is right only if the last hand put out several."
        yield Fault("few_survivors", detail, is_warning=True)
    counted_up, dealt = sum(stacks) + result.dead_chips, parameters.starting_chips * starters
    if counted_up != dealt:
        gap = f"{abs(counted_up - dealt):,} {'too many' if counted_up > dealt else 'short'}"
        players = counted(starters, "player")
        detail = f"The chips add up to {counted_up:,}, but {players} had {dealt:,}: {gap}."
        yield Fault("chip_mismatch", detail, is_warning=True)


def _check_draw(submission: Submission, parameters: HouseParameters) -> Iterator[Fault]:
    result = submission.result
    if sum(finish.won_draw for finish in result.finishes) > 1:
        yield Fault("several_won_draw", "Only one player can win the draw for the best hand.")
    rivals = submission.same_day if parameters.bonus_per == "night" else ()
    try:
        holders = best_hand_holders([*rivals, result])
    except BadHand:
        return  # In an earlier game of the same upload, whose own check names it.
    if len(holders) > 1 and parameters.hand_bonus:
        pairs = zip(result.finishes, submission.names, strict=True)
        if tied := [name for finish, name in pairs if finish.player in holders]:
            detail = (
                f"The best hands tie ({listed(tied)}). Record the host's draw to give the bonus."
            )
            yield Fault("draw_needed", detail, is_warning=True)
