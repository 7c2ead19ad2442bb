"""Input that is empty, too big, or no result at all."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.sheets import reading
from leagues.sheets.limits import MAX_BYTES, MAX_PLAYERS, MAX_ROWS
from pubpoker.shared.problems import Refused
from tests.leagues.sheets.readings import order, read, refusal


def table(rows):
    body = (f"{row // 100},{row % 100 + 1},Player {row % 100}\n" for row in range(rows))
    return "Game,Place,Player\n" + "".join(body)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", " \n\n", ",,\n,,\n"])
def test_nothing_is_refused_as_empty(content):
    assert refusal(content).code == "empty_file"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "a picture"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\x00\x00\x00\x18ftypheic", "a picture"),
        (b"%PDF-1.7\nAda\nBo", "a PDF"),
        (b"<!DOCTYPE html>\nAda\nBo", "a web page"),
    ],
)
def test_a_file_of_another_kind_is_named_for_what_it_is(data, kind):
    assert kind in refusal(data).detail


@pytest.mark.parametrize("content", [b"a" * (MAX_BYTES + 1), "é" * (MAX_BYTES // 2 + 1)], ids=type)
def test_too_many_bytes_are_refused_with_the_limit(content):
    assert "5 MB" in refusal(content).detail


def test_rows_are_read_up_to_the_limit_and_no_further():
    assert sum(len(game.lines) for game in read(table(MAX_ROWS)).games) == MAX_ROWS
    assert "50,000 rows" in refusal(table(MAX_ROWS + 1)).detail


def test_players_are_read_up_to_the_limit_and_no_further():
    lines = [f"{place}. Player {place}" for place in range(1, MAX_PLAYERS + 2)]
    assert len(order("\n".join(lines[:-1]))) == MAX_PLAYERS
    assert "1,000 players" in refusal("\n".join(lines)).detail


def test_a_long_conversation_is_refused_without_a_warning_for_every_line():
    assert "5,000 lines" in refusal("1. Ada\n2. Bo\n" + "what a night!\n" * 5001).detail


PIECES = st.sampled_from(
    [
        *["Place", "Player", "Date", "Week", "Points", "Total", "Ada", "Bo", "?", "5 Jan", "1/2"],
        *["1", "2", "3rd", "0", "=", ". ", " ", ",", ",", ";", "\t", '"', "&", "🥇", "\n", "\n"],
    ]
)


@given(st.lists(PIECES, max_size=40).map("".join) | st.text() | st.binary())
def test_anything_at_all_is_either_read_or_refused(content):
    with suppress(Refused):
        for game in read(content).games:
            places = [line.place for line in game.lines]
            assert places == sorted(places)
            assert places[0] > 0


def test_too_many_rows_in_all_are_refused_before_any_file_is_opened(monkeypatch):
    monkeypatch.delattr(reading, "open_sheets")
    with pytest.raises(Refused, match="50,000 rows"):
        read(dict.fromkeys(["a.csv", "b.csv"], table(30_000)))
