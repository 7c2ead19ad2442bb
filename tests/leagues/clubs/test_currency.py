"""A House league that does not play in pounds."""

import pytest

from leagues.clubs.services import kitty
from leagues.setup.services import rescore_season, set_parameters
from pubpoker.shared.problems import Refused
from tests.build import override
from tests.leagues.nights.build import play
from tests.pages import notices_of

YEN = {"currency": "JPY", "buy_in_pence": 1500, "prizes_pence": [1000], "dessert_pence": 300}


@pytest.fixture(autouse=True)
def _after_the_night(home, clock):
    clock("2026-11-28 12:00")


def play_night(home):
    play(
        home.season, home.organiser, [each.player for each in home.entries[:6]], [9000, 4000, 2000]
    )
    return home.season.nights.get()


def rescore(home):
    return rescore_season(home.season, actor=home.organiser, override=override("rules_fixed"))


def test_the_form_reads_amounts_in_the_currency_that_is_chosen(home, browse):
    phone, page = browse(home.organiser), f"/leagues/{home.league.pk}/rules/edit/"
    sent = {each.name: each.value() for each in phone.get(page).context["form"]}
    sent |= {"save": "", "currency": "JPY", "buy_in_pence": "¥1,500", "prizes_pence": "¥1,000, 500"}
    refused = phone.post(page, sent | {"dessert_pence": "2.50"}).context["form"]
    assert list(refused.errors) == ["dessert_pence"]
    assert refused.has_error("dessert_pence", "invalid")
    phone.post(page, sent | {"dessert_pence": "300"})
    home.league.refresh_from_db()
    assert home.league.parameters.items() >= (YEN | {"prizes_pence": [1000, 500]}).items()


def test_every_page_and_file_is_in_yen(home, browse, as_owner):
    set_parameters(home.league, YEN, actor=home.organiser)
    home.season.refresh_from_db()
    del home.season.book
    night, phone = play_night(home), browse(home.organiser)
    eaters = [each.player_id for each in home.entries[:2]]
    bill = {"paid_by": eaters[0], "pence": "901", "shares": eaters}
    phone.post(f"/nights/{night.pk}/kitty/add/divided/", bill)
    kitty.settle_night(night, actor=home.boss)
    league, season = f"/leagues/{home.league.pk}", f"/seasons/{home.season.pk}"
    for page, amount in {
        f"{season}/": "¥9,000",
        f"{season}/kitty/": "¥1,500",
        f"/nights/{night.pk}/": "¥8,000",
        f"/nights/{night.pk}/table.csv": "Winnings (¥)",
        f"/nights/{night.pk}/kitty/": "¥901",
        f"/nights/{night.pk}/kitty/add/dessert/": "¥300",
        f"/costs/{night.costs.get().pk}/remove/": "¥451",
        f"{league}/rules/": "¥1,500",
        f"{league}/rules/history/": "¥1,500",
        f"{league}/rules-of-play/": "¥1,500",
    }.items():
        text = phone.get(page).content.decode()
        assert amount in text, page
        assert "£" not in text or "history" in page, page
        assert "pounds" not in text, page
    assert ",8000" in phone.get(f"/nights/{night.pk}/table.csv").content.decode()
    assert as_owner.get(f"nights/{night.pk}/")["currency"] == "JPY"


def test_a_season_with_games_keeps_its_pounds(home, browse):
    night = play_night(home)
    set_parameters(home.league, YEN, actor=home.organiser)
    night_page = browse(home.organiser).get(night.get_absolute_url())
    summary = night_page.context["summary"]
    assert (summary.pot_pence, summary.currency) == (6000, "GBP")
    assert ("£60" in night_page.text, "¥" in night_page.text) == (True, False)


def test_a_season_in_play_can_be_put_right_until_someone_pays(home, browse):
    play_night(home)
    set_parameters(home.league, YEN, actor=home.organiser)
    page = browse(home.organiser).get(f"/seasons/{home.season.pk}/rescore/")
    assert page.context["new_currency"]
    assert "warning" in notices_of(page)
    assert rescore(home).book.currency == "JPY"


@pytest.mark.parametrize("because", ["paid", "ended"])
def test_money_on_record_is_never_relabelled(home, clock, because):
    night = play_night(home)
    if because == "paid":
        kitty.settle_night(night, actor=home.boss)
    else:
        clock("2027-01-02 12:00")
    set_parameters(home.league, YEN, actor=home.organiser)
    with pytest.raises(Refused, match="recorded in GBP"):
        rescore(home)
