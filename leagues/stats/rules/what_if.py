"""A game that has not been played, from as much of its order as someone cares to guess."""

from collections import Counter
from collections.abc import Iterator, Mapping

from pubpoker.shared.phrases import counted, ordinal
from pubpoker.shared.problems import Problem, refuse_if
from scoring.results import Finish, Result


def hypothetical_result(places: Mapping[str, int], players: int) -> Result:
    """Unnamed players take the places left over."""
    refuse_if(problem for _, problem in place_errors(places, players))
    covered = _covered(Counter(places.values()))
    named = [Finish(player, place) for player, place in places.items()]
    others = [Finish(None, place) for place in range(1, players + 1) if place not in covered]
    return Result(None, tuple(sorted(named + others, key=lambda each: each.place or 0)))


def place_errors(places: Mapping[str, int], players: int) -> Iterator[tuple[str, Problem]]:
    """Each player whose place cannot be, and why."""
    sharing = Counter(places.values())
    covered = _covered(sharing)
    for player, place in places.items():
        if (above := covered[place]) != place:
            detail = (
                f"Those who share {ordinal(above)} cover {ordinal(place)} too. "
                f"The next place is {ordinal(above + sharing[above])}."
            )
            yield player, Problem("place_taken", detail, "placings")
        elif (last := place + sharing[place] - 1) > players:
            detail = f"That needs {counted(last, 'player')}, and this game has {players}."
            yield player, Problem("no_such_place", detail, "placings")


def _covered(sharing: Counter[int]) -> dict[int, int]:
    """Each place that is taken, and the highest place whose players take it."""
    return {place + n: place for place in sorted(sharing)[::-1] for n in range(sharing[place])}
