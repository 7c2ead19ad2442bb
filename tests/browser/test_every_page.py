import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from leagues.models import League, Player

pytestmark = pytest.mark.browser

LONG_NAME = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"


def faults_of(page):
    faults = [each["id"] for each in Axe().run(page).response["violations"]]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults


@pytest.mark.parametrize(
    ("who", "scheme"), [("office", "light"), ("owner", "dark"), (None, "light")]
)
def test_every_page_is_accessible_and_fits_a_phone(phone, world, request, who, scheme):
    Player.objects.filter(name="Ada Quill").update(name=LONG_NAME)
    League.objects.update(name=LONG_NAME)
    user = request.getfixturevalue(who) if who else None
    client = Client()
    if user:
        client.force_login(user)
    page = phone(user, color_scheme=scheme)
    addresses = [
        *world.addresses.values(),
        *(f"{world.addresses['enter']}?way={way}" for way in ("paste", "upload")),
    ]
    found = {}
    for address in addresses:
        response = client.get(address)
        if response.status_code == 200 and "text/html" in response["Content-Type"]:
            page.goto(address)
            found[address] = faults_of(page)
    assert len(found) > 8
    assert {address: faults for address, faults in found.items() if faults} == {}
