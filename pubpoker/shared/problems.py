"""How a rule says no. Pages, the API and commands all show these same objects."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Problem:
    """One error or warning: its cause and, where there is one, its cure."""

    code: str
    detail: str
    attr: str | None = None
    conflict: bool = False
    """The input is sound, but it clashes with what is stored."""


class Refused(Exception):
    """A request that breaks rules, with every rule that it breaks."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.detail for problem in self.problems)

    @property
    def codes(self) -> list[str]:
        return [problem.code for problem in self.problems]

    def within(self, group: str) -> "Refused":
        """For a form of one group's fields, where `calendar.weeks` is plain `weeks`."""
        prefix = f"{group}."
        return Refused(
            *(
                replace(each, attr=each.attr and each.attr.removeprefix(prefix))
                for each in self.problems
            )
        )


def refuse_if(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise Refused(*found)


@contextmanager
def refusals_about(attr: str) -> Iterator[None]:
    """Whatever is refused inside is put down to this one field."""
    try:
        yield
    except Refused as refused:
        raise Refused(*(replace(each, attr=attr) for each in refused.problems)) from refused


@dataclass(frozen=True)
class Override:
    """The rules that someone entitled to do so has set aside, and why."""

    codes: frozenset[str]
    reason: str

    def __contains__(self, code: str) -> bool:
        return code in self.codes


NO_OVERRIDE = Override(frozenset(), "")
