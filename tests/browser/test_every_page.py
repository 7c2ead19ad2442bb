import re
from collections import ChainMap
from functools import cache
from itertools import product

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from leagues.models import League, Player
from tests.access import audience_of
from tests.inventory import for_each_inventory, inventories

pytestmark = pytest.mark.browser

LONG_NAME = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
SCHEMES = {"visitor": "light", "outsider": "light", "owner": "dark", "office": "light"}
AXE = f"""window.axeViolations = async () => {{
    {AXE_SCRIPT};
    const found = await axe.run({{resultTypes: ["violations"]}});
    return found.violations.map((each) => each.id);
}}; undefined"""

BROKEN_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        for (const word of text.data.matchAll(/(?<!\S)\p{L}{2,10}(?!\S)/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const tops = new Set([...range.getClientRects()].map((line) => line.top));
            if (tops.size > 1) broken.push(`breaks ${word[0]}`);
        }
    }
    return broken;
}"""
"""Only a long word may be split across lines."""

markup_checked = set()
"""Axe is slow, so it sees each arrangement of tags and classes once, whatever the words."""


def faults_of(page):
    if not page.evaluate("'axeViolations' in window"):
        page.evaluate(AXE)
        page.add_init_script(AXE)  # Sending and compiling it for each address doubles the time.
    return page.evaluate("axeViolations()") + overflow_of(page)


def overflow_of(page):
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return ["scrolls sideways"] * too_wide + page.evaluate(BROKEN_WORDS)


def markup_of(response):
    main = response.text.partition("<main")[2]
    return frozenset(re.findall(r'<(\w+)(?:[^>]*? (?:class|type)="([^"]*)")?', main))


@for_each_inventory("pages")
def test_every_page_is_accessible_and_fits_a_phone(
    inventory, phone, people, browse, request, live_server
):
    addresses = inventory.pages(request.getfixturevalue)
    # An inventory may show another's page in a new state.
    audience = ChainMap(*map(audience_of, inventories("pages")))
    Player.objects.filter(name="Ada Quill").update(name=LONG_NAME)
    League.objects.update(name=LONG_NAME)
    clients = {who: browse(people[who]) for who in SCHEMES}
    visited, found = set(), []

    @cache
    def page_of(who):
        page = phone(people[who], color_scheme=SCHEMES[who])
        page.on("console", lambda note: note.type == "error" and found.append(note.text))
        page.on(
            "request", lambda sent: sent.url.startswith(live_server.url) or found.append(sent.url)
        )
        return page

    for (name, address), who in product(addresses.items(), SCHEMES):
        if who not in audience[name.partition("?")[0]]:
            continue
        response = clients[who].get(address)
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        if "<html" not in response.text:  # A fragment is checked in the page that holds it.
            continue
        # Another role visits too if it is shown anything more.
        if (name, markup := markup_of(response)) not in visited:
            visited.add((name, markup))
            page_of(who).goto(address)
            faults = (overflow_of if markup in markup_checked else faults_of)(page_of(who))
            markup_checked.add(markup)
            found += [(name, who, fault) for fault in faults]
    assert visited
    assert found == []


def test_faults_are_noticed_on_a_first_page_and_on_a_later_one(phone):
    page = phone()
    for _ in range(2):
        page.goto("/")
        page.evaluate("document.querySelector('main').append(new Image(999, 9))")
        assert "image-alt" in faults_of(page)


def test_a_word_that_is_split_across_lines_is_noticed(phone):
    page = phone()
    page.goto("/privacy/")
    assert overflow_of(page) == []
    page.evaluate("document.querySelector('h1').style.width = '2em'")
    assert overflow_of(page) == ["breaks Privacy"]
