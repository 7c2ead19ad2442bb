"""What differs between two versions of a game, in words that the public can read."""

from collections.abc import Mapping

from pubpoker.phrases import day, ordinal, points
from scoring.results import Finish, Result


def describe_changes(before: Result, after: Result, names: Mapping[str, str]) -> list[str]:
    changes = []
    if before.played_on and after.played_on and before.played_on != after.played_on:
        changes.append(f"Date changed from {day(before.played_on)} to {day(after.played_on)}")
    if len(before.finishes) != len(after.finishes):
        changes.append(f"Players changed from {len(before.finishes)} to {len(after.finishes)}")
    was = {finish.player: finish for finish in before.finishes if finish.player}
    now = {finish.player: finish for finish in after.finishes if finish.player}
    for player, finish in now.items():
        if player not in was:
            changes.append(f"{names[player]} added: {_outcome(finish)}")
        elif was[player] != finish:
            changes.append(f"{names[player]}: {_outcome(was[player])} to {_outcome(finish)}")
    changes += [
        f"{names[player]} removed: was {_outcome(finish)}"
        for player, finish in was.items()
        if player not in now
    ]
    return changes


def _outcome(finish: Finish) -> str:
    facts = [ordinal(finish.place)] if finish.place else []
    if finish.given_points is not None:
        facts.append(f"{points(finish.given_points)} points")
    return ", ".join(facts) or "played"
