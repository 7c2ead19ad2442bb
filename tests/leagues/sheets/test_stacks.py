"""Games that end on chips, in tables and in messages."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.sheets.chips import parse_chips, split_hands
from pubpoker.shared.problems import Refused
from scoring.scheme import Feature
from tests.leagues.sheets.readings import order, read, refusal, said

NIGHTS = frozenset({Feature.NIGHTS})
KINGS, WHEEL = "Kc Kd Kh 7s 7d", "Ad 2c 3c 4h 5s"
STACKS = [("Ada", 12000), ("Jan", 2500), ("Nick", None), ("Di", None)]


def games(content):
    proposal = read(content, features=NIGHTS)
    assert proposal.errors == ()
    return proposal.games


def stacks(game):
    return [(line.name, line.chips) for line in game.lines]


def test_a_stack_is_read_however_it_is_written():
    ways = ["4500", "4,500", "4.500", "4 500", "4'500", "4.5k", "4,5 K", "4500.0", "4.500,00"]
    assert {parse_chips(text) for text in [*ways, "4.5E+03", "4500 chips"]} == {4500}
    assert {parse_chips(text) for text in ("", "0", "out", "Bust", "-")} == {0}
    assert {parse_chips(text) for text in ("4.5", "4,5000", "lots", "£45", "45/50")} == {None}


@pytest.mark.parametrize("between", ["; ", ", ", " / ", " and ", " "])
def test_several_hands_in_a_cell_are_told_apart(between):
    assert split_hands(KINGS + between + WHEEL) == [KINGS, WHEEL]


def test_a_hand_is_left_as_written_and_never_regrouped():
    assert split_hands("Kc, Kd, Kh, 7s, 7d") == ["Kc, Kd, Kh, 7s, 7d"]
    assert split_hands("Kc Kd Kh 7s, 7d Ad 2c 3c 4h 5s") == ["Kc Kd Kh 7s", "7d Ad 2c 3c 4h 5s"]
    assert split_hands("a full house") == ["a full house"]


@pytest.mark.parametrize(
    "content",
    [
        'Player,Chips\nAda,"12,000"\nJan,2.5k\nNick,out\nDi,\nDead chips,50\nTotal,14550',
        "Place;Name;Chips;FinalChips;Dead\n1;Ada;900;12.000;50\n2;Jan;900;2500;50\n;Nick;900;0;50\n"
        ";Di;900;;50",
        "Player,Chip Count,Dead chips\nAda,12000,\nJan,2500,\nNick,,25\nDi,,25",
        "Ada,12000\nJan,2500\nNick,out\nDi,\nDead,50",
        "Results!\nAda 12,000\nJan 2500\nNick out\nDi\nDead chips: 50\nPot: £40\nThanks all",
        "1. Ada - 12k 🏆\n2. Jan (2,500)\nOut: Nick and Di\nDead 50",
        "Ada 12,000\nJan 2,500\nNick out\nDi out\nDead chips 50\nJanuary 2027",
    ],
)
def test_a_game_is_its_starters_their_stacks_and_its_dead_chips(content):
    (game,) = games(content)
    assert (stacks(game), game.dead_chips, game.played_on) == (STACKS, 50, None)


@pytest.mark.parametrize(
    "content",
    [
        f"Player,Chips,Best hand,Hand 2,Won draw\nAda,900,-,,no\nBo,,{KINGS},{WHEEL},yes",
        f"Ada 900\nBo out ({KINGS}; {WHEEL}) won the draw",
        f"Bo out\nAda 900\nBest hand: Bo {KINGS}\nHand: {WHEEL} (Bo)\nBo won the draw",
    ],
)
def test_hands_and_the_draw_go_to_their_player(content):
    (game,) = games(content)
    held = {line.name: (line.hands, line.won_draw) for line in game.lines}
    assert held == {"Ada": ((), False), "Bo": ((KINGS, WHEEL), True)}


@pytest.mark.parametrize(
    ("written", "numbers"),
    [
        ("1 2 1 2", [1, 2, 1, 2]),
        ("4 5 1 2", [4, 5, 1, 2]),
        ("6 7 8 9", [1, 2, 1, 2]),
        ("G1 G2 first second", [1, 2, 1, 2]),
    ],
)
def test_games_are_numbered_within_their_night(written, numbers):
    days = ["2027-01-29"] * 2 + ["2027-02-26"] * 2
    rows = [f"{d},9,{n},Ada,900\n,,,Bo,\n" for d, n in zip(days, written.split(), strict=True)]
    content = "Date,Round,Game,Player,Chips\n" + "".join(rows)
    assert [game.number for game in games(content)] == numbers


def test_one_game_may_be_numbered_in_several_ways():
    (game,) = games("Game,Player,Chips\n2,Ada,12000\n2.0,Jan,2500\nGame 2,Nick,\n2nd,Di,")
    assert (game.number, stacks(game)) == (2, STACKS)


def test_a_message_can_hold_a_whole_night():
    night = games("Fri 29 Jan 2027\nGame 1: Ada 900\nBo out\nDead 50\nSecond game\nBo 800\nAda 100")
    assert [(str(game.played_on), game.number, game.dead_chips) for game in night] == [
        ("2027-01-29", 1, 50),
        ("2027-01-29", 2, 0),
    ]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("Player,Chips\nAda,2500\nBo,2500\nDead chips,0", "starting_stacks"),
        ("Player,Chips,Stack\nAda,100,200\nBo,300,400", "which_chips"),
        ("Player,Starting chips,Points\nAda,2500,3\nBo,2000,2", "no_chips"),
        ("Player,Game 1,Game 2\nAda,900,\nBo,,300", "unsupported_shape"),
    ],
)
def test_a_table_with_no_clear_column_of_final_chips_is_refused(content, code):
    assert refusal(content, features=NIGHTS).code == code


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("Player,Chips\nAda,900\nBo,lots", ("bad_chips", "Row 3")),
        ("Player,Chips\nAda,12,000\nBo,900", ("extra_cell", "Row 2")),
        ("Player,Chips\nAda,900\n,400", ("no_name", "Row 3")),
        ("Player,Chips,Draw\nAda,900,7\nBo,,", ("bad_draw", "Row 2")),
        ("Player,Chips,Dead\nAda,900,50\nBo,,\nDead chips,75,", ("dead_chips_differ", "Row 4")),
        ("Game,Player,Chips\n1,Ada,900\n1,Bo,\n2,Dead chips,50", ("stray_dead_chips", "Row 4")),
        ("Game,Player,Chips\n,Ada,900\n1,Bo,\n1,Cy,50", ("no_game_number", "Row 2")),
        ("Game,Player,Chips\n1,Ada,900\n#REF!,Bo,\n1,Cy,50", ("no_game_number", "Row 3")),
        ("Ada 900\nBo 4000 or so", ("bad_chips", "Line 2")),
        ("Ada 900, Bo 400\nCy out", ("bad_chips", "Line 1")),
        ("Ada 900\nBo & Cy out", ("bad_chips", "Line 2")),
        ("Ada 900\n400 Bo", ("bad_chips", "Line 2")),
        ("Ada 900\nBo 50 Cy 50", ("bad_chips", "Line 2")),
        (f"Ada 900\nBo out\nBest hand: {KINGS}", ("stray_hand", "Line 3")),
    ],
)
def test_what_cannot_be_read_is_an_error_at_its_row(content, error):
    assert said(read(content, features=NIGHTS).errors) == [error]


def test_a_line_that_may_not_be_a_player_is_a_warning():
    warnings = read("Kitchen Table\nAda 900\nBo\nwhat a finish", features=NIGHTS).warnings
    assert said(warnings) == [("maybe_title", "Line 1"), ("maybe_title", "Line 4")]


def test_a_very_long_message_is_refused_with_the_limit():
    assert "2,000 lines" in refusal("Ada 900\n" * 2001, features=NIGHTS).detail


def test_a_book_without_nights_ignores_chips_and_hands():
    content = f"Place,Player,Chips,Best hand\n2,Bo,lots,\n1,Ada,900,{KINGS}"
    assert order(content) == [(1, "Ada"), (2, "Bo")]
    assert read(content).games[0].lines[0].hands == ()


PIECES = st.sampled_from(
    [
        *[
            "Player",
            "Chips",
            "Game",
            "Date",
            "Hand",
            "Dead chips",
            "Ada",
            "Bo",
            "?",
            "5 Jan",
            "out",
        ],
        *["1", "900", "4.5k", KINGS, "won the draw", "(out to ", ")", "ko by ", "1. ", "-", "."],
        *[" ", " ", ": ", ",", ",", ", ", "\t", "\n", "\n", "\n"],
    ]
)


@given(
    st.sampled_from(["", "Player,Chips\n", "Place,Player,Killer\n"]),
    st.lists(PIECES, max_size=30).map("".join),
    st.sampled_from([Feature.NIGHTS, Feature.KNOCKOUTS]),
)
def test_anything_at_all_is_either_read_or_refused(header, body, feature):
    with suppress(Refused):
        for game in read(header + body, features=frozenset({feature})).games:
            assert {line.knocked_out_by for line in game.lines} <= {None, *range(len(game.lines))}
            assert feature != Feature.NIGHTS or "Dead chips" not in [x.name for x in game.lines]
