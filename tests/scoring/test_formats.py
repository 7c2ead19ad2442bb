from dataclasses import replace

import pytest

from scoring.books import SCHEMES, open_book
from scoring.formats import PUB_STRUCTURE, Level, check_structure, finishing_level


def test_each_book_has_its_own_stack_table_and_levels():
    structures = {key: open_book(key).format.structure for key in SCHEMES}
    assert {
        key: (each.starting_chips, each.table_size, each.blinds[0], each.blinds[-1])
        for key, each in structures.items()
    } == {
        "pub": (2000, 8, (25, 50), (5000, 10000)),
        "custom": (2000, 8, (25, 50), (5000, 10000)),
        "casa": (2000, 10, (25, 50), (5000, 10000)),
        "house": (2500, 10, (50, 100), (1600, 3200)),
    }
    assert [level.minutes for level in structures["house"].levels] == [7, 7, 7, 7, 15, 15]
    assert [level.minutes for level in structures["pub"].levels] == [15] * 14
    assert not any(list(check_structure(each)) for each in structures.values())


def test_the_finishing_level_is_estimated_only_where_the_pub_book_gives_one():
    fields = (2, 10, 11, 20, 30, 40, 41)
    assert [finishing_level(PUB_STRUCTURE, each) for each in fields] == [9, 9, 10, 10, 11, 12, None]
    with_break = replace(PUB_STRUCTURE, levels=(Level(10), *PUB_STRUCTURE.levels))
    assert (finishing_level(with_break, 10), with_break.numbers[:3]) == (9, [None, 1, 2])
    assert finishing_level(replace(PUB_STRUCTURE, starting_chips=5000), 10) is None


@pytest.mark.parametrize(
    ("levels", "cause"),
    [
        ((), "no blinds"),
        ((Level(10),), "no blinds"),
        ((Level(10, 25, 50), Level(10)), "Row 2: the clock holds its last level"),
        ((Level(0, 25, 50),), "from 1 to 240 minutes"),
        ((Level(10, 0, 50),), "give both blinds"),
        ((Level(10, 50, 25),), "small blind is larger"),
        ((Level(10, 25, 50),) * 61, "at most 60"),
    ],
)
def test_bad_levels_are_refused_with_their_cause(levels, cause):
    (problem,) = check_structure(replace(PUB_STRUCTURE, levels=levels))
    assert cause in problem.detail
