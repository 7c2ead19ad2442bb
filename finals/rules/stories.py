"""A seat's history, as one sentence. It gives places and never names, or anyone's reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from pubpoker.phrases import ordinal


class Step(StrEnum):
    WON = "won"
    ADDED = "added"
    PASSED_OVER = "passed_over"
    PASSED = "passed"
    GIVEN = "given"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    EXPIRED = "expired"
    CARRIED = "carried"
    WITHDRAWN = "withdrawn"
    CORRECTED = "corrected"
    RESTORED = "restored"
    NEEDS_DRAW = "needs_draw"
    NEEDS_ORDER = "needs_order"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Happening:
    step: Step
    on: date
    place: int | None = None


_WORDS = {
    Step.WON: "won at {origin} in {place}",
    Step.ADDED: "added by head office on {on}",
    Step.PASSED_OVER: "not available to them",
    Step.PASSED: "passed to {place}",
    Step.GIVEN: "offered by head office on {on}",
    Step.ACCEPTED: "accepted on {on}",
    Step.DECLINED: "declined on {on}",
    Step.EXPIRED: "unanswered by {on}",
    Step.CARRIED: "carried over to May on {on}",
    Step.WITHDRAWN: "released on {on}",
    Step.CORRECTED: "taken back after a correction on {on}",
    Step.RESTORED: "restored by head office on {on}",
    Step.NEEDS_DRAW: "waiting for a draw",
    Step.NEEDS_ORDER: "waiting for more of the finishing order",
    Step.LAPSED: "lapsed with nobody left to take it",
}
_WHILE_WAITING = (Step.NEEDS_DRAW, Step.NEEDS_ORDER)


def tell(happenings: Sequence[Happening], origin: str) -> str:
    """Such as "Won at the Crown in 2nd, declined on 3 Oct, passed to 4th"."""
    told = [each for each in happenings[:-1] if each.step not in _WHILE_WAITING] + [
        *happenings[-1:]
    ]
    clauses = [
        _WORDS[each.step].format(
            origin=origin, place=ordinal(each.place or 0), on=f"{each.on.day} {each.on:%b}"
        )
        for each in told
    ]
    if told and told[0].step not in (Step.WON, Step.ADDED):
        clauses.insert(0, f"from {origin}")
    sentence = ", ".join(clauses)
    return sentence[:1].upper() + sentence[1:]
