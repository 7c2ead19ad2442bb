"""A game written as text reads back as the same game."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from leagues.sheets.proposal import Line, ProposedGame
from leagues.sheets.writing import as_text
from scoring.scheme import Feature
from tests.leagues.sheets.readings import read

AWKWARD = (
    *("Ada", "Zoë O'Neil", "Agent 47", "Bo & Cy", "Quill, Ada", "Tom (B)", "Nick", "Jan", "5 Jan"),
    *("Dan Out To Lunch", "Al (by Royal Command)", "Out", "Hand", "Game 2", "Total", "Winner"),
    *("Ed: 900", "*Star*", "Unknown", "2 Pac", "Ah Kd", "Mo - 10 pts", "Smile :)", "Chips"),
)
NAMES = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=6, unique=True)
HANDS = st.lists(st.sampled_from(["As Ks Qs Js Ts", "10♥ 10♦ 4♣ 4♦ 2♠", "Ac Ac", "a flush"]))


def read_back(game, feature):
    features = frozenset({feature})
    proposal = read(as_text(game, features), features=features, known_names=AWKWARD)
    assert (proposal.errors, proposal.warnings) == ((), ())
    (found,) = proposal.games
    return replace(found, lines=tuple(replace(line, where="") for line in found.lines))


@given(NAMES, st.data())
def test_places_and_knockouts_read_back(names, data):
    collectors = st.none() | st.integers(0, len(names) - 1)
    lines = [Line(name, n, knocked_out_by=data.draw(collectors)) for n, name in enumerate(names, 1)]
    unnamed = Line(None, len(names), knocked_out_by=0)
    game = ProposedGame(None, (*lines, unnamed))
    assert read_back(game, Feature.KNOCKOUTS) == game


@given(NAMES, st.data(), st.none() | st.integers(1, 50), st.integers(0, 5000))
def test_stacks_hands_the_draw_and_dead_chips_read_back(names, data, number, dead_chips):
    lines = tuple(
        Line(
            name,
            place,
            chips=data.draw(st.none() | st.integers(1, 10**9)),
            hands=tuple(data.draw(HANDS)),
            won_draw=data.draw(st.booleans()),
        )
        for place, name in enumerate(names, 1)
    )
    game = ProposedGame(None, lines, number, dead_chips)
    assert read_back(game, Feature.NIGHTS) == game


def test_a_book_gets_only_what_it_scores():
    game = ProposedGame(None, (Line("Ada", 1, chips=900), Line("Bo", 2, knocked_out_by=0)), 2)
    assert as_text(game, {Feature.WEEKS}) == "1. Ada\n2. Bo"
    assert as_text(game, {Feature.KNOCKOUTS}) == "1. Ada\n2. Bo (out to Ada)"
    assert as_text(game, {Feature.NIGHTS}) == "Game 2\nAda: 900\nBo: out"
