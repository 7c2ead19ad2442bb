from datetime import date

import pytest

from leagues.clubs.rules import fixtures
from scoring.casa import CasaParameters
from scoring.house.parameters import HouseParameters
from scoring.results import Away, MoveReason
from scoring.scheme import Parameters

HOUSE, CASA = HouseParameters(), CasaParameters()
FRIDAY = date(2027, 3, 19)


def test_the_house_plays_on_each_months_last_friday():
    days = fixtures.usual_dates(HOUSE, date(2027, 1, 1), date(2027, 12, 31))
    assert [each.day for each in days] == [29, 26, 26, 30, 28, 25, 30, 27, 24, 29, 26, 31]


@pytest.mark.parametrize(
    ("first", "last", "months"), [(29, 26, [1, 2]), (30, 26, [2]), (29, 25, [1]), (30, 25, [])]
)
def test_a_season_holds_only_the_nights_within_its_dates(first, last, months):
    days = fixtures.usual_dates(HOUSE, date(2027, 1, first), date(2027, 2, last))
    assert [each.month for each in days] == months


def test_casa_plays_every_friday_and_other_books_on_no_set_day():
    year = (date(2027, 1, 1), date(2027, 12, 31))
    days = fixtures.usual_dates(CASA, *year)
    assert (len(days), days[0], days[-1]) == (53, *year)
    assert fixtures.usual_dates(CASA, date(2027, 1, 2), date(2027, 1, 7)) == []
    assert fixtures.usual_dates(CasaParameters(match_day=1), *year)[0] == date(2027, 1, 5)
    assert fixtures.usual_dates(Parameters(), *year) == []


@pytest.mark.parametrize(
    ("coming", "seats", "short", "over"),
    [(5, None, 1, 0), (6, None, 0, 0), (10, None, 0, 0), (11, None, 0, 1), (11, 11, 0, 0)],
)
def test_a_night_needs_six_and_seats_ten(coming, seats, short, over):
    turnout = fixtures.turnout(HOUSE, coming, seats)
    assert (turnout.short, turnout.over) == (short, over)


def test_a_match_needs_five_except_in_summer():
    assert [fixtures.turnout(CASA, coming).short for coming in (4, 5)] == [1, 0]
    assert fixtures.turnout(CasaParameters(summer=True), 4).short == 0


def test_holidays_differ_by_country_and_by_its_parts():
    kings_day, saint_andrew = date(2027, 4, 27), date(2027, 11, 30)
    assert fixtures.public_holidays("NL").get(kings_day) == "King's Day"
    assert saint_andrew in fixtures.public_holidays("GB-SCT")
    assert saint_andrew not in fixtures.public_holidays("GB-ENG")
    codes = ["", "NL", "GB-SCT", "XX", "GB-XX", "-"]
    assert [each for each in codes if any(fixtures.check_country(each))] == codes[3:]


@pytest.mark.parametrize(("asked", "in_time"), [(12, True), (13, False)])
def test_a_night_moves_on_seven_days_notice(asked, in_time):
    assert fixtures.gives_notice(HOUSE, date(2027, 3, asked), FRIDAY) is in_time


@pytest.mark.parametrize(
    ("to", "reason", "announced", "cause"),
    [
        (18, "event", 15, ""),
        (18, "event", 16, "after that week's Monday"),
        (15, "holiday", 15, ""),
        (21, "poll", 15, ""),
        (22, "poll", 1, "out of its week"),
        (14, "poll", 1, "out of its week"),
        (18, "other", 1, "something other than"),
    ],
)
def test_whether_a_moved_match_would_count(to, reason, announced, cause):
    to = date(2027, 3, to)
    move = fixtures.move_of(FRIDAY, to, MoveReason(reason), date(2027, 3, announced))
    why = fixtures.why_unranked(CASA, to, move, None)
    assert cause in why
    assert bool(why) is bool(cause)


@pytest.mark.parametrize(("announced", "counts"), [(5, True), (6, False)])
def test_a_match_out_of_town_needs_fourteen_days(announced, counts):
    why = fixtures.why_unranked(CASA, FRIDAY, None, Away(date(2027, 3, announced)))
    assert (not why) is counts
