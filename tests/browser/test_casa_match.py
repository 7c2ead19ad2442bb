import json
from io import StringIO

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from leagues.models import Game, League
from tests.browser.test_organiser import button, tap
from tests.build import roster_of

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def _during_the_season(clock):
    clock("2026-01-09 23:00")


def begin(phone, owner, players):
    page = phone(owner)
    page.goto("/")
    page.get_by_role("link", name="Enter a game").click()
    page.get_by_label("Played on").fill("2026-01-02")
    tap(page, *players)
    return page


def collect(page, victim, collector):
    expect(page.locator("#knockout-question")).to_contain_text(victim.name)
    page.locator("#collectors").get_by_role("button", name=collector.name).click()


def test_a_match_is_tapped_in_and_the_page_api_and_command_agree(
    phone, casa, owner, client, tmp_path
):
    League.objects.update(visibility="public")
    ada, bram, cleo, dave, esme, finn = players = roster_of(casa)[:6]
    collectors = {finn: cleo, esme: dave, dave: cleo, cleo: ada}
    page = begin(phone, owner, players)
    button(page, "Knockouts").click()
    for victim, collector in collectors.items():
        still_in = [each.name for each in players[: players.index(victim)]]
        expect(page.locator("#collectors button")).to_have_text([*still_in, "Not known"])
        collect(page, victim, collector)
        page.reload()
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.get_by_role("row", name="3 Cleo Marsh")).to_contain_text("Finn Ridley 20")
    page.get_by_role("link", name="Department Club").click()
    rows = page.get_by_role("region", name="2026 season").locator("tbody tr").all()
    on_page = [
        (
            int(row.locator(".chip").inner_text()),
            row.locator(".name").inner_text(),
            float(row.locator(".explain").inner_text()),
        )
        for row in rows
    ]

    sheet = tmp_path / "match.csv"
    knockouts = {**collectors, bram: ada}
    lines = [f"2026-01-02,{n},{p.name},{knockouts.get(p, '')}" for n, p in enumerate(players, 1)]
    sheet.write_text("\n".join(["Date,Place,Player,Knocked out by", *lines]))
    call_command("score", str(sheet), "--rules", "casa", "--json", stdout=(printed := StringIO()))
    api = client.get(f"/api/v1/seasons/{casa.pk}/standings/").json()["results"]
    for source in (json.loads(printed.getvalue())["standings"], api):
        assert [(row["rank"], row["name"], round(row["points"], 2)) for row in source] == on_page
    assert sum(row["points"] for row in api) == pytest.approx(600)


def test_a_collector_who_is_moved_below_their_victim_is_asked_about_again(phone, casa, owner):
    ada, bram, cleo, dave, esme = players = roster_of(casa)[:5]
    page = begin(phone, owner, players)
    button(page, "Knockouts").click()
    for victim, collector in [(esme, dave), (dave, bram), (cleo, bram)]:
        collect(page, victim, collector)
    button(page, "Edit order").click()
    button(page, "Move Esme Vance up").click()
    page.get_by_label("Played on").fill("2026-01-08")
    page.get_by_text("Moved, or out of town").click()
    page.get_by_label("Moved from its usual day").select_option("For a public holiday")
    page.get_by_label("Move announced on").fill("2026-01-05")
    button(page, "Knockouts").click()
    expect(button(page, "Preview")).to_be_disabled()
    collect(page, esme, ada)
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.get_by_text("Moved (holiday)")).to_be_visible()
    assert Game.objects.get().ranked
