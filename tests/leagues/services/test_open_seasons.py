"""The dates of seasons that have no set weeks."""

from datetime import date

import pytest

from leagues.models import League
from leagues.rules.weeks import year_end
from leagues.services.calendar import delete_season, move_season, start_season
from leagues.services.corrections import withdraw_game
from tests.build import roster_of
from tests.leagues.steps import fresh, publish, refused
from tests.scoring.games import house_game, match

JULY = date(2026, 7, 1)
FRIDAY_IN_JULY = date(2026, 7, 3)


def play(season, actor, played_on):
    return publish(
        season, match([each.pk for each in roster_of(season)], played_on=played_on), actor
    )


@pytest.mark.parametrize(
    ("starts_on", "ends_on"),
    [
        (date(2026, 9, 15), date(2027, 9, 14)),
        (date(2027, 3, 1), date(2028, 2, 29)),
        (date(2028, 2, 29), date(2029, 2, 28)),
    ],
)
def test_a_season_runs_for_a_whole_year(starts_on, ends_on):
    assert year_end(starts_on, calendar_year=False) == ends_on


def test_a_house_season_ends_with_its_calendar_year(house, owner):
    dates = {"actor": owner, "starts_on": date(2027, 3, 10)}
    with refused("invalid"):
        start_season(house.league, **dates, ends_on=date(2028, 1, 1))
    with refused("invalid"):
        start_season(house.league, **dates, summer=True)
    assert start_season(house.league, **dates).ends_on == date(2027, 12, 31)
    assert not house.weeks.exists()


def test_a_season_with_no_chosen_end_gives_way_to_its_neighbours(casa, owner):
    summer = start_season(casa.league, actor=owner, starts_on=JULY, summer=True)
    earlier = start_season(casa.league, actor=owner, starts_on=date(2025, 9, 1))
    assert (earlier.ends_on, fresh(casa).ends_on) == (date(2025, 12, 31), date(2026, 6, 30))
    assert (casa.summer, summer.summer, summer.time_zone) == (False, True, "Europe/Amsterdam")


def test_a_season_never_gives_up_a_day_with_a_game_or_an_end_that_was_chosen(casa, owner):
    play(casa, owner, FRIDAY_IN_JULY)
    with refused("seasons_overlap"):
        start_season(casa.league, actor=owner, starts_on=FRIDAY_IN_JULY)
    move_season(casa, actor=owner, ends_on=date(2026, 8, 31))
    with refused("seasons_overlap"):
        start_season(casa.league, actor=owner, starts_on=date(2026, 8, 31))
    assert start_season(casa.league, actor=owner, starts_on=date(2026, 9, 1))


def test_new_dates_must_hold_every_game(casa, owner):
    play(casa, owner, FRIDAY_IN_JULY)
    for code, dates in (
        ("has_games", {"ends_on": date(2026, 7, 2)}),
        ("has_games", {"starts_on": date(2026, 7, 4)}),
        ("invalid", {"ends_on": date(2025, 12, 31)}),
        ("invalid", {"ends_on": date.max}),
        ("invalid", {"starts_on": date.max}),
    ):
        with refused(code):
            move_season(casa, actor=owner, **dates)
    move_season(casa, actor=owner, starts_on=FRIDAY_IN_JULY, ends_on=FRIDAY_IN_JULY)
    with refused("outside_season"):
        play(casa, owner, date(2026, 7, 10))


def test_a_season_is_a_summer_one_only_if_it_was_started_as_one(casa, owner):
    League.objects.filter(pk=casa.league_id).update(parameters={"summer": True})
    assert not start_season(casa.league, actor=owner, starts_on=JULY).summer


def test_a_season_whose_only_night_was_withdrawn_can_be_deleted(house, owner):
    game = publish(house, house_game([each.pk for each in roster_of(house)[:6]], [15000]), owner)
    withdraw_game(game, actor=owner, version=1, reason="A trial")
    delete_season(house, actor=owner)
    assert not house.league.seasons.exists()
