import pytest

from tests.leagues.sheets.readings import doubt, read, said, season


def games_on(*dates):
    return "Date;Place;Player\n" + "".join(f"{day};1;Ada\n{day};2;Bo\n" for day in dates)


def days(text, **options):
    return [played_on for played_on, _ in season(text, **options)]


@pytest.mark.parametrize(
    "spelling",
    [
        *["2027-01-05", "2027/1/5", "20270105", "2027-01-05T20:00:00Z", "2027-01-05 00:00:00"],
        *["05/01/2027", "5/1/27", "5.1.2027", "05-01-27", "5/1", "05/01/2027 7:30 PM"],
        *["5 Jan 2027", "05-Jan-27", "5Jan2027", "5 JANUARY '27", "Tuesday, 5th of January"],
        *["Jan 5, 2027", "January 5th", "Tues 5 Jan", "5 Jan 20:00", "46392", "46392.83"],
    ],
)
def test_a_date_is_read_however_it_is_spelt(spelling):
    assert days(games_on(spelling)) == ["2027-01-05"]


@pytest.mark.parametrize(
    ("spelling", "meant"),
    [
        ("1 Mar", "2027-03-01"),
        ("2 Mar", "2026-03-02"),
        ("29 Feb", "2024-02-29"),
        ("Tue 13 Jan", "2026-01-13"),
    ],
)
def test_a_date_with_no_year_is_the_latest_such_day(spelling, meant):
    assert days(games_on(spelling)) == [meant]


def test_a_weekday_that_disagrees_is_pointed_out():
    assert said(read(games_on("Fri 5 Jan 2027")).warnings) == [("wrong_weekday", "Row 2")]


def test_a_date_that_reads_either_way_is_day_first_with_a_warning():
    assert days(games_on("01/02/2027")) == ["2027-02-01"]
    assert [warning.attr for warning in read(games_on("01/02/2027")).warnings] == ["month_first"]


@pytest.mark.parametrize(
    ("dates", "zone", "meant"),
    [
        (["01/02/2026", "02/06/2026", "04/03/2026"], "UTC", "2026-01-02"),
        (["01/05/2026", "01/12/2026"], "UTC", "2026-01-05"),
        (["01/02/2026"], "America/Chicago", "2026-01-02"),
    ],
)
def test_dates_that_are_likely_to_have_the_month_first_are_a_question(dates, zone, meant):
    text = games_on(*dates)
    assert dates[0] in doubt(text, time_zone=zone)
    assert days(text, time_zone=zone, month_first=True)[0] == meant
    assert meant not in days(text, time_zone=zone, as_guessed=True)


def test_weekly_dates_with_the_day_first_are_no_question():
    assert days(games_on("05/01/2026", "12/01/2026")) == ["2026-01-05", "2026-01-12"]


def test_another_date_can_show_that_the_month_comes_first():
    text = games_on("01/02/2027", "01/19/2027")
    assert days(text) == ["2027-01-02", "2027-01-19"]
    assert read(text).warnings == ()


def test_the_month_comes_first_when_asked():
    assert days(games_on("01/02/2027", "2027-01-09"), month_first=True) == [
        "2027-01-02",
        "2027-01-09",
    ]


def test_dates_written_both_ways_are_an_error():
    assert said(read(games_on("19/01/2027", "01/26/2027")).errors) == [("bad_date", "Row 4")]


@pytest.mark.parametrize(
    ("title", "meant"),
    [
        ("The Anchor, 19/01/2027", "2027-01-19"),
        ("Week 3 - 19 Jan - 12 players", "2027-01-19"),
        ("19 Jan 12 players", "2027-01-19"),
        ("Date:,2027-01-19", "2027-01-19"),
        ("Results 19/1", "2027-01-19"),
        ("Week 3/12", "None"),
        ("4 Jan to 28 Mar", "None"),
        ("Printed 20/01/2027", "None"),
    ],
)
def test_a_title_dates_the_game_only_if_it_gives_its_day(title, meant):
    field = "".join(f"\n{place},?" for place in range(3, 13))
    assert days(f"{title}\nPlace,Player\n1,Ada\n2,Bo{field}") == [meant]
