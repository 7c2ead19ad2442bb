"""Who may take a seat, at the draw or later."""

import re

import pytest
from django.urls import reverse

from leagues.live.adapters.season import SeasonAdapter
from leagues.live.models import Tournament
from leagues.live.services.drawing import start_tournament
from leagues.models import Sanction
from tests.finals.stages import words
from tests.leagues.live.tables import FRIDAY_EVENING, draw, ids, play_out


@pytest.fixture
def bar(owner):
    def record(season, player):
        Sanction.objects.create(
            player_id=player,
            league=season.league,
            kind="bar",
            starts_on=season.today,
            recorded_by=owner,
        )

    return record


def test_a_barred_player_is_marked_and_is_not_ticked_for_the_next_game(
    house, owner, browse, bar, clock
):
    clock(FRIDAY_EVENING)
    play_out(draw(house, owner, 6), owner)
    ada, *others = ids(house, 6)
    bar(house, ada)
    page = browse(owner).get(reverse("start-tournament", args=[house.pk]))
    assert re.findall(r'value="(\w+)" disabled', page.text) == [ada]
    assert {each.id for each, ticked in page.context["form"].ticks if ticked} == set(others)


def test_a_barred_player_cannot_arrive_by_a_tap_or_under_a_typed_name(
    season, players, owner, browse, bar
):
    tournament, phone, dave = draw(season, owner, 3), browse(owner), players[3].pk
    bar(season, dave)
    listed = phone.get(tournament.get_absolute_url()).context["opening"]["candidates"]
    assert [each["id"] for each in listed if each["kept_out"]] == [dave]
    cause = "Dave Smith cannot be entered for Tue 5 Jan 2027."
    tap = {
        "id": "a",
        "at": "2027-01-05T23:00:00Z",
        "action": {"kind": "arrival", "players": [dave]},
    }
    address = reverse("tournament-actions", args=[tournament.pk])
    assert phone.post(address, tap, "application/json").json()["refusal"] == cause
    typed = {"newcomers": "Dave Smith", "adult": "on", "action_id": "b"}
    assert cause in words(phone.post(reverse("tournament-arrivals", args=[tournament.pk]), typed))
    assert dave not in Tournament.objects.get().play.entrants


def test_a_bar_in_mid_game_keeps_no_other_arrival_out(season, players, owner, as_owner, bar):
    tournament = draw(season, owner, 3)
    bar(season, players[0].pk)
    now = as_owner.post(f"tournaments/{tournament.pk}/arrivals/", 200, players=[players[5].pk])
    assert now["entrants"] == 4


def test_a_warning_at_the_draw_points_at_no_row(house, owner, clock):
    clock(FRIDAY_EVENING)
    drawn = start_tournament(SeasonAdapter(house), ids(house, 4), actor=owner)
    [warning] = drawn.warnings
    assert warning.code == "night_size"
    assert ":" not in warning.detail


def test_a_visitor_can_join_a_house_game_as_a_guest(house, season, owner, browse, clock):
    assert "New guests" not in words(
        browse(owner).get(reverse("start-tournament", args=[season.pk]))
    )
    clock(FRIDAY_EVENING)
    phone = browse(owner)
    sent = {"players": ids(house, 4), "adult": "on", "action_id": "a"}
    sent |= {"newcomers": "Zoë Park", "guests": "Yusuf Demir"}
    phone.post(reverse("start-tournament", args=[house.pk]), sent)
    late = {"guests": "Wanda Lux", "adult": "on", "action_id": "b"}
    phone.post(reverse("tournament-arrivals", args=[Tournament.objects.get().pk]), late)
    guests = house.league.roster.filter(guest=True).values_list("player__name", flat=True)
    assert sorted(guests) == ["Wanda Lux", "Yusuf Demir"]
    assert len(Tournament.objects.get().play.entrants) == 7
