from decimal import Decimal

import pytest

from pubpoker.shared.problems import Refused
from scoring.books import SCHEMES, open_book, read_scheme_file


def test_a_scheme_file_keeps_its_fractions_exactly():
    book = read_scheme_file('places = [25, 18.1]\nattendance = 0.1\nbest = 8\nties = "full"')
    assert book.parameters.places == (25, Decimal("18.1"))
    assert (book.parameters.attendance, book.parameters.best) == (Decimal("0.1"), 8)
    assert open_book("custom", book.stored_parameters()) == book


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("places = [3]\nper_knockuot = 1", "unknown_key", "per_knockuot"),
        ('rules = "house"\n[chip_values]\nblue = 5', "unknown_key", "blue"),
        ("attendance = 1", "required", "places"),
        ("places = [3", "invalid", "TOML"),
        ('places = ["first"]', "invalid", "places"),
        ("places = [nan]", "invalid", "places"),
        ("places = [100001]", "invalid", "places"),
        ("places = [1e9999999]", "invalid", "places"),
        ('places = ["1e99999999999999999999"]', "invalid", "places"),
        ("places = [1e99999999999999999999]", "invalid", "number"),
        ("places = [3]\nbest = 0", "invalid", "best"),
        ('places = [3]\nties = "both"', "invalid", "ties"),
        ("rules = [1]", "invalid", "rule book"),
        ('rules = "casa"\nbounty_base_matches = 0', "invalid", "bounty_base_matches"),
        ('rules = "casa"\nflattening_field = 56', "invalid", "flattening_field"),
        ('rules = "house"\nmin_night_players = 11', "invalid", "max_night_players"),
    ],
)
def test_what_is_wrong_with_a_scheme_file_is_named(text, code, named):
    with pytest.raises(Refused, match=named) as caught:
        read_scheme_file(text)
    assert caught.value.codes == [code]


def test_the_flattest_curve_allowed_pays_every_place_alike():
    book = read_scheme_file('rules = "casa"\nflattening_field = 55')
    [game] = book.score_season([book.example(60)]).games
    assert {score.parts[0].points for score in game.scores} == {70}


@pytest.mark.parametrize("key", SCHEMES)
def test_a_books_stored_numbers_open_the_same_book(key):
    assert open_book(key, open_book(key).stored_parameters()) == open_book(key)
