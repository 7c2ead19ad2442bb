"""What a reader asks when a file can be read in more than one way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from leagues.sheets.layout import Layout
from leagues.sheets.meanings import Meaning
from pubpoker.shared.problems import Problem, Refused


@dataclass(frozen=True)
class Column:
    key: str
    """Its key in `ReadOptions.columns`, which the same column has in next week's file too."""
    heading: str
    """Empty if it has none."""
    meaning: Meaning | None = None
    """What was set by hand, or else what its heading suggests."""


@dataclass(frozen=True)
class Excerpt:
    """The top of a sheet, as the organiser wrote it."""

    source: str
    """The file's name, and the sheet's if it has one."""
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    """Each has one cell for each column."""


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    code: str
    wording: str
    option: str
    """The field of `ReadOptions` that takes the chosen value."""
    choices: tuple[Choice, ...]
    excerpts: tuple[Excerpt, ...] = ()
    """The rows to show beside it."""
    layout: Layout | None = None
    """The best guess, if the question is about one table."""


class Unclear(Refused):
    """Nothing can be read until the question is answered."""

    def __init__(self, code: str, wording: str, option: str, labels: Mapping[str, str]) -> None:
        super().__init__(Problem(code, wording, option))
        choices = tuple(Choice(str(value), label) for value, label in labels.items())
        self.question = Question(code, wording, option, choices)


def places_or_points() -> Unclear:
    wording = "Are the numbers here finishing places, or points?"
    places, points = "Places: 1 is the winner", "Points: keep them as they are"
    return Unclear("places_or_points", wording, "cells", {"places": places, "points": points})


def is_this_right(doubts: Sequence[str]) -> Unclear:
    wording = f"{' '.join(doubts)} Is that right?"
    return Unclear("unclear_layout", wording, "as_guessed", {"true": "Yes, read it that way"})
