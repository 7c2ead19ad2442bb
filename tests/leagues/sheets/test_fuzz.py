"""A spoilt file is read or refused, and never crashes a reader. FUZZ_FILES makes a longer run."""

import os
from contextlib import suppress
from random import Random

import pytest

from leagues.office.pub_sheets import read_pub_list
from pubpoker.shared.exports import Table, as_xlsx
from pubpoker.shared.problems import Refused
from scoring.scheme import Feature
from tests.leagues.office.test_pub_lists import AS_TYPED
from tests.leagues.sheets.readings import read
from tests.leagues.sheets.test_any_season import SHAPES, Writer

FILES = int(os.environ.get("FUZZ_FILES", "400"))
SCRAPS = [
    *',;\t|\n"=?-.:/()²١🥇\x00',
    *("1st", "T3", "0", "-1", "1e999", "nan", "9" * 40, "1.5", "DNP", "Total", "Points", "Chips"),
    *("Week 0", "Game 99999", "31/02/2026", "0001-01-01", "29 Feb", "Killer", "out to", " & "),
    "As Ks Qs Js Ts",
]
FEATURES = [frozenset(), frozenset({Feature.KNOCKOUTS}), frozenset(Feature)]


def spoilt(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 8)):
        at, span = random.randrange(len(data) + 1), random.choice([0, 1, 3, 20])
        moved = data[random.randrange(len(data) + 1) :][:40]
        data[at : at + span] = random.choice([b"", moved, *[random.choice(SCRAPS).encode()] * 3])
    return bytes(data)


def attempt(reader, data, **options):
    """True if it was read."""
    with suppress(Refused):
        try:
            return bool(reader(data, **options))
        except Exception as error:
            error.add_note(repr(data))
            raise
    return False


def test_spoilt_text_is_read_or_refused():
    outcomes = set()
    for seed in range(FILES):
        writer = Writer(seed)
        data = spoilt(writer.saved(getattr(writer, SHAPES[seed % len(SHAPES)])()), writer.random)
        outcomes.add(attempt(read, data, features=writer.random.choice(FEATURES)))
        pubs = spoilt(AS_TYPED.encode(), writer.random)
        attempt(lambda data: read_pub_list("pubs", data, {}), pubs)
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", range(max(FILES // 200, 1)))
def test_a_spoilt_workbook_is_refused_and_the_next_is_still_read(seed):
    heading, *rows = Writer(seed).row_per_placing()
    workbook = as_xlsx(Table("Results", heading, rows))
    attempt(read, spoilt(workbook, Random(seed)))
    assert attempt(read, workbook)
