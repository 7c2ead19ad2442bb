"""A league with a formula and money, from what is sent to what is stored, shown and exported."""

import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.models import Game, Placing, Standing
from leagues.privacy.services.erasure import erase_player
from leagues.queries.parameters import scheme_file
from leagues.services.standings import stale_figures
from leagues.setup.scheme_form import rules_form
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services.preparing import start_import
from pubpoker.shared.exports import as_xlsx
from scoring.books import read_scheme_file
from tests.api import setting_aside
from tests.build import own_season, roster_of
from tests.leagues.transfer.files import own_league, publish
from tests.pages import codes_of, text_of

RULES = {
    "formula": {"Finish": "10 * (n - r + 1)", "Hits": "nh"},
    "rank_by": "profit",
    "currency": "USD",
    "money": {"buy_in_pence": 2001, "rebuy_pence": 1500, "payouts": {"2": [65, 35]}},
}


@pytest.fixture
def club(owner):
    return own_season("Dollars", "custom", owner, parameters=RULES, visibility="public")


@pytest.fixture
def game(club, as_owner):
    ada, bram = roster_of(club)[:2]
    placings = [
        {"player": ada.pk, "knockouts": 1.5, "prize_pence": 3002},
        {
            "player": bram.pk,
            "rebuys": 1,
            "bonus": -2,
            "bonus_label": f"Rude to {ada.name}",
            "prize_pence": 2500,
        },
    ]
    sent = as_owner.post(
        f"seasons/{club.pk}/games/",
        played_on="2026-02-01",
        placings=placings,
        weight=2,
        title=f"The {ada.name} Cup",
        deal=True,
    )
    return Game.objects.get(pk=sent["id"])


def stored(game):
    return list(game.placings.values_list("points", "rebuys", "spent_pence", "won_pence"))


def test_points_and_money_are_stored_and_verified(club, game):
    assert stored(game) == [(43, 0, 2001, 3002), (18, 1, 3501, 2500)]
    assert list(club.standings.order_by("rank").values_list("won_pence", flat=True)) == [3002, 2500]
    assert (game.versions.get().result, stale_figures(club)) == (game.result, [])
    Placing.objects.update(won_pence=1)
    Standing.objects.update(spent_pence=1)
    assert stale_figures(club) == ["points", "standings"]


def test_visitors_see_no_money(club, game, as_visitor, as_owner, client):
    league = f"leagues/{club.league_id}/"
    assert as_owner.get(league)["parameters"]["money"]["payouts"] == {"2": [65, 35]}
    paths = [
        league,
        f"games/{game.pk}/",
        f"games/{game.pk}/versions/",
        f"calculator/?season={club.pk}",
    ]
    seen = [json.dumps(as_visitor.get(path)) for path in paths]
    pages = [
        game.get_absolute_url(),
        club.get_absolute_url(),
        reverse("league-rules", args=[club.league_id]),
    ]
    seen += [text_of(client.get(page)) for page in pages]
    seen += [
        str(list(table.rows))
        for table in league_workbook(club.league, client.get("/").wsgi_request.user)
    ]
    assert [
        text for text in seen if any(n in text for n in ("2001", "20.01", "3002", "30.02"))
    ] == []


def test_a_spare_penny_goes_by_name_and_not_by_the_order_sent(club, as_owner):
    ada, bram, cleo = roster_of(club)[:3]
    tied = [{"player": cleo.pk, "place": 1}, {"player": ada.pk, "place": 1}, {"player": bram.pk}]
    as_owner.post(f"seasons/{club.pk}/games/", played_on="2026-02-01", placings=tied)
    won = dict(club.standings.values_list("player", "won_pence"))
    assert (won[ada.pk], won[cleo.pk]) == (3002, 3001)


def test_a_file_brings_its_columns_and_a_tapped_correction_keeps_them(club, client, owner):
    ada, bram = roster_of(club)[:2]
    client.force_login(owner)

    def upload(rebuys):
        rows = f"1,{ada.name},{rebuys},2,$50.50\n2,{bram.name},-,,\n"
        text = f"Place,Player,Rebuys,Weight,Winnings\n{rows}"
        sent = {"file": SimpleUploadedFile("r.csv", text.encode()), "played_on": "2026-02-01"}
        return client.post(reverse("enter", args=[club.pk]) + "?way=upload", sent, follow=True)

    unread = upload("lots")
    assert "bad_number" in codes_of(unread)
    assert "Rebuys" in unread.context["review"].errors[0].detail
    page = upload(2)
    client.post(page.wsgi_request.path, {"seen": page.context["seen"]})
    game = Game.objects.get()
    assert stored(game) == [(40, 2, 5001, 5050), (20, 0, 2001, 0)]

    taps = json.dumps([{"place": 1, "player": bram.pk}, {"place": 2, "player": ada.pk}])
    sent = {"order": taps, "version": 1, "played_on": "2026-02-01"}
    page = client.post(reverse("correct", args=[game.pk]) + "?way=tap", sent, follow=True)
    after = text_of(client.post(page.wsgi_request.path, {"reason": "Swapped"}, follow=True))
    assert "1st (2 rebuys) to 2nd (2 rebuys)" in after
    assert stored(game) == [(40, 0, 2001, 0), (20, 2, 5001, 5050)]


def test_a_leagues_workbook_loads_as_the_same_games(club, game, owner):
    copy = own_league(owner, "custom", "The copy")
    files = [("league.xlsx", as_xlsx(*league_workbook(club.league, owner)))]
    publish(start_import(copy, files, actor=owner), owner)
    copied = copy.seasons.get().games.get()
    assert stored(copied) == stored(game)
    assert (copied.weight, copied.title, copied.deal) == (Decimal(2), game.title, True)


def test_the_rules_form_and_the_rules_file_lose_nothing(club):
    shown = {each.name: each.value() for each in rules_form(league=club.league)}
    form = rules_form({k: "" if v is None else v for k, v in shown.items()}, league=club.league)
    assert form.is_valid()
    assert form.book == club.league.book == read_scheme_file(scheme_file(club.league.book))


def test_a_season_is_not_rescored_by_a_formula_that_fails_on_one_of_its_games(club, game, as_owner):
    failing = {"formula": "1 / (n - 2)", "currency": "USD"}
    as_owner.patch(f"leagues/{club.league_id}/", parameters=failing)
    as_owner.get(f"seasons/{club.pk}/rescore/")
    reply = as_owner.post(f"seasons/{club.pk}/rescore/", 409, override=setting_aside("rules_fixed"))
    assert "Ada Quill cannot be scored" in reply["errors"][0]["detail"]
    assert stored(game)[0][0] == 43


def test_erasure_reaches_titles_and_labels(club, game, office):
    erase_player(roster_of(club)[0], actor=office)
    kept = [Game.objects.values(), Placing.objects.values(), game.versions.values()]
    assert "Ada" not in str([list(rows) for rows in kept])
    assert stale_figures(club) == []
