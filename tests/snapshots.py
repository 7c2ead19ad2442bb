"""A pytest plugin that builds each world through the services only once in a process.

The first call of a `@built_once` fixture keeps a snapshot of the rows, the result and the clock.
A later test that reaches it by the same steps is given a copy, inside that test's own transaction.
After any other write, and in a test that commits, the fixture simply runs.
"""

from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps

import pytest
from django.db import connection
from django.utils import timezone

from tests.rows import read_rows, run_statements, statements_between

_snapshots = {}
_progress = ContextVar("progress", default=None)


@dataclass(frozen=True)
class Snapshot:
    rows: dict
    statements: list
    """These lead to `rows` from those of the step before."""
    now: datetime
    objects: tuple
    """The result, and the attributes of the arguments, which the fixture may have changed."""
    earlier_results: tuple


@dataclass
class Progress:
    """How far one test's fixtures have come."""

    request: pytest.FixtureRequest
    steps: tuple = ()
    results: tuple = ()
    rows: dict = field(default_factory=dict)
    is_repeatable: bool = True

    def notice_writes(self, execute, sql, *rest):
        self.is_repeatable &= sql.startswith("SELECT")
        return execute(sql, *rest)

    def can_repeat(self, arguments):
        """Any other argument, such as a test's parameter, may differ from one test to the next."""
        return self.is_repeatable and all(
            each is None or callable(each) or self.has_built(each) for each in arguments
        )

    def has_built(self, value):
        return any(value is each for each in self.results)

    def take_step(self, build, args, kwargs):
        steps = (*self.steps, build, timezone.now())
        given = [each for each in kwargs.values() if self.has_built(each)]
        given = [each for each in given if hasattr(each, "__dict__")]
        if steps in _snapshots:
            self.restore(_snapshots[steps])
        else:
            self.is_repeatable = False  # Any fixture that it asks for is part of this step.
            result = build(*args, **kwargs)
            if self.steps != steps[:-2]:  # It asked for a setting, which no snapshot holds.
                return result
            _snapshots[steps] = self.snapshot_of(result, given)

        # The first test has copies too, so that the order of tests makes no difference.
        snapshot = _snapshots[steps]
        result, attributes = self.copy_of(snapshot.objects, snapshot.earlier_results)
        for each, its_attributes in zip(given, attributes, strict=True):
            each.__dict__ = its_attributes
        self.steps, self.results = steps, (*self.results, result)
        self.rows, self.is_repeatable = snapshot.rows, True
        return result

    def snapshot_of(self, result, given):
        rows = read_rows()
        objects = self.copy_of((result, [vars(each) for each in given]), self.results)
        statements = statements_between(self.rows, rows)
        return Snapshot(rows, statements, timezone.now(), objects, self.results)

    def restore(self, snapshot):
        run_statements(snapshot.statements)
        if snapshot.now != timezone.now():
            self.request.getfixturevalue("clock")(snapshot.now)

    def copy_of(self, objects, earlier_results):
        """Earlier results give way to this test's, so that `season.league` is still `league`."""
        return deepcopy(objects, dict(zip(map(id, earlier_results), self.results, strict=True)))


def built_once(build):
    """For a fixture whose only effects are rows, the clock and its result."""

    @wraps(build)
    def build_or_restore(*args, **kwargs):
        if (progress := _progress.get()) and progress.can_repeat([*args, *kwargs.values()]):
            return progress.take_step(build, args, kwargs)
        return build(*args, **kwargs)

    return build_or_restore


@pytest.fixture(autouse=True)
def _follow_progress(request):
    if request.node.get_closest_marker("stored"):
        request.getfixturevalue("db")
    progress = Progress(request, is_repeatable=connection.in_atomic_block)
    with connection.execute_wrapper(progress.notice_writes):
        _progress.set(progress)
        yield
        _progress.set(None)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    """A fixture that changes a setting, or the code, may change what later ones build."""
    if (progress := _progress.get()) and {"settings", "monkeypatch"} & {*fixturedef.argnames}:
        progress.steps += (fixturedef,)
