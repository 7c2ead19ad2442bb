from decimal import Decimal

import pytest
from django.urls import reverse

from leagues.models import League
from leagues.services import games, roster
from leagues.setup.scheme_form import rules_form
from leagues.setup.services import set_parameters, start_league
from scoring.books import check_book
from scoring.custom.presets import PRESETS
from tests.build import entry
from tests.leagues.setup.test_parameters import sent, typed
from tests.pages import codes_of, text_of
from tests.snapshots import built_once


@pytest.fixture
@built_once
def club(owner):
    league = start_league(actor=owner, name="Kitchen Table", rules="custom")
    return league.seasons.get()


@pytest.fixture
def edit(browse, club, owner):
    client, page = browse(owner), reverse("edit-rules", args=[club.league_id])

    def post(**changes):
        source = "formula" if "formula" in changes else "places"
        return client.post(page, typed(club.league, **{"source": source, **changes}))

    return post


def money(**typed_in):
    return {f"money.{key}": text for key, text in typed_in.items()}


def test_a_dollar_league_is_set_up_as_people_type_it(edit, club):
    prices = money(
        buy_in_pence="$20",
        rebuy_pence="free",
        max_rebuys="2",
        bounty_pence="2,50",
        payouts="8+ players: 50% / 30% / 20%\r\n\r\n2-7: 65-35",
        round_to_pence="5",
    )
    ranking = {"rank_by": "profit", "tie_breaks.1": "wins", "tie_breaks.2": "played"}
    formula = "Finish: n - r + 1 // so: last gets one\r\nKOs (double): 2 *\r\n nh"
    edit(formula=formula, currency="USD", min_games="3", save="", **prices, **ranking)
    meant = {
        "formula": {"Finish": "n - r + 1 // so: last gets one", "KOs (double)": "2 *\n nh"},
        "currency": "USD",
        "rank_by": "profit",
        "tie_breaks": ["wins", "played"],
        "min_games": 3,
        "money": {
            "buy_in_pence": 2000,
            "rebuy_pence": 0,
            "max_rebuys": 2,
            "bounty_pence": 250,
            "payouts": {"2": [65, 35], "8": [50, 30, 20]},
            "round_to_pence": 500,
        },
    }
    league = League.objects.get(pk=club.league_id)
    assert league.book == league.seasons.get().book == check_book("custom", meant)
    again = rules_form(typed(league), league=league)
    assert again.is_valid()
    assert again.book == league.book


@pytest.mark.parametrize(
    ("source", "places", "formula", "points"),
    [
        ("places", "5, 3", "n *", [5, 3]),
        ("formula", "five", "n", [2, 2]),
        ("both", "5", "n", [7, 2]),
    ],
)
def test_only_the_chosen_source_of_points_counts(source, places, formula, points):
    form = sent("custom", source=source, places=places, formula=formula)
    assert form.is_valid()
    assert form.book.points_by_place(2) == points
    assert (form["places"].value(), form["formula"].value()) == (places, formula)
    assert "formula" in sent("custom", source="formula").errors


def test_a_formula_typed_as_a_list_is_shown_the_way():
    assert "choose “A formula”" in sent("custom", places="10*sqrt(n)/sqrt(r)").errors["places"][-1]


def test_prices_are_in_the_currency_chosen_beside_them():
    form = sent("custom", currency="JPY", **money(buy_in_pence="2,000"))
    assert form.is_valid()
    assert form.book.money.buy_in_pence == 2000


