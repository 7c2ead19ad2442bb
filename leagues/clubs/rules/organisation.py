"""Who may sit in CASA's organisation, and who in it decides."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Protocol, TypeVar

from leagues.clubs.rules.votes import Threshold
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem
from scoring.casa import CasaParameters


class Sitting(Protocol):
    @property
    def outsider(self) -> bool: ...


S = TypeVar("S", bound=Sitting)

FROZEN = Problem(
    "rules_frozen",
    "The organisation has no member of CASA, so the rules cannot change until it has one.",
    conflict=True,
)


class Scope(StrEnum):
    PLAY = "play"
    RANKING = "ranking"
    ORGANISATION = "organisation"


def deciders(sitting: Sequence[S]) -> list[S]:
    """All of it, with two members of CASA. A sole one decides alone, and with none nobody can."""
    inside = [each for each in sitting if not each.outsider]
    return list(sitting) if len(inside) > 1 else inside


def check_seat(
    sitting: Sequence[Sitting], parameters: CasaParameters, *, outsider: bool
) -> Iterator[Problem]:
    """What stops one more from joining."""
    if len(sitting) >= parameters.organisation_most:
        most = counted(parameters.organisation_most, "member")
        detail = f"The organisation has at most {most}. Someone must stand down first."
        yield Problem("organisation_full", detail, conflict=True)
    elif outsider and sum(each.outsider for each in sitting) >= parameters.organisation_outsiders:
        most = counted(parameters.organisation_outsiders, "member")
        detail = f"The organisation has at most {most} from outside CASA."
        yield Problem("too_many_outsiders", detail, "outsider", conflict=True)


def election_threshold(sitting: Sequence[Sitting], parameters: CasaParameters) -> Threshold:
    return Threshold.MOST if len(sitting) < parameters.organisation_fewest else Threshold.CAST


def waits_for_next_season(scope: Scope, *, changes_numbers: bool) -> bool:
    """A season keeps the numbers that it began with, whatever they are about."""
    return changes_numbers or scope != Scope.PLAY
