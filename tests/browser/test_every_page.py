import re
from itertools import product

import pytest
from axe_playwright_python.sync_playwright import Axe

from leagues.models import League, Player
from tests.access import audience_of
from tests.tours import for_each_tour

pytestmark = pytest.mark.browser

LONG_NAME = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"


def faults_of(page):
    faults = [each["id"] for each in Axe().run(page).response["violations"]]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults


@for_each_tour("pages")
def test_every_page_is_accessible_and_fits_a_phone(tour, phone, people, browse, request):
    addresses, audience = tour.pages(request.getfixturevalue), audience_of(tour)
    Player.objects.filter(name="Ada Quill").update(name=LONG_NAME)
    League.objects.update(name=LONG_NAME)
    schemes = {"visitor": "light", "owner": "dark", "office": "light"}
    pages = {who: phone(people[who], color_scheme=scheme) for who, scheme in schemes.items()}
    seen, found = set(), {}
    for (name, address), who in product(addresses.items(), schemes):
        if who not in audience[name.partition("?")[0]]:
            continue
        response = browse(people[who]).get(address)
        if response.status_code != 200 or "text/html" not in response["Content-Type"]:
            continue
        # Axe is slow, so a page is looked at again only for someone who is shown more.
        if (
            shape := (name, *re.findall(r"<(\w+)", response.text.partition("<main")[2]))
        ) not in seen:
            seen.add(shape)
            pages[who].goto(address)
            found[name, who] = faults_of(pages[who])
    assert found
    assert {page: faults for page, faults in found.items() if faults} == {}
