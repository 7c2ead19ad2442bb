"""Short ways to read something and to say what should come of it."""

from datetime import date

import pytest

from leagues.sheets.proposal import ReadOptions
from leagues.sheets.reading import read_file, read_text
from pubpoker.problems import Refused

TODAY = date(2027, 3, 1)
THREE = [(1, "Ada"), (2, "Bo"), (3, "Cy")]


def read(content, **options):
    if isinstance(content, bytes):
        return read_file("result", content, ReadOptions(**options), today=TODAY)
    return read_text(content, ReadOptions(**options), today=TODAY)


def placings(game):
    return [(line.place, line.name) for line in game.lines]


def order(content, **options):
    """The placings of the one game that `content` holds, which must have no errors."""
    proposal = read(content, **options)
    assert proposal.errors == ()
    (game,) = proposal.games
    return placings(game)


def season(content, **options):
    proposal = read(content, **options)
    assert proposal.errors == ()
    return [(str(game.played_on), [line.name for line in game.lines]) for game in proposal.games]


def said(problems):
    """Each problem's code and the row that it points to."""
    return [(problem.code, problem.detail.partition(":")[0]) for problem in problems]


def refusal(content, **options):
    with pytest.raises(Refused) as caught:
        read(content, **options)
    (problem,) = caught.value.problems
    return problem
