"""A file's seasons become the league's, with their names, and its sums are compared fairly."""

from datetime import date
from itertools import zip_longest

import pytest
from django.urls import reverse

from leagues.services.calendar import move_season
from leagues.setup.services import set_parameters, start_league
from leagues.sheets.meanings import Cells
from leagues.sheets.proposal import ReadOptions
from leagues.transfer.rules.calendar import Dates
from leagues.transfer.rules.named import named_seasons
from leagues.transfer.services.preparing import choose_dates, start_import
from leagues.transfer.services.reviewing import forecast
from leagues.transfer.services.undoing import undo_import
from pubpoker.shared.exports import Table, as_xlsx
from tests.leagues.transfer.files import REGULARS, everything, publish, review, upload, weekly
from tests.snapshots import built_once

PLACES = ReadOptions(cells=Cells.PLACES)
POINTS = [10, 6, 3]
SPRING, AUTUMN = date(2026, 3, 17), date(2026, 9, 15)


@pytest.fixture
@built_once
def started(owner, clock):
    """Started this year, and so with an empty first season. The best three games count."""
    clock("2026-12-01 20:00")
    league = start_league(actor=owner, name="The Old Guard", rules="custom")
    return set_parameters(league, {"places": POINTS, "best": 3}, actor=owner)


def grid(first, weeks=5, *, dated=True, total="Total", best=3):
    games = weekly(weeks, first)
    labels = [str(on) if dated else f"Week {n}" for n, on in enumerate(games, 1)]
    rows = [["Player", *labels, total]]
    for name in REGULARS:
        places = [order.index(name) + 1 for order in games.values()]
        rows.append([name, *places, sum(POINTS[place - 1] for place in sorted(places)[:best])])
    return rows


def paste(league, owner, rows):
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return upload(league, owner, text, options=PLACES)


def send(league, owner, sheets):
    data = as_xlsx(*(Table(name, rows[0], rows[1:]) for name, rows in sheets.items()))
    return start_import(league, [("poker.xlsx", data)], actor=owner, options=PLACES)


def seasons(league):
    return [(each.name, each.games.count()) for each in league.seasons.reverse()]


def differences(import_):
    assert review(import_).errors == []
    return [(d.name, d.what, d.theirs, d.ours) for d in forecast(review(import_)).differences]


def warned(import_):
    return [each.detail for each in review(import_).warnings if each.code == "seasons_differ"]


def test_named_sheets_replace_an_empty_first_season_until_they_are_undone(started, owner):
    before = everything()
    import_ = send(started, owner, {"Spring 2026": grid(SPRING), "Autumn 2026": grid(AUTUMN)})
    assert (differences(import_), warned(import_)) == ([], [])
    publish(import_, owner)
    assert seasons(started) == [("Spring 2026", 5), ("Autumn 2026", 5)]
    undo_import(import_, actor=owner)
    assert everything() == before


def test_a_season_across_new_year_stays_whole_and_tonight_still_has_a_season(started, owner):
    before = everything()
    import_ = publish(send(started, owner, {"2025-26": grid(date(2025, 10, 7), 20)}), owner)
    assert seasons(started) == [("2025-26", 20), ("Season from Thu 1 Oct 2026", 0)]
    undo_import(import_, actor=owner)
    assert everything() == before


def test_undated_seasons_go_where_they_are_said_to_start(started, owner):
    sheets = {"Season 1": grid(SPRING, dated=False), "Season 2": grid(SPRING, 4, dated=False)}
    nights = {"Season 1": SPRING, "Season 2": AUTUMN}
    import_ = choose_dates(send(started, owner, sheets), Dates(first_nights=nights))
    assert differences(import_) == []
    publish(import_, owner)
    assert seasons(started) == [("Season 1", 5), ("Season 2", 4)]


def test_the_next_undated_season_is_not_laid_over_the_last(started, owner):
    publish(send(started, owner, {"Season 1": grid(SPRING, dated=False)}), owner)
    rows = grid(SPRING, 4, dated=False)
    rows[1][0], rows[2][0] = rows[2][0], rows[1][0]  # The same first week would be the same season.
    import_ = send(started, owner, {"Season 2": rows})
    assert [each.code for each in review(import_).errors] == ["no_date"]
    publish(choose_dates(import_, Dates(first_nights={"": AUTUMN})), owner)
    assert seasons(started) == [("Season 1", 5), ("Season 2", 4)]


def test_two_seasons_side_by_side(started, owner):
    left, right = [["Spring 2026", *[""] * 6], *grid(SPRING)], [["Autumn 2026"], *grid(AUTUMN)]
    import_ = paste(started, owner, [[*a, "", *b] for a, b in zip_longest(left, right)])
    assert differences(import_) == []
    publish(import_, owner)
    assert seasons(started) == [("Spring 2026", 5), ("Autumn 2026", 5)]


@pytest.mark.parametrize("again", [{}, {"Spring 2026": grid(SPRING)}])
def test_the_next_seasons_sheet_ends_the_last_one(started, owner, again):
    empty = everything()
    first = publish(send(started, owner, {"Spring 2026": grid(SPRING)}), owner)
    before = everything()
    second = publish(send(started, owner, {**again, "Autumn 2026": grid(AUTUMN)}), owner)
    assert seasons(started) == [("Spring 2026", 5), ("Autumn 2026", 5)]
    undo_import(second, actor=owner)
    assert everything() == before
    undo_import(first, actor=owner)
    assert everything() == empty


