"""Short ways to read something and to say what should come of it."""

from datetime import date

import pytest

from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import Unclear
from leagues.sheets.reading import read_files
from pubpoker.shared.problems import Refused

TODAY = date(2027, 3, 1)
THREE = [(1, "Ada"), (2, "Bo"), (3, "Cy")]


def read(content, today=TODAY, **options):
    """`content` is text, a file's bytes, or several files' text or bytes by their names."""
    if isinstance(content, dict):
        files = [(name, c.encode() if isinstance(c, str) else c) for name, c in content.items()]
        return read_files(files, ReadOptions(**options), today=today)
    return read({"result" if isinstance(content, bytes) else "": content}, today, **options)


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


def brief(game):
    """Such as "2027-01-05: 1 Ada, 2 Bo<Ada" or, where points were kept, "week 3: Ada 40"."""

    def placing(line):
        by = "" if line.knocked_out_by is None else f"<{game.lines[line.knocked_out_by].name}"
        place = "" if line.unplaced else f"{line.place} "
        points = "" if line.points is None else f" {line.points.normalize():f}"
        return f"{place}{line.name or '?'}{points}{by}"

    when = game.played_on or (f"{game.season} week {game.week}".strip() if game.week else "")
    return f"{when}: " * bool(when) + ", ".join(map(placing, game.lines))


def games(content, **options):
    proposal = read(content, **options)
    assert proposal.errors == ()
    return list(map(brief, proposal.games))


def question(content, **options):
    with pytest.raises(Unclear) as caught:
        read(content, **options)
    return caught.value.question


def doubt(content, **options):
    """The wording of the question that a doubtful reading raises."""
    asked = question(content, **options)
    assert (asked.code, asked.option) == ("unclear_layout", "as_guessed")
    return asked.wording


def said(problems):
    """Each problem's code and the row that it points to."""
    return [(problem.code, problem.detail.partition(":")[0]) for problem in problems]


def refusal(content, **options):
    with pytest.raises(Refused) as caught:
        read(content, **options)
    (problem,) = caught.value.problems
    return problem
