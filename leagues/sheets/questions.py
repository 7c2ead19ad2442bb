"""What a reader asks when a file can be read in more than one way."""

from dataclasses import dataclass

from leagues.sheets.meanings import Meaning
from pubpoker.problems import Problem, Refused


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


class Unclear(Refused):
    """Nothing can be read until the question is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(Problem(question.code, question.wording, question.option))
        self.question = question
