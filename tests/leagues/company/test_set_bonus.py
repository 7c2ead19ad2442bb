"""Head office sets the bonus, and an organiser only says who earned it."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from leagues.company.services import change_company
from leagues.links import stand_in_path
from leagues.live.rules.actions import Undo
from leagues.live.services.playing import act
from leagues.models import Draft, Game
from leagues.services import calendar, games
from leagues.standins.services import invite_stand_in
from pubpoker.shared.problems import Refused
from scoring.books import check_book
from tests.build import MONDAY, TUESDAY, entry, override
from tests.finals.views.office.steps import follow, submit
from tests.leagues.company.example import EXAMPLE, POOL
from tests.leagues.live.tables import draw, play_out

CARD = {"formula": POOL, "set_bonus": 30, "set_bonus_for": "a card", "no_other_bonuses": True}


@pytest.fixture
def season(office, league):
    change_company(actor=office, **EXAMPLE | {"parameters": CARD})
    league.refresh_from_db()
    return calendar.start_season(league, actor=office, starts_on=MONDAY)


def nine(players, bonus=0, weight=1):
    sent = entry(players[:9])
    winner, *rest = sent.result.finishes
    finishes = (replace(winner, bonus=Decimal(bonus)), *rest)
    return replace(sent, result=replace(sent.result, finishes=finishes, weight=Decimal(weight)))


def winners_points():
    return Game.objects.get().placings.get(place=1).points


@pytest.mark.parametrize(
    ("extra", "points"), [({"bonus": 300}, 840), ({"bonus": -30}, 510), ({"weight": 2}, 1080)]
)
def test_anything_else_needs_head_offices_override(season, players, owner, office, extra, points):
    with pytest.raises(Refused) as refused:
        games.publish_game(season, nine(players, **extra), actor=owner)
    assert [each.code for each in refused.value.problems] == ["other_bonus"]
    allowed = override("other_bonus")
    games.publish_game(season, nine(players, **extra), actor=office, override=allowed)
    assert winners_points() == points


def details_page(client, season, players):
    text = "\n".join(f"{place}. {each.name}" for place, each in enumerate(players[:9], 1))
    page = client.get(reverse("enter", args=[season.pk]), {"way": "paste"})
    return follow(submit(page, text=text, played_on="2027-01-05"), "Add points for a card")


def test_an_organiser_can_only_tick_it_on_and_off(season, players, owner, browse):
    page = details_page(browse(owner), season, players)
    form = page.context["form"]
    assert {name.partition("-")[0] for name in form.fields} == {"set_bonus", "title"}
    first, second = (row.fields[0].name for row in form.sections["set_bonus"].rows[:2])
    page = follow(submit(page, **{first: "on", second: "on"}), "Add points for a card")
    assert page.context["form"][second].value()
    submit(submit(page, **{first: "on"}, weight=2))
    assert [each.points for each in Game.objects.get().placings.all()[:2]] == [570, 360]


def live_preview(client, tournament):
    return client.post(reverse("preview-tournament", args=[tournament.pk]), follow=True)


def tick_the_winner(preview):
    page = follow(preview, "Add points for a card")
    submit(page, **{page.context["form"].sections["set_bonus"].rows[0].fields[0].name: "on"})


@pytest.mark.parametrize("stands_in", [False, True])
def test_a_live_games_ticks_outlast_another_preview(season, players, owner, browse, stands_in):
    tournament, phone = play_out(draw(season, owner, 9), owner), browse(owner)
    if stands_in:
        jo, phone = invite_stand_in(season.league, actor=owner, name="Jo", night=TUESDAY), browse()
        phone.get(stand_in_path(jo))
    tick_the_winner(live_preview(phone, tournament))
    page = live_preview(phone, tournament)
    assert Draft.objects.count() == 1
    submit(page)
    tournament.refresh_from_db()
    assert (winners_points(), tournament.game) == (570, Game.objects.get())


def test_a_ticked_preview_goes_when_the_last_knockout_is_undone(season, players, owner, browse):
    tournament = play_out(draw(season, owner, 9), owner)
    tick_the_winner(live_preview(browse(owner), tournament))
    act(tournament, Undo(), actor=owner)
    assert not Draft.objects.exists()


def test_head_office_can_add_to_it(season, players, office, browse):
    page = details_page(browse(office), season, players)
    sections = page.context["form"].sections
    (tick,), (bonus, label) = (sections[name].rows[0].fields for name in ("set_bonus", "bonus"))
    preview = submit(page, **{tick.name: "on", bonus.name: 5, label.name: "high hand"})
    submit(follow(preview, "Set this limit aside"), reason="Agreed by phone")
    assert winners_points() == 575


def test_the_proofs_allow_for_it_before_anyone_has_had_it(season, players, owner, browse):
    games.publish_game(season, nine(players), actor=owner)
    page = browse().get(reverse("through", args=[season.pk]))
    assert page.context["prospects"].extremes.bonus == 30


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ({"set_bonus": 30}, "set_bonus_for"),
        ({"set_bonus_for": "a card"}, "set_bonus"),
        ({"set_bonus": "0.001", "set_bonus_for": "a card"}, "set_bonus"),
    ],
)
def test_it_needs_both_its_points_and_its_reason(given, key):
    with pytest.raises(Refused) as refused:
        check_book("custom", given)
    assert [each.attr for each in refused.value.problems] == [key]
