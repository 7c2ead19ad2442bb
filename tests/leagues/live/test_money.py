"""Rebuys, payments and deals, through the API and the pages."""

import pytest
from django.urls import reverse

from leagues.live.models import Tournament
from leagues.live.rules.actions import Buy, Item
from leagues.live.services.playing import act
from leagues.setup.services import set_parameters
from tests.api import faults
from tests.leagues.live.rules.games import DOLLARS
from tests.leagues.live.tables import dollar_season, draw, ids
from tests.pages import codes_of, text_of


@pytest.fixture
def dollars(owner):
    return dollar_season(owner)


@pytest.fixture
def game(dollars, owner):
    return draw(dollars, owner, 3)


def test_a_night_through_the_api_publishes_its_purchases_knockouts_and_deal(
    game, dollars, as_owner
):
    ada, bram, cleo = ids(dollars, 3)

    def send(route, expect=200, **body):
        return as_owner.post(f"tournaments/{game.pk}/{route}/", expect, **body)

    send("knockouts", player=cleo, by=bram)
    for _ in range(2):
        send("rebuys", player=cleo, action_id="once")
    send("addons", player=ada)
    send("knockouts", player=cleo, by=bram)
    now = send("payments", player=cleo, paid_pence=2500)
    assert (now["entrants"], now["average_stack"]) == (3, 5000)
    assert now["purchases"][0] == {"action_id": "once", "item": "rebuy", "player": cleo, "by": bram}
    assert [each["owes_pence"] for each in now["money"]["accounts"]] == [3500, 2500, 2000]
    assert now["money"]["prizes_pence"] == [5135, 2765]

    stacks = [{"player": ada, "chips": 7500}, {"player": bram, "chips": 2500}]
    splits = send("splits", stacks=stacks)
    assert [each["prize_pence"] for each in splits["even"]] == [3950, 3950]
    short = send("deal", 400, stacks=stacks, prizes=[splits["icm"][0], splits["even"][1]])
    assert faults(short) == [("deal_does_not_add_up", "prizes")]
    assert send("deal", stacks=stacks, prizes=splits["chips"])["ready"]
    placings = send("publish", 201)["placings"]
    columns = ("points", "rebuys", "addons", "spent_pence", "won_pence")
    assert [[each[name] for name in columns] for each in placings] == [
        [30, 0, 1, 3500, 4543 + 1000],
        [24, 0, 0, 2500, 3357 + 1000],
        [9, 1, 0, 4500, 0],
    ]


def test_visitors_get_neither_the_money_nor_the_link_that_shows_it(game, dollars, browse):
    def seen():
        one = browse().get(f"/api/v1/tournaments/{game.pk}/").json()
        listed = browse().get(f"/api/v1/seasons/{dollars.pk}/tournaments/").json()["results"]
        return [bool(each) for each in (one["money"], one["url"], listed[0]["url"])]

    assert seen() == [False] * 3
    dollars.league.money_visibility = "public"
    dollars.league.save()
    assert seen() == [True] * 3


def test_the_tv_has_the_pool_but_not_who_has_paid(game, browse):
    screen = browse().get(reverse("tv-state", args=[game.code])).json()["screen"]
    assert (screen["money"]["pool"], "payments" in screen) == (5400, False)


def test_a_game_in_play_follows_a_change_of_prices(game, dollars, owner):
    act(game, Buy(Item.REBUY, ids(dollars)[0]), actor=owner)
    dearer = {"money": DOLLARS["money"] | {"rebuy_pence": 2000}}
    set_parameters(dollars.league, dearer, actor=owner)
    assert Tournament.objects.get().play.pool == 7400


def test_a_deal_that_does_not_add_up_keeps_what_was_typed(game, dollars, owner, browse):
    typed = {f"chips-{each}": "2,000" for each in ids(dollars, 3)}
    typed |= {f"prize-{each}": "$17.50" for each in ids(dollars, 3)}
    page = browse(owner).post(reverse("tournament-deal", args=[game.pk]), typed)
    assert codes_of(page) == {"deal_does_not_add_up"}
    assert all(amount in text_of(page) for amount in ("$52.50", "$1.50 less", "$54"))
    assert page.content.count(b'value="$17.50"') == page.content.count(b'value="2,000"') == 3
    assert not game.steps.exists()


def test_only_a_league_that_sells_them_is_asked_for_their_chips(dollars, season, owner, browse):
    def asks(league):
        return b"rebuy_chips" in browse(owner).get(reverse("league-blinds", args=[league])).content

    assert (asks(dollars.league_id), asks(season.league_id)) == (True, False)
