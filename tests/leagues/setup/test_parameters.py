import pytest

from leagues.models import League
from leagues.queries.parameters import numbers_of, scheme_file
from leagues.setup.scheme_form import rules_form
from scoring.books import SCHEMES, open_book, read_scheme_file


def typed(league, **changes):
    """What a browser sends from the league's rules form."""
    shown = {field.name: field.value() for field in rules_form(league=league)}
    return {name: "" if value is None else str(value) for name, value in shown.items()} | changes


def sent(rules, **changes):
    league = League(rules=rules)
    return rules_form(typed(league, **changes), league=league)


@pytest.mark.parametrize("rules", SCHEMES)
def test_every_number_of_a_book_survives_the_form_and_the_file(rules):
    book, form = open_book(rules), sent(rules)
    assert book.stored_parameters().keys() - numbers_of(book).keys() <= {"summer"}
    assert "summer" not in form.fields
    assert form.is_valid()
    assert form.book == read_scheme_file(scheme_file(book)) == book


@pytest.mark.parametrize(
    ("text", "bonuses"),
    [
        ("25, 18, 15", (25, 18, 15)),
        ("1500,1000,750", (1500, 1000, 750)),
        (" 25 18 , 0, ", (25, 18, 0)),
        ("1,500, 1,000, 750", (1500, 1000, 750)),
        ("", ()),
    ],
)
def test_a_list_is_read_however_it_is_punctuated(text, bonuses):
    form = sent("pub", bonuses=text)
    assert form.is_valid()
    assert form.book.parameters.bonuses == bonuses


def test_money_is_in_pounds_and_a_weekday_has_its_name():
    house = sent("house", buy_in_pence="£7.50", prizes_pence="£15, 2.05")
    assert house.is_valid()
    numbers = house.book.parameters
    assert (numbers.buy_in_pence, numbers.prizes_pence) == (750, (1500, 205))
    assert typed(League(rules="house"))["prizes_pence"] == "20, 10"
    assert house.fields["buy_in_pence"].label == "Buy-in"
    match_day = sent("casa").fields["match_day"]
    assert (match_day.label, dict(match_day.choices)[match_day.initial]) == ("Match day", "Friday")


@pytest.mark.parametrize(
    ("rules", "key", "text", "complaint"),
    [
        ("pub", "bonuses", "25, ten", "“ten”"),
        ("pub", "bonuses", "25, -1", "“-1”"),
        ("pub", "weekly.weeks", "54", "53"),
        ("pub", "min_age", "", "required"),
        ("house", "buy_in_pence", "9.999", "2 decimal places"),
        ("house", "buy_in_pence", "1e999999999", "Write an amount"),
        ("house", "buy_in_pence", "100001", "at most £100,000"),
        ("house", "chip_values.red", "1.5", "whole number"),
        ("house", "max_night_players", "5", "at least 6"),
        ("house", "places", "1," * 51, "at most 50"),
        ("casa", "match_day", "7", "valid choice"),
        ("custom", "places", "2,5, 1", "space after each comma"),
        ("custom", "places", "5, 200000", "100,000"),
        ("custom", "attendance", "NaN", "number"),
        ("custom", "attendance", "1e999999999", "digits"),
        ("custom", "best", "0", "1"),
    ],
)
def test_a_bad_number_is_refused_beside_its_field(rules, key, text, complaint):
    errors = sent(rules, **{key: text}).errors
    assert list(errors) == [key]
    assert complaint in errors[key][0]
    assert not errors[key][0].startswith(key)
