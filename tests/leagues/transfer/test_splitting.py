from datetime import date, timedelta
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from leagues.rules.weeks import dated
from leagues.sheets.proposal import ProposedGame
from leagues.transfer.rules.calendar import Span, new_spans, usual_span
from scoring.books import open_book

PUB, HOUSE, CASA = map(open_book, ("pub", "house", "casa"))


def on(text):
    return date.fromisoformat(text)


def split(book, days, taken=()):
    days = [(on(each[:10]), each[11:]) for each in days]
    spans = new_spans(days, [Span(on(start), on(end)) for start, end in taken], book)
    return [(str(span.starts_on), str(span.ends_on)) for span in spans]


def test_a_pub_season_starts_with_the_first_game_that_the_last_cannot_hold():
    assert split(PUB, ["2026-01-06", "2026-03-29", "2026-04-14"]) == [
        ("2026-01-05", "2026-03-29"),
        ("2026-04-13", "2026-07-05"),
    ]


def test_pub_seasons_start_sooner_so_as_not_to_run_into_one_that_is_here():
    taken = [("2026-06-15", "2026-09-06")]
    assert split(PUB, ["2026-01-06", "2026-04-07", "2026-06-16"], taken) == [
        ("2025-12-29", "2026-03-22"),
        ("2026-03-23", "2026-06-14"),
    ]


def test_a_gap_of_under_twelve_weeks_gets_no_season():
    taken = [("2026-01-05", "2026-03-29"), ("2026-04-06", "2026-06-28")]
    assert split(PUB, ["2026-03-31"], taken) == []


def test_a_house_season_is_a_calendar_year_whatever_the_file_calls_it():
    assert split(HOUSE, ["2024-03-29 Spring", "2024-10-25 Autumn", "2026-01-30"]) == [
        ("2024-01-01", "2024-12-31"),
        ("2026-01-01", "2026-12-31"),
    ]


def test_a_winter_season_is_not_cut_at_the_new_year():
    assert split(CASA, ["2024-09-13", "2025-05-30", "2025-09-05"]) == [
        ("2024-09-01", "2025-08-31"),
        ("2025-09-01", "2026-08-31"),
    ]


def test_the_files_own_seasons_are_kept_apart():
    days = ["2025-01-10 Spring", "2025-06-06 Spring", "2025-06-20 Summer", "2025-09-05 Autumn"]
    assert split(CASA, days, [("2026-01-01", "2026-12-31")]) == [
        ("2025-01-01", "2025-06-06"),
        ("2025-06-07", "2025-08-31"),
        ("2025-09-01", "2025-12-31"),
    ]


DAYS = st.dates(date(2023, 1, 1), date(2026, 1, 1))


@given(
    st.sampled_from([PUB, HOUSE, CASA]),
    st.lists(st.tuples(DAYS, st.sampled_from("abc")), max_size=30),
    st.lists(DAYS, max_size=1),
)
def test_every_game_gets_exactly_one_season(book, days, starts):
    taken = [usual_span(start, book) for start in starts]
    made = new_spans(days, taken, book)
    spans = sorted([*made, *taken])
    assert all(one.ends_on < other.starts_on for one, other in pairwise(spans))
    assert all(any(span.holds(day) for span in spans) for day, _ in days)
    if book.weekly:
        assert {(s.starts_on.weekday(), (s.ends_on - s.starts_on).days) for s in made} <= {(0, 83)}


def test_a_sheet_for_each_month_is_one_season_of_twelve_weeks():
    tuesdays = [date(2026, 1, 6) + timedelta(weeks=week) for week in range(12)]
    made = new_spans([(day, f"{day:%B}") for day in tuesdays], [], PUB)
    assert made == [Span(date(2026, 1, 5), date(2026, 3, 29))]


def test_a_week_takes_the_date_of_its_game_here_and_never_a_day_to_come():
    def night(week):
        game, played = ProposedGame(None, (), week=week), {on("2026-01-12"): [on("2026-01-13")]}
        return str(dated(game, on("2026-01-08"), played=played, today=on("2026-01-20")).played_on)

    assert [night(week) for week in (1, 2, 3)] == ["2026-01-08", "2026-01-13", "2026-01-20"]
