import pytest
from playwright.sync_api import expect

from leagues.conduct import services as conduct
from leagues.models import Game
from leagues.services import games
from tests.build import TUESDAY, add_players, entry, table

pytestmark = pytest.mark.browser


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *players):
    for player in players:
        page.locator("#names").get_by_role("button", name=player.name).click()


def start(page):
    page.goto("/")
    page.get_by_role("link", name="Enter result").click()
    return page


def expect_order(page, *rows):
    expect(page.locator("#order-list li")).to_contain_text(list(rows), use_inner_text=True)
    expect(page.locator("#order-list li")).to_have_count(len(rows))


def publish(page):
    button(page, "Preview").click()
    button(page, "Publish").click()
    expect(page.get_by_role("status")).to_have_text("Published.")


def test_twenty_regulars_take_23_taps_from_the_first_screen_to_published(phone, season, owner):
    regulars = add_players(
        season.league, owner, [f"Regular {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    )
    page, taps = phone(owner), []
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")
    tap(start(page), *reversed(regulars))
    publish(page)
    assert len(taps) == 23
    assert table(season)[0] == (1, "Regular T", 2300)


def test_first_out_first_with_undo_a_tie_a_stranger_and_a_new_player(phone, season, owner, players):
    ada, bram, cleo, dave = players[:4]
    page = start(phone(owner))
    page.get_by_label("I am tapping").select_option("First out first")
    tap(page, dave, ada)
    button(page, "Undo").click()
    button(page, "Someone unnamed").click()
    tap(page, cleo, bram)
    button(page, "Tie last two").click()
    page.get_by_label("Find or add a player").fill("Zed Newman")
    button(page, "Add “Zed Newman” as a new player").click()
    page.get_by_label("Find or add a player").fill("quill")
    page.keyboard.press("Enter")
    expect_order(page, "1 Ada", "2 Zed", "=3 Bram", "=3 Cleo", "5 Unnamed", "6 Dave")
    button(page, "Preview").click()
    page.get_by_label("They are all 18 or over").check()
    button(page, "Publish").click()
    expect(page.get_by_role("status")).to_have_text("Published.")
    assert [points for _, _, points in table(season)] == [1740, 1200, 765, 765, 140]


def test_a_reload_a_lost_signal_and_the_back_button_lose_nothing(phone, season, owner, players):
    page = start(phone(owner))
    tap(page, *players[:2])
    page.reload()
    page.context.set_offline(True)
    tap(page, players[2])
    button(page, "Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("No signal")
    page.context.set_offline(False)
    page.reload()
    button(page, "Preview").click()
    page.wait_for_url("**/drafts/*/")
    page.go_back()
    expect_order(page, "1 Ada", "2 Bram", "3 Cleo")
    page.goto("/")
    page.get_by_role("link", name="Finish the draft").click()
    button(page, "Publish").dblclick()
    page.wait_for_url("**/games/*/")
    assert Game.objects.get().placings.count() == 3


def test_a_correction_is_made_by_moving_and_removing_names(phone, season, owner, players):
    game = games.publish_game(season, entry(players[:4]), actor=owner).game
    page = phone(owner)
    page.goto(game.get_absolute_url())
    page.get_by_role("link", name="Correct").click()
    button(page, "Move Bram Oakes up").click()
    button(page, "Remove Cleo Marsh").click()
    button(page, "Preview").click()
    page.get_by_label("What was wrong?").fill("Misread my notes")
    button(page, "Publish").click()
    expect(page.locator("#history")).to_contain_text("Cleo Marsh removed: was 3rd")
    assert [name for _, name, _ in table(season)] == ["Bram Oakes", "Ada Quill", "Dave Smith"]


def test_a_pasted_list_outlasts_a_reload_and_a_slip_is_asked_about(phone, season, owner, players):
    page = start(phone(owner))
    page.get_by_role("link", name="Paste").click()
    page.get_by_label("The result").fill("Tonight:\n1st Dave Smtih\n2nd Ada Quill")
    page.reload()
    button(page, "Preview").click()
    page.get_by_label("Dave Smith").check()
    button(page, "Publish").click()
    expect(page.get_by_role("status")).to_contain_text(["Remembered “Dave Smtih”", "Published."])
    assert table(season)[0] == (1, "Dave Smith", 1580)


def test_a_result_can_be_entered_with_no_javascript(phone, season, owner, players):
    page = start(phone(owner, java_script_enabled=False))
    page.get_by_role("link", name="Type or paste the names instead").click()
    page.get_by_label("The result").fill("Cleo Marsh\nAda Quill")
    publish(page)
    assert table(season)[0][1] == "Cleo Marsh"


def test_enter_does_what_the_screen_offers_and_the_box_keeps_the_focus(phone, season, owner):
    add_players(season.league, owner, ["Ciarán O'Neill", "Dan Cole", "Sam Cole"])
    page = start(phone(owner))
    box = page.get_by_label("Find or add a player")
    box.click()
    for typed, offer in (("Neil", "adds “Neil”"), ("ciaran", "picks Ciarán"), ("Cole", "2nd")):
        page.keyboard.type(typed)
        expect(page.locator("#status")).to_contain_text(offer)
        page.keyboard.press("Enter")
        expect(box).to_be_focused()
    expect_order(page, "1 Neil (new)", "2 Ciarán")
    page.locator("#names").get_by_role("button", name="Sam Cole").click()
    expect(box).to_be_focused()


def test_a_suspended_player_is_marked_for_the_date_chosen(phone, season, owner, players):
    conduct.record_sanction(
        season.league, players[0], actor=owner, kind="bar", grounds="Abuse", starts_on=TUESDAY
    )
    page = start(phone(owner))
    ada = page.locator("#names").get_by_role("button", name="Ada Quill")
    expect(ada.get_by_text("Cannot play")).to_be_visible()
    page.get_by_label("Played on").fill("2027-01-04")
    expect(ada.get_by_text("Cannot play")).to_be_hidden()
