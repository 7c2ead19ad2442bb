import re

from django.urls import reverse

from leagues.company.services import change_company
from leagues.models import Company
from tests.leagues.company.example import EXAMPLE, POOL

QUARTER = {"kind": "percent", "percent": "25", "at_most": "15", "places": "nonsense"}


def test_qualifying_shows_its_effect_and_saves_only_when_asked(office, world, browse):
    client, page = browse(office), reverse("company-qualifying")
    shown = client.post(page, QUARTER).context
    assert {(9, 3), (20, 5), (80, 15)} <= set(shown["samples"])
    assert (shown["today"].leagues, len(shown["reach"].under_way)) == (1, 1)
    assert not Company.objects.exists()
    refused = client.post(page, QUARTER | {"percent": "0", "save": ""})
    assert refused.context["form"].has_error("percent", "seats_nobody")
    client.post(page, QUARTER | {"save": ""})
    assert Company.current().qualifying_rule.seats(20) == 5


def test_the_calendar_shows_the_next_rounds_dates(office, season, browse):
    sent = {"weeks": 17, "games_a_week": 2, "min_games": 30, "weeks_to_upload": 1}
    shown = browse(office).post(reverse("company-calendar"), sent).context
    dates = [str(shown[name]) for name in ("starts_on", "ends_on", "first_due")]
    assert (dates, shown["games"]) == (["2027-03-29", "2027-07-25", "2027-04-11"], 34)


def test_the_editor_tries_and_saves_either_scheme(office, browse):
    client, page = browse(office), reverse("company-scheme")

    def save(rules, **changes):
        form = client.get(page, {"rules": rules}).context["form"]
        sent = {each.name: each.value() for each in form if each.value() is not None} | changes
        shown = client.post(f"{page}?rules={rules}", sent | {"players": 9}).context["example"]
        assert client.post(f"{page}?rules={rules}", sent | {"save": ""}).status_code == 302
        assert Company.current().book.points_by_place(9) == [e.score.points for e in shown.places]
        return shown.places[0].score.points

    assert save("custom", source="formula", formula=POOL) == 540
    assert save("pub", points_per_player=10) == 1590


def test_a_leagues_settings_leave_its_places_to_the_company_until_given(league, office, browse):
    client, page = browse(office), reverse("league-settings", args=[league.pk])

    def save(places):
        sent = {"name": "The Crown", "visibility": "public", "qualifying_places": places}
        assert client.post(page, sent).status_code == 302
        return client.get(page).context["form"]["qualifying_places"].value()

    assert [save(places) for places in ("", 5, 3, "")] == [None, 5, 3, None]


def test_the_calculator_keeps_the_companys_scheme_for_another_field(office, browse):
    change_company(actor=office, **EXAMPLE)
    page = browse().get(reverse("calculator"))
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    again = browse().get(reverse("calculator"), hidden | {"players": 9})
    assert again.context["example"].places[0].score.points == 540
    assert "Poker in the Pub" not in again.text