def test_a_sheet_for_each_month_stays_in_the_first_season(started, owner):
    sheets = {"March 2026": grid(date(2026, 3, 3), 4), "April 2026": grid(date(2026, 4, 7), 4)}
    import_ = send(started, owner, sheets)
    assert differences(import_) == []
    publish(import_, owner)
    assert seasons(started) == [("2026 season", 8)]


def test_seasons_that_have_to_share_one_are_told_so_and_their_sums_still_agree(started, owner):
    publish(upload(started, owner, "24 Nov 2026\n" + "\n".join(REGULARS)), owner)
    import_ = send(started, owner, {"Spring 2026": grid(SPRING), "Autumn 2026": grid(AUTUMN)})
    assert differences(import_) == []
    assert "“Spring 2026” and “Autumn 2026” will share standings" in warned(import_)[0]
    move_season(started.seasons.get(), actor=owner, starts_on=date(2026, 9, 1))
    assert warned(import_) == []


def test_set_weeks_follow_the_file_too(owner, clock):
    clock("2026-10-01 20:00")
    league = start_league(actor=owner, name="The Old Guard", rules="pub")
    clock("2026-10-20 20:00")
    before = everything("Week")
    import_ = publish(send(league, owner, {"Autumn 2026": grid(AUTUMN)}), owner)
    assert seasons(league) == [("Autumn 2026", 5)]
    undo_import(import_, actor=owner)
    assert everything("Week") == before


def test_head_offices_rounds_keep_their_dates_and_names(season, office, clock):
    clock("2027-02-10 20:00")
    name = season.name
    import_ = send(season.league, office, {"Winter 2026-27": grid(date(2026, 12, 22))})
    assert "Head office's rounds" in warned(import_)[0]
    publish(import_, office)
    assert seasons(season.league)[1:] == [(name, 3)]


@pytest.mark.parametrize("heading", ["Best 2", "Total (best 2)", "Best 2 of 5", "Best two"])
def test_a_best_column_is_compared_with_as_many_of_ours(started, owner, heading):
    rows = grid(SPRING, total=heading, best=2)
    assert differences(paste(started, owner, rows)) == []
    rows[1][-1] = 21
    assert differences(paste(started, owner, rows)) == [("Ada Quill", "best 2", 21, 20)]


def test_a_total_of_every_game_may_stand_beside_the_best(started, owner):
    both = zip(grid(SPRING, best=5), grid(SPRING, total="Best 2", best=2), strict=True)
    rows = [[*whole, best[-1]] for whole, best in both]
    rows[1][-1] = 21
    assert differences(paste(started, owner, rows)) == [("Ada Quill", "best 2", 21, 20)]


def test_a_game_that_is_left_out_makes_no_total_differ(started, owner):
    import_ = paste(started, owner, grid(date(2026, 11, 17), 4))
    assert (review(import_).faulty, differences(import_)) == (1, [])


def test_each_games_points_are_compared_even_if_they_cancel_out(started, owner):
    rows = [["Date", "Place", "Player", "Points"]]
    for on, order in weekly(5, SPRING).items():
        rows += [[on, n, name, POINTS[n - 1]] for n, name in enumerate(order, 1)]
    assert differences(paste(started, owner, rows)) == []
    rows[1][-1], rows[6][-1] = 11, 2
    assert differences(paste(started, owner, rows)) == [
        ("Ada Quill", "points", 11, 10),
        ("Ada Quill", "points", 2, 3),
    ]


def test_a_season_can_be_renamed_on_its_page(started, owner, client):
    client.force_login(owner)
    page = reverse("rename-season", args=[started.seasons.get().pk])
    for title, name in [("The big one", "The big one"), ("", "2026 season")]:
        client.post(page, {"title": title})
        assert seasons(started) == [(name, 0)]


def test_the_api_names_seasons_and_renames_them(started, owner, as_owner):
    import_ = send(started, owner, {"Spring 2026": grid(SPRING), "Autumn 2026": grid(AUTUMN)})
    preview = as_owner.get(f"imports/{import_.pk}/")["preview"]
    assert [each["name"] for each in preview["seasons"]] == ["Spring 2026", "Autumn 2026"]
    renamed = as_owner.patch(f"seasons/{started.seasons.get().pk}/", title="Ours")
    assert renamed["name"] == "Ours"


@pytest.mark.parametrize(
    ("labels", "named"),
    [
        (["Sheet1", "Sheet2"], []),
        (["Xmas Cup", "S2"], ["Xmas Cup", "S2"]),
        (["Xmas Cup"], []),
        (["2011-12"], ["2011-12"]),
        (["2026-03", "2026-04"], []),
        (["export 2026-11-30"], []),
        (["results 2026 wk 40"], []),
    ],
)
def test_only_some_labels_are_seasons_names(labels, named):
    days = zip([SPRING, AUTUMN], labels, strict=False)
    assert [each.title for each in named_seasons(days)] == named
