"""Rebuys, bonuses and prizes, filled in between a result's order and its publishing."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.models import Draft, Game, League
from tests.build import own_season, roster_of
from tests.pages import codes_of, text_of

MONEY = {"buy_in_pence": 2000, "rebuy_pence": 1000, "max_rebuys": 2, "season_pot_pence": 200}
RULES = {"formula": {"Finish": "10 * (n - r + 1)", "Hits": "nh"}, "currency": "USD", "money": MONEY}
NAMES = "Ada Quill\nBram Oakes\nCleo Marsh"


@pytest.fixture
def club(owner, client):
    client.force_login(owner)
    return own_season("Dollars", "custom", owner, parameters=RULES)


def send(client, address, way, query="", **fields):
    return client.post(
        f"{address}?way={way}{query}", {"played_on": "2026-02-01", **fields}, follow=True
    )


def enter(client, club, way="paste", query="", **fields):
    return send(client, reverse("enter", args=[club.pk]), way, query, **fields)


def taps(*players):
    order = [{"place": n, "player": each and each.pk} for n, each in enumerate(players, 1)]
    return json.dumps(order)


def opened(client, preview):
    """The details page's address, and by label each field's name and value."""
    address = preview.context["details_url"]
    form = client.get(address).context["form"]
    return address, {each.label: (each.html_name, each.value()) for each in form}


def fill_in(client, preview, typed, page=None):
    address, fields = page or opened(client, preview)
    sent = {name: "" if value is None else value for name, value in fields.values()}
    sent |= {fields[label][0]: value for label, value in typed.items()}
    return client.post(address, sent, follow=True)


def publish(client, preview, **fields):
    sent = {"seen": preview.context["seen"], "adult": "on", **fields}
    return client.post(preview.wsgi_request.path, sent, follow=True)


def stored(*columns):
    return list(Game.objects.get().placings.values_list(*columns))


@pytest.mark.parametrize("way", ["tap", "paste", "upload"])
def test_every_way_of_entering_leads_to_the_same_details(client, club, way):
    fields = {
        "tap": {"order": taps(*roster_of(club)[:3])},
        "paste": {"text": NAMES},
        "upload": {"file": SimpleUploadedFile("r.txt", NAMES.encode())},
    }
    typed = {
        "Rebuys: Cleo Marsh": "2",
        "Knockouts: Ada Quill": "2.5",
        "Bonus: Bram Oakes": "-3",
        "Reason for the bonus: Bram Oakes": "late",
        "Multiply its points by": "2",
        "Title": "The Cup",
    }
    preview = fill_in(client, enter(client, club, way, **fields[way]), typed)
    for page in map(text_of, (preview, publish(client, preview))):
        assert "20 (Finish) + 20 (game counts × 2) − 3 (late)" in page
        assert "Paid in $80 Prizes $74 To the season pot $6 It balances." in page
        assert "The Cup" in page
    assert stored("points", "spent_pence", "won_pence") == [
        (65, 2000, 7400),
        (37, 2000, 0),
        (20, 4000, 0),
    ]


def test_a_mistake_loses_nothing_and_a_deal_must_add_up(client, club):
    preview = enter(client, club, text=NAMES)
    typed = {"Prize: Ada Quill": "$30", "Prize: Bram Oakes": "20.005", "Rebuys: Ada Quill": "3"}
    refused = fill_in(client, preview, typed)
    assert len(refused.context["form"].errors) == 2
    assert all(f'value="{each}"' in refused.text for each in typed.values())

    deal = {"Prize: Ada Quill": "30", "Prize: Bram Oakes": "20.50", "This was a deal": "on"}
    preview = fill_in(client, preview, deal)
    assert "deal_does_not_add_up" in codes_of(preview)
    assert all(amount in text_of(preview) for amount in ("$50.50", "$3.50", "$54"))
    publish(client, preview)
    assert not Game.objects.exists()
    page = publish(client, fill_in(client, preview, {"Prize: Cleo Marsh": "3.50"}))
    assert "Prizes, by a deal $54" in text_of(page)
    assert stored("won_pence") == [(3000,), (2050,), (350,)]


def test_details_follow_their_players_through_a_change_of_order(client, club):
    ada, bram, cleo = roster_of(club)[:3]
    preview = enter(client, club, "tap", order=taps(ada, bram, None))
    other_tab = opened(client, preview)
    fill_in(client, preview, {"Rebuys: Ada Quill": "1", "Rebuys: Unnamed player": "2"})
    again = f"&draft={Draft.objects.get().pk}"
    preview = enter(client, club, query=again, text="Bram Oakes\nAda Quill\n?\nCleo Marsh")
    assert [line.finish.rebuys for line in preview.context["preview"].games[0].lines] == [
        0,
        1,
        2,
        0,
    ]

    fill_in(client, preview, {"Rebuys: Cleo Marsh": "1"})
    publish(client, fill_in(client, preview, {"Rebuys: Bram Oakes": "2"}, other_tab))
    assert stored("entry__player", "rebuys") == [(bram.pk, 2), (ada.pk, 0), (None, 0), (cleo.pk, 1)]


def test_a_file_that_is_edited_as_text_keeps_its_columns(client, club):
    rows = b"Place,Player,Rebuys\n1,Ada Quill,\n2,Bram Oakes,2\n"
    enter(client, club, "upload", file=SimpleUploadedFile("r.csv", rows))
    for _ in range(2):
        preview = enter(client, club, query=f"&draft={Draft.objects.get().pk}", text=NAMES)
    publish(client, preview)
    assert stored("rebuys") == [(0,), (2,), (0,)]


@pytest.mark.parametrize(
    ("second", "collector", "counts"),
    [
        ("Bram Oakes", "Ada Quill", [3, 1, None]),
        ("Dave Smith", "Dave Smith", [2, 2, None]),
        ("Bram Oakes", "?", [2, 2, None]),
    ],
)
def test_a_corrected_collector_moves_one_between_counts(client, club, second, collector, counts):
    order = "1. Ada Quill {}\n2. {} (out to Ada Quill) {}\n3. Cleo Marsh (out to {}) {}"
    text = order.format("2 KOs", "Bram Oakes", "2 KOs", "Bram Oakes", "2 rebuys")
    publish(client, enter(client, club, text=text))
    correct = reverse("correct", args=[Game.objects.get().pk])
    text = order.format("", second, "", collector, "")
    publish(client, send(client, correct, "paste", text=text, version=1), reason="Misheard")
    assert (Game.objects.get().version, stored("knockouts")) == (2, [(each,) for each in counts])


def test_a_correction_can_clear_them_and_says_so(client, club):
    typed = {
        "Rebuys: Bram Oakes": "1",
        "Prize: Ada Quill": "64",
        "This was a deal": "on",
        "Multiply its points by": "2",
        "Title": "The Cup",
    }
    publish(client, fill_in(client, enter(client, club, text=NAMES), typed))
    correct = reverse("correct", args=[Game.objects.get().pk])
    preview = send(client, correct, "paste", text=NAMES, version=1)
    assert preview.context["preview"].changes == []
    preview = fill_in(client, preview, dict.fromkeys(typed, ""))
    changes = [
        "Weight changed from 2 to 1",
        "Title removed",
        "Prizes changed from a deal (Ada Quill $64) to the payout table",
        "Bram Oakes: 2nd (1 rebuy) to 2nd",
    ]
    assert preview.context["preview"].changes == changes
    assert publish(client, preview, reason="Wrong night").context["history"][1].changes == changes
    assert stored("points", "won_pence") == [(30, 5400), (20, 0), (10, 0)]


@pytest.mark.parametrize(
    ("currency", "prize", "words"),
    [("JPY", "5,000", "¥400 is left over"), ("KWD", "5.425", "KWD0.025 more went out")],
)
def test_prizes_are_in_the_seasons_own_currency(client, owner, currency, prize, words):
    client.force_login(owner)
    season = own_season("Abroad", "custom", owner, parameters=RULES | {"currency": currency})
    assert words in text_of(
        fill_in(client, enter(client, season, text=NAMES), {"Prize: Ada Quill": prize})
    )


def test_a_files_winnings_are_in_the_currency_that_its_season_began_with(client, club):
    League.objects.update(parameters=RULES | {"currency": "JPY"})
    publish(
        client, enter(client, club, text="Place,Player,Winnings\n1,Ada Quill,36\n2,Bram Oakes,")
    )
    assert stored("won_pence") == [(3600,), (0,)]


def test_the_preview_gives_a_spare_penny_to_whoever_will_get_it(client, owner):
    client.force_login(owner)
    season = own_season("Odd", "custom", owner, parameters={"money": {"buy_in_pence": 101}})
    preview = enter(client, season, text="1 Cleo Marsh\n1 Ada Quill\n3 Bram Oakes")
    shown = {e.name: e.account.won_pence for e in preview.context["preview"].games[0].lines}
    publish(client, preview)
    assert shown == dict(stored("entry__player__name", "won_pence"))
    assert shown["Ada Quill"] == 152


def test_a_league_is_asked_only_for_what_it_uses(client, owner, casa):
    client.force_login(owner)
    plain = own_season("Plain", "custom", owner)
    _, fields = opened(client, enter(client, plain, text=NAMES))
    kinds = {name.partition("-")[0] for name, _ in fields.values()}
    assert kinds == {"bonus", "bonus_label", "weight", "title"}
    assert not enter(client, casa, text=NAMES).context["details_url"]


def test_the_api_fills_in_a_draft_and_can_send_back_what_it_read(club, as_owner):
    draft = as_owner.post(
        f"seasons/{club.pk}/drafts/", text="Ada Quill\nZed Young\n?", played_on="2026-02-01"
    )
    ada, zed, _ = (each["player"] for each in draft["preview"]["games"][0]["placings"])
    path = f"drafts/{draft['id']}/"
    as_owner.post(f"{path}details/", 400, placings=[{"player": "nobody", "rebuys": 1}])
    as_owner.post(f"{path}details/", 200, weight=2, placings=[{"player": "?1", "rebuys": 1}])
    prizes = [{"player": ada, "prize_pence": 4000}, {"player": zed, "prize_pence": 2400}]
    (previewed,) = as_owner.post(f"{path}details/", 200, deal=True, placings=prizes)["preview"][
        "games"
    ]
    (game,) = as_owner.post(f"{path}publish/", adult=True)["games"]
    assert game["money"] == previewed["money"]
    assert (game["money"]["in_pence"], game["money"]["difference_pence"]) == (7000, 0)
    as_owner.post(f"{path}details/", 409, weight=3)

    again = as_owner.put(f"games/{game['id']}/", **game | {"title": "Cup", "reason": "Named"})
    assert (again["deal"], again["weight"]) == (True, 2)
    assert [each["won_pence"] for each in again["placings"]] == [4000, 2400, 0]