@pytest.mark.parametrize(
    ("formula", "said", "marked"),
    [
        ("10*sqrt(n)/sqrt(rnak)", "(character 17). Did you mean “rank”?", "rnak"),
        ("A: 1\r\nB: 2 * playres", "(line 2, character 8). Did you mean “players”?", "playres"),
        ("A: 1\nB: 1 / (n - r)", "zero (line 2, character 6). It fails for 6th of 6", "/"),
        ("A: sqrt(n\nB: 1", "never closed", "("),
        ("n - r\nB: 1", "no label", "n - r"),
        ("A: 1\nA: 2", "Another term", "A:"),
        ("A:\nB: 2", "no formula", "A:"),
        ("r = 1 ? 5 : 0", "Write if(", "?"),
        ("9^9^9^9", "too large", "9^9^9"),
        ("(" * 5000, "nested", "("),
        ("<b>", "cannot come here", "&lt;"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_is_marked_in_the_formula_and_nothing_is_lost(edit, club, formula, said, marked):
    page = edit(formula=formula, save="", **money(buy_in_pence="£7.5"))
    form = page.context["form"]
    assert said in form.errors["formula"][0]
    assert f"<mark>{marked}</mark>" in page.text
    assert (form["formula"].value(), form["money.buy_in_pence"].value()) == (formula, "£7.5")
    assert League.objects.get(pk=club.league_id).book == club.book


@pytest.mark.parametrize(
    ("key", "text", "said"),
    [
        ("payouts", "8: 50, 30, 15", "8 players make 95"),
        ("payouts", "half each", "such as “8: 50, 30, 20”"),
        ("payouts", "8: 100\n8: 60 40", "same number"),
        ("payouts", "5000: 100", "1000"),
        ("season_pot_pence", "1", "out of the buy-in"),
        ("buy_in_pence", "$20", "British Pound"),
        ("buy_in_pence", "100001", "at most £100,000"),
    ],
)
def test_bad_money_is_refused_beside_its_field_which_is_unfolded(key, text, said):
    form = sent("custom", **money(**{key: text}))
    assert said in form.errors[f"money.{key}"][0]
    assert form.money.is_open


def test_what_a_league_does_not_use_stays_folded():
    for form in (rules_form(league=League(rules="custom")), sent("custom")):
        assert not any(f.is_open for f in (form.extras, form.ranking, form.money, form.others))
    assert sent("custom", rank_by="wins").ranking.is_open
    assert sent("custom", **money(rebuy_pence="0")).money.is_open


@pytest.mark.parametrize("preset", PRESETS, ids=lambda each: each.key)
def test_a_preset_fills_in_the_points_and_can_be_undone(preset):
    form = sent("custom", places="3, 1", formula="n *", preset="beaten")
    form = sent("custom", **{**form.data, "preset": preset.key})
    assert form.is_valid()
    assert form.book == check_book("custom", preset.parameters)
    undone = sent("custom", **{**form.data, "preset": "", "undo_preset": ""})
    assert (undone["places"].value(), undone["formula"].value()) == ("3, 1", "n *")
    assert undone["source"].value() == "places"


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("log(n / r)", "natural logarithm"),
        ("10\n5 * nh", "last line"),
        ("buy_in * n", "reads 0 for buy_in"),
        ("r / (n - 3)", "It fails for 1st of 3 players"),
    ],
)
def test_a_valid_formula_that_may_surprise_has_a_note(edit, formula, note):
    [said] = edit(formula=formula).context["notes"]
    assert note in said


def test_the_example_follows_the_field_and_says_what_it_cannot_know(edit):
    shown = text_of(edit(formula="n - r + nh", players="30", **money(buy_in_pence="2")))
    assert "29 (formula for 1st of 30)" in shown
    assert "This is with no knockouts." in shown
    assert "the prize pool is £60" in shown
    failed = edit(formula="1 / (n - 30)", players="30")
    assert "A game of 30 would be refused" in text_of(failed)
    assert failed.context["example"].places == []


def test_only_a_league_in_pounds_at_a_pub_is_told_of_the_limits(edit, club, season):
    def is_told(**changes):
        return "Gambling Commission" in edit(**changes).text

    assert not is_told(**money(buy_in_pence="10"))
    League.objects.filter(pk=club.league_id).update(venue=season.league.venue)
    assert is_told(**money(buy_in_pence="10"))
    assert is_told(players="21", **money(buy_in_pence="5"))
    assert not is_told(**money(buy_in_pence="5"))
    assert not is_told(currency="EUR", **money(buy_in_pence="10"))


def test_the_rules_page_explains_a_change_and_keeps_money_from_visitors(browse, club, owner):
    league, page = club.league, reverse("league-rules", args=[club.league_id])
    set_parameters(league, {"formula": "N - r", "money": {"buy_in_pence": 1300}}, actor=owner)
    players = roster.add_newcomers(league, ["Ada Quill", "Bram Oak"], actor=owner)
    games.publish_game(club, entry(players), actor=owner)
    later = {"formula": "n", "rank_by": "wins", "money": {"buy_in_pence": 1700}}
    set_parameters(league, later, actor=owner, visibility="public")
    own, visitors = text_of(browse(owner).get(page)), text_of(browse().get(page))
    for shown in (own, visitors):
        assert "“N” is how many played; “r” is where the player finished" in shown
        assert "Formula n (was N - r) Rank by wins (was points)" in shown
    assert "The buy-in is £13." in own
    assert "Buy-in £17 (was £13)" in own
    rescoring = text_of(browse(owner).get(reverse("rescore-season", args=[club.pk])))
    assert "Buy-in £17 (was £13) What each player spent and won" in rescoring
    assert "£" not in visitors
    assert "£" not in text_of(browse().get(reverse("calculator"), {"league": league.pk}))


def test_a_files_unusual_label_survives_an_edit_of_something_else():
    league = League(rules="custom", parameters={"formula": {"Won? // yes": "r = 1"}})
    form = rules_form(typed(league, attendance="2"), league=league)
    assert form.is_valid()
    assert form.book.points_by_place(2) == [Decimal(3), Decimal(2)]


def test_the_api_tries_a_scheme_and_saves_nothing(club, season, as_owner, as_visitor):
    League.objects.filter(pk=club.league_id).update(venue=season.league.venue, visibility="public")
    scheme = {"formula": "round(log(n / r), 1) + nh", "money": {"buy_in_pence": 1000}}
    tried = as_owner.post("calculator/", 200, parameters=scheme, players=3, league=club.league_id)
    assert [each["points"] for each in tried["places"]] == [1.1, 0.4, 0]
    assert (tried["prizes"], tried["assumes_no"]) == ([{"place": 1, "pence": 3000}], ["knockouts"])
    assert "natural logarithm" in tried["notes"][0]
    assert "more than £5" in tried["pub_limits"][0]
    assert League.objects.get(pk=club.league_id).book == club.book
    refused = as_owner.post("calculator/", 400, parameters={"formula": "2 * rnak"})
    assert "(character 5). Did you mean “rank”?" in refused["errors"][0]["detail"]

    saved = as_owner.patch(f"leagues/{club.league_id}/", parameters=scheme)
    assert saved["pub_limits"] == tried["pub_limits"]
    assert as_visitor.get(f"leagues/{club.league_id}/")["pub_limits"] == []
    seen = as_visitor.get(f"calculator/?league={club.league_id}")
    assert (seen["prizes"], seen["pot_pence"], seen["pub_limits"]) == ([], None, [])
    assert "money" not in seen["parameters"]


def test_what_if_follows_the_formula_and_the_ranking(browse, club, owner):
    scheme = {"formula": "r * 60 / (12 - n)", "rank_by": "profit", "money": {"buy_in_pence": 700}}
    set_parameters(club.league, scheme, actor=owner, visibility="public")
    ada, bram = roster.add_newcomers(club.league, ["Ada Quill", "Bram Oak"], actor=owner)
    games.publish_game(club, entry([ada, bram]), actor=owner)
    page, guess = reverse("what-if", args=[club.pk]), {"players": 6, bram.pk: 1, ada.pk: 6}
    shown = browse(owner).get(page, guess)
    after = [(row.player, row.gain) for row in shown.context["after"]]
    assert after == [(bram, 10), (ada, 60)]
    assert "1st for 10 points £28" in text_of(shown)
    assert "no deal, bonus or penalty" in text_of(shown)
    assert "£" not in text_of(browse().get(page, guess))
    failed = browse(owner).get(page, guess | {"players": 12})
    assert codes_of(failed) == {"formula_failed"}
    assert list(failed.context["form"].errors) == ["players"]
    assert "after" not in failed.context


def test_what_if_says_what_it_assumes_of_knockouts_and_rebuys(browse, club, owner, as_owner):
    set_parameters(club.league, {"formula": "10 * (n - r) + 2 * nh - rebuys"}, actor=owner)
    ada, bram = roster.add_newcomers(club.league, ["Ada Quill", "Bram Oak"], actor=owner)
    games.publish_game(club, entry([ada, bram]), actor=owner)
    page, phone = reverse("what-if", args=[club.pk]), browse(owner)
    shown = phone.get(page, {"players": 6, bram.pk: 1})
    assert [row.standing.points for row in shown.context["after"]] == [50, 10]
    assert "with no knockouts, rebuys, bonus or penalty." in text_of(shown)
    guess = [{"player": bram.pk, "place": 1}]
    reply = as_owner.post(f"seasons/{club.pk}/what-if/", 200, players=6, placings=guess)
    assert reply["assumes_no"] == ["knockouts", "rebuys", "bonus", "penalty"]
