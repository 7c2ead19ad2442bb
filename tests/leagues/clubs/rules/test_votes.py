from datetime import date

import pytest

from leagues.clubs.rules import votes
from leagues.clubs.rules.votes import Threshold
from tests.build import london

WORDS = {"y": "yes", "n": "no", "-": ""}
QUESTION, ELECTION = ["yes", "no"], ["a", "b", "no"]


def tally(threshold, ballots):
    """A letter for each ballot, and a dash for someone who has not voted."""
    return votes.tally(threshold, [WORDS.get(each, each) for each in ballots])


@pytest.mark.parametrize(
    ("threshold", "ballots", "passes"),
    [
        (Threshold.ROLL, "yyynnn", False),
        (Threshold.ROLL, "yyy---", False),
        (Threshold.ROLL, "yyyynn", True),
        (Threshold.ROLL, "yyy--", True),
        (Threshold.ROLL, "yy---", False),
        (Threshold.ALL, "yyy", True),
        (Threshold.ALL, "yy-", False),
        (Threshold.ALL, "yyn", False),
    ],
)
def test_exactly_half_is_not_a_majority_and_silence_is_not_agreement(threshold, ballots, passes):
    assert tally(threshold, ballots).winners(QUESTION) == (["yes"] if passes else [])


@pytest.mark.parametrize(
    ("ballots", "winners"),
    [("a---", ["a"]), ("aabn", []), ("aab-", ["a"]), ("nna", []), ("--", [])],
)
def test_an_election_takes_more_than_half_of_the_votes_cast(ballots, winners):
    assert tally(Threshold.CAST, ballots).winners(ELECTION) == winners


@pytest.mark.parametrize(("ballots", "winners"), [("aabc", "a"), ("ab-", "ab"), ("--", "abc")])
def test_a_seat_that_must_be_filled_always_has_a_winner(ballots, winners):
    assert tally(Threshold.MOST, ballots).winners("abc") == list(winners)


@pytest.mark.parametrize(
    ("threshold", "ballots", "choices", "settled"),
    [
        (Threshold.ROLL, "yyy--", QUESTION, True),
        (Threshold.ROLL, "yyy---", QUESTION, False),
        (Threshold.ROLL, "nnn---", QUESTION, True),
        (Threshold.ALL, "n--", QUESTION, True),
        (Threshold.ALL, "yy-", QUESTION, False),
        (Threshold.CAST, "aa-", ELECTION, True),
        (Threshold.CAST, "aa--", ELECTION, False),
        (Threshold.MOST, "--", ["a"], True),
    ],
)
def test_a_vote_is_settled_once_the_rest_cannot_change_it(threshold, ballots, choices, settled):
    assert tally(threshold, ballots).is_settled(choices) is settled


@pytest.mark.parametrize(("matters", "last"), [(20, 13), (13, 12), (11, 10), (10, 10)])
def test_a_vote_runs_three_days_but_ends_before_its_fixture(matters, last):
    assert votes.usual_last_day(date(2027, 3, 10), date(2027, 3, matters)) == date(2027, 3, last)


def test_a_vote_cannot_close_in_the_past_or_after_its_fixture():
    today, fixture = date(2027, 3, 10), date(2027, 3, 12)
    checks = {
        n: any(votes.check_last_day(date(2027, 3, n), today, fixture)) for n in (9, 10, 12, 13)
    }
    assert checks == {9: True, 10: False, 12: False, 13: True}


def test_only_a_vote_of_two_days_or_more_has_a_reminder():
    closes = london("2027-03-12 00:00")
    assert votes.reminder_time(london("2027-03-10 00:00"), closes) == london("2027-03-11 00:00")
    assert votes.reminder_time(london("2027-03-10 00:01"), closes) is None
