import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.people import Person, told_apart
from leagues.sheets.names import name_key


def labels(*people):
    listed = (Person(str(n), name, note=note) for n, (name, note) in enumerate(people))
    return [person.label for person in told_apart(listed)]


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        ([("Ada", "tall"), ("Bo", "")], ["Ada", "Bo"]),
        ([("Tom B", ""), ("Bo", ""), ("tom b.", "")], ["Tom B (1)", "Bo", "tom b. (2)"]),
        ([("Tom", "plumber"), ("Tom", "")], ["Tom (plumber)", "Tom (2)"]),
        ([("Tom", "Crown"), ("Tom", "Crown")], ["Tom (Crown 1)", "Tom (Crown 2)"]),
        ([("Tom", ""), ("Tom", "1")], ["Tom (2)", "Tom (1)"]),
        ([("Tom", ""), ("Tom", ""), ("Tom (2)", "")], ["Tom (1)", "Tom (3)", "Tom (2)"]),
    ],
)
def test_only_namesakes_get_a_note(people, shown):
    assert labels(*people) == shown


NAMES = st.sampled_from(["Tom", "tom", "Tom (1)", "Tom (2)", "Tom (a)", "Tom (1) (1)"])


@given(st.lists(st.tuples(NAMES, st.sampled_from(["", "1", "2", "a", "A", "a 1", "."]))))
def test_no_two_labels_read_as_one_name(people):
    assert len({name_key(label) for label in labels(*people)}) == len(people)
