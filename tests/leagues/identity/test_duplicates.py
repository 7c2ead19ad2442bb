from datetime import date

import pytest

from leagues.identity.rules import (
    ACROSS_LEAGUES,
    NEIGHBOURS,
    WITHIN_A_LEAGUE,
    Candidate,
    likely_pairs,
)
from leagues.sheets.names import name_key


def person(name, league="crown", **details):
    return Candidate(f"{name} at {league}", name_key(name), frozenset([league]), **details)


def reasons(clues, *people):
    return [pair.reason for pair in likely_pairs(people, clues)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Dave Smith", "Dave Smtih"),
        ("Dave Smith", "David Smith"),
        ("Dave Smith", "Dave S"),
        ("Dave Smith", "Dave"),
        ("Cathy", "Kathy"),
        ("Jon", "John"),
        ("Colin Price", "Big Col"),
    ],
)
def test_a_slip_a_short_form_or_a_nickname_is_suggested_in_a_league(one, other):
    assert reasons(WITHIN_A_LEAGUE, person(one), person(other)) == ["Similar names"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Dave Smith", "Dave Jones"), ("Tom B", "Tom C"), ("Al Rao", "Gita Rao"), ("?", "Ada")],
)
def test_names_that_differ_are_not(one, other):
    assert reasons(WITHIN_A_LEAGUE, person(one), person(other)) == []


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (person("Zoë Ash"), person("Ash, Zoe", "swan"), "The same name"),
        (person("Dave"), person("Dave", "swan"), None),
        (person("Jon Bell"), person("John Bell", "swan"), None),
        (
            person("Jon Bell", region="north"),
            person("John Bell", "swan", region="north"),
            "Similar names, in one region",
        ),
        (
            person("Al", phone="07700 900123"),
            person("Bo", "swan", phone="+44 7700 900123"),
            "The same phone number",
        ),
        (
            person("Al", email="A@example.com"),
            person("Al", "swan", email="a@example.com"),
            "The same e-mail address",
        ),
        (
            person("Ada Quill", born_on=date(1971, 3, 9)),
            person("Ada Quill", "swan", born_on=date(1998, 1, 2)),
            None,
        ),
    ],
)
def test_across_leagues_it_takes_more_than_a_first_name(one, other, reason):
    assert reasons(ACROSS_LEAGUES, one, other) == ([reason] if reason else [])


def test_a_common_name_gives_pairs_in_proportion_and_misses_nobody():
    smiths = [person("Dave Smith", str(league)) for league in range(300)]
    pairs = list(likely_pairs(smiths, ACROSS_LEAGUES))
    assert len(pairs) <= NEIGHBOURS * len(smiths)
    assert {each for pair in pairs for each in pair[:2]} == set(smiths)
