"""A formula's tree to a function of its inputs."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal, localcontext
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import Any

from lark import Token, Tree

from scoring.formula.functions import (
    ARITHMETIC,
    FUNCTIONS,
    ONE,
    OPERATORS,
    OTHER_NAMES,
    ZERO,
    Undefined,
    equal,
    floor,
    power,
    truth,
)
from scoring.formula.inputs import INPUTS, MEANT, Input
from scoring.formula.parsing import FormulaError, parse

MAX_DEPTH = 120
MAX_SLOW_STEPS = 100
MAX_VALUE = 100_000_000

_FUNCTIONS = {each.name.lower(): each for each in FUNCTIONS}
_FUNCTIONS |= {name: _FUNCTIONS[own.lower()] for name, own in OTHER_NAMES.items()}
_CONSTANTS = {"true": ONE, "false": ZERO}
_LAST_PLACE = Decimal("1e-18")
_THOUSANDS = re.compile(r"(?<![\w.])\d{1,2},(?=(\d{3})(?!\w))")
_COMMAS_AFTER_VALUES = {
    "if": slice(1, None),
    "choose": slice(1, None),
    "ifs": slice(1, None, 2),
    "switch": slice(2, None, 2),
}
"""The others follow a test or a match, where “1,500” is a usual way to write two things."""

Scope = dict[str, Decimal]
"""The inputs, by their own names, and what has been assigned, with "=" before each name."""
Step = Callable[[Scope], Decimal]


class Formula:
    """Raises `FormulaError` as it is made, and again for inputs that give it no value."""

    def __init__(self, text: str, inputs: Sequence[Input] = INPUTS) -> None:
        compiler = _Compiler(text, inputs)
        tree = parse(text)
        self._statements = compiler.statements(tree)
        self.ignores_a_statement = not all(map(_assigns, tree.children[:-1]))
        self.text = text
        self.reads = tuple(sorted(compiler.reads))
        self.calls = frozenset(compiler.calls)
        self.spellings = compiler.spellings
        """Each input that it reads, by the name that it uses for it."""
        # Few formulas read more than the place and the field, so a season repeats its inputs.
        self._remembered = lru_cache(maxsize=2048)(self._work_out)

    def __call__(self, inputs: Mapping[str, Decimal | int]) -> Decimal:
        return self._remembered(*[inputs[name] for name in self.reads])

    def _work_out(self, *values: Decimal | int) -> Decimal:
        scope = dict(zip(self.reads, map(Decimal, values), strict=True))
        with localcontext(ARITHMETIC):
            *_, last = [statement(scope) for statement in self._statements]
        value = scope.get("=points", last)
        if value.copy_abs() > MAX_VALUE:
            complaint = f"The result is too large. It can be at most {MAX_VALUE:,}."
            raise FormulaError(complaint, 0, len(self.text))
        return Decimal(f"{value.quantize(_LAST_PLACE).normalize():zf}")


@lru_cache(maxsize=128)
def compile_formula(text: str) -> Formula:
    return Formula(text)


class _Compiler:
    """Each rule of the grammar has a method, which turns its node into a closure."""

    def __init__(self, text: str, inputs: Sequence[Input]) -> None:
        self.text = text
        self.names = {name: each.name for each in inputs for name in (each.name, *each.aliases)}
        self.inputs = {name.lower(): own for name, own in self.names.items()}
        self.reads: set[str] = set()
        self.calls: set[str] = set()
        self.spellings: dict[str, str] = {}
        self.assigned: set[str] = set()
        self.always_assigned: set[str] = set()
        self.depth = self.slow_steps = 0

    def statements(self, tree: Any) -> list[Step]:
        for above, below in pairwise(tree.children):
            # Or a sum that is broken over two lines would quietly lose its first.
            if self.text[below.meta.start_pos] in "+-" and not _assigns(above):
                complaint = "This starts a new statement. To carry on a sum, put it in brackets."
                raise _error(complaint, below)
        return [self.step(each) for each in tree.children]

    def step(self, node: Tree[Token]) -> Step:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _error("This is nested too deep", node)
        step: Step = getattr(self, node.data)(node, *node.children)
        self.depth -= 1
        return step

    def number(self, node: Tree[Token], digits: Token) -> Step:
        value = Decimal(digits)
        if value.adjusted() > ARITHMETIC.Emax:
            raise _error("This number is too large", node)
        value = ARITHMETIC.plus(value.min(Decimal("9e30")))
        return lambda scope: value

    def string(self, node: Tree[Token], text: Token) -> Step:
        raise _error("Quotation marks go only round the name in assign", node)

    def name(self, node: Tree[Token], word: Token) -> Step:
        lowered = word.lower()
        variable = f"={lowered}"
        given = None if lowered in self.always_assigned else self.inputs.get(lowered)
        if given:
            self.reads.add(given)
            self.spellings.setdefault(given, str(word))
            return lambda scope: scope.get(variable, scope[given])
        if lowered in self.assigned:
            return _guarded(node, lambda scope: _assigned_value(scope, variable))
        if lowered in _CONSTANTS:
            return lambda scope: _CONSTANTS[lowered]
        if lowered in _FUNCTIONS:
            raise _error(f"“{word}” is a function. Write {_FUNCTIONS[lowered].usage}.", node)
        if lowered == "position" and "players" in self.inputs:
            complaint = (
                "“position” could count from either end. Write place, or players - place + 1 "
                "for The Tournament Director's."
            )
            raise _error(complaint, node)
        if lowered == "points":
            raise _error("Leave out “points”. The formula's value is the points.", node)
        if MEANT.get(lowered) in self.names:
            raise _error(f"There is no name “{word}”. Did you mean “{MEANT[lowered]}”?", node)
        raise _unknown("name", word, [*self.names, *self.assigned])

    def call(self, node: Tree[Token], word: Token, *arguments: Tree[Token]) -> Step:
        if not (function := _FUNCTIONS.get(word.lower())):
            if word.lower() in self.inputs.keys() | self.assigned:
                raise _error(f"“{word}” is not a function. To multiply, put * after it.", node)
            raise _unknown("function", word, [each.name for each in FUNCTIONS])
        self._check_thousands(function.name, arguments)
        if function.name == "ifs" and len(arguments) % 2:
            raise _error(f"“{word}” takes tests and results in pairs", node)
        if not function.least <= len(arguments) <= function.most:
            amount = "few" if len(arguments) < function.least else "many"
            raise _error(f"“{word}” has too {amount} values. Write {function.usage}.", node)
        self.calls.add(function.name)
        if function.name == "assign":
            return self._assign(*arguments)
        steps = list(map(self.step, arguments))
        if function.apply is None:
            return _guarded(node, lambda scope: _BRANCHING[function.name](scope, steps))
        if function.is_slow:
            self._count_slow(node)
        return _applying(node, function.apply, steps)

    def either(self, node: Tree[Token], *operands: Tree[Token]) -> Step:
        steps = list(map(self.step, operands))
        return lambda scope: _or(scope, steps)

    def both(self, node: Tree[Token], *operands: Tree[Token]) -> Step:
        steps = list(map(self.step, operands))
        return lambda scope: _and(scope, steps)

    def denial(self, node: Tree[Token], operand: Tree[Token]) -> Step:
        return _applying(node, lambda value: truth(not value), [self.step(operand)])

    def signed(self, node: Tree[Token], sign: Token, operand: Tree[Token]) -> Step:
        return _applying(node, lambda value: OPERATORS[sign](ZERO, value), [self.step(operand)])

    def power(self, node: Tree[Token], *operands: Tree[Token]) -> Step:
        self._count_slow(node)
        return _applying(node, power, list(map(self.step, operands)))

    def total(self, node: Tree[Token], head: Tree[Token], *tail: Any) -> Step:
        """A loop and not a nest, so that a long sum is not a deep one."""
        first = self.step(head)
        rest = [
            (_guarded(sign, OPERATORS[sign]), self.step(operand))
            for sign, operand in zip(tail[::2], tail[1::2], strict=True)
        ]

        def fold(scope: Scope) -> Decimal:
            value = first(scope)
            for apply, step in rest:
                value = apply(value, step(scope))
            return value

        return fold

    product = comparison = total

    def _assign(self, target: Any, value: Tree[Token]) -> Step:
        name = target.children[0][1:-1].strip().lower() if target.data == "string" else ""
        if not name.isidentifier():
            raise _error('A name in quotation marks is missing. Write assign("paid", 3).', target)
        step = self.step(value)
        self.assigned.add(name)
        if self.depth == 1:
            self.always_assigned.add(name)

        def assign(scope: Scope) -> Decimal:
            scope[f"={name}"] = result = step(scope)
            return result

        return assign

    def _check_thousands(self, function: str, arguments: Sequence[Tree[Token]]) -> None:
        """Where other commas have a space after them, “1,500” was probably meant as one number."""
        gaps = [(left.meta.end_pos, right.meta.start_pos) for left, right in pairwise(arguments)]
        if not any(self.text[start:end].count(", ") for start, end in gaps):
            return
        for start, end in gaps[_COMMAS_AFTER_VALUES.get(function, slice(None))]:
            found = _THOUSANDS.search(self.text, max(start - 2, 0), end + 4)
            if found and found.end() == end:
                number = found[0][:-1] + found[1]
                complaint = (
                    f"A comma parts two values. Write one number as {number}, or put a space "
                    "after the comma."
                )
                raise FormulaError(complaint, found.start(), found.end(1))

    def _count_slow(self, node: Tree[Token]) -> None:
        self.slow_steps += 1
        if self.slow_steps > MAX_SLOW_STEPS:
            raise _error(f"There are more than {MAX_SLOW_STEPS} powers and logarithms", node)


def _assigns(statement: Any) -> bool:
    return any(each.children[0].lower() == "assign" for each in statement.find_data("call"))


def _if(scope: Scope, steps: Sequence[Step]) -> Decimal:
    return _nth(scope, steps, 1 if steps[0](scope) else 2)


def _ifs(scope: Scope, steps: Sequence[Step]) -> Decimal:
    pairs = zip(steps[::2], steps[1::2], strict=True)
    return next((result(scope) for test, result in pairs if test(scope)), ZERO)


def _choose(scope: Scope, steps: Sequence[Step]) -> Decimal:
    return _nth(scope, steps, int(floor(steps[0](scope))))


def _switch(scope: Scope, steps: Sequence[Step]) -> Decimal:
    value = steps[0](scope)
    for index in range(1, len(steps) - 1, 2):
        if equal(value, steps[index](scope)):
            return steps[index + 1](scope)
    return ZERO if len(steps) % 2 else steps[-1](scope)


def _and(scope: Scope, steps: Sequence[Step]) -> Decimal:
    return truth(all(step(scope) for step in steps))


def _or(scope: Scope, steps: Sequence[Step]) -> Decimal:
    return truth(any(step(scope) for step in steps))


_BRANCHING = {"if": _if, "ifs": _ifs, "choose": _choose, "switch": _switch, "and": _and, "or": _or}


def _nth(scope: Scope, steps: Sequence[Step], index: int) -> Decimal:
    return steps[index](scope) if 0 < index < len(steps) else ZERO


def _assigned_value(scope: Scope, variable: str) -> Decimal:
    if variable not in scope:
        raise Undefined(f"“{variable[1:]}” has not been assigned a value")
    return scope[variable]


def _applying(node: Tree[Token], apply: Callable[..., Decimal], steps: Sequence[Step]) -> Step:
    guarded = _guarded(node, apply)
    return lambda scope: guarded(*[step(scope) for step in steps])


def _guarded(node: Tree[Token] | Token, apply: Callable[..., Decimal]) -> Callable[..., Decimal]:
    """The same function, but its failure points at `node`."""

    def guarded(*values: Any) -> Decimal:
        try:
            return apply(*values)
        except ArithmeticError as error:
            complaint = str(error) if isinstance(error, Undefined) else "This number is too large"
            raise _error(complaint, node) from error

    return guarded


def _unknown(kind: str, word: Token, known: Iterable[str]) -> FormulaError:
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), spellings, n=1)
    suggestion = f". Did you mean “{spellings[close[0]]}”?" if close else ""
    return _error(f"There is no {kind} “{word[:40]}”{suggestion}", word)


def _error(complaint: str, node: Tree[Token] | Token) -> FormulaError:
    span = node if isinstance(node, Token) else node.meta
    return FormulaError(complaint, span.start_pos or 0, span.end_pos or 0)
