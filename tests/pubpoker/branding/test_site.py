import pytest
from allauth.mfa.adapter import get_adapter
from django.db import OperationalError
from django.urls import reverse

from leagues.services import games
from pubpoker.audit.models import AuditEntry
from pubpoker.branding import addresses
from pubpoker.branding.models import Brand
from pubpoker.branding.rules.shades import shades_of
from pubpoker.branding.services import change_brand, clean_logo, set_logo
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.services import queue_mail
from pubpoker.pictures.models import Picture
from pubpoker.server.views import server_error
from pubpoker.shared.problems import Refused
from tests.build import entry
from tests.pictures import opened, picture_file

NORTHERN = {"name": "Northern Poker", "colour": "#a3162a", "about": "", "contact": "jo@example.org"}
CONTACT_LINK = '<a href="mailto:jo@example.org">'


@pytest.fixture
def brand(office):
    return change_brand(actor=office, **NORTHERN)


@pytest.fixture
def game(season, players, owner):
    return games.publish_game(season, entry(players), actor=owner).game


def test_with_nothing_set_a_page_loads_nothing_more_and_writes_nothing(office, browse):
    assert "/brand/" not in browse().get("/").text
    assert browse().get(reverse("manifest")).json()["icons"][0]["src"] == "/static/icons/192.png"
    assert not Brand.objects.exists()


def test_what_is_typed_is_tidied_and_a_repeat_changes_nothing(office):
    first = change_brand(actor=office, name=" Northern\r\nPoker ", colour="FC0")
    again = change_brand(actor=office, name="Northern Poker", colour="#ffcc00")
    assert (again.name, again.colour) == ("Northern Poker", "#ffcc00")
    assert again.revision == first.revision
    assert AuditEntry.objects.filter(action="brand.changed").count() == 1
    assert not change_brand(actor=office, name="", colour="").has_own_look


@pytest.mark.parametrize(
    ("field", "typed"),
    [("colour", "red"), ("name", "x" * 41), ("name", "=?utf-8?q?a=0Ab?="), ("name", "a\x1bb")],
)
def test_a_bad_value_is_refused_beside_its_field(brand, office, field, typed):
    with pytest.raises(Refused) as refused:
        change_brand(actor=office, contact="", **{field: typed})
    assert [each.attr for each in refused.value.problems] == [field]
    assert Brand.current().revision == brand.revision


def test_a_preview_wears_the_look_and_saves_nothing(office, browse):
    preview = browse(office).post(reverse("brand"), NORTHERN)
    assert "/brand/a3162a/N/mark.png" in preview.text
    assert not Brand.objects.exists()
    browse(office).post(reverse("brand"), NORTHERN | {"seen": "save"})
    assert Brand.objects.values(*NORTHERN).get() == NORTHERN


@pytest.mark.usefixtures("page_cache")
def test_every_cached_page_and_picture_changes_at_once(game, office, browse):
    pages = ["/", reverse("embed", args=[game.league.pk])]
    pages += [each.get_absolute_url() for each in (game, game.season, game.league)]
    for colour in ("#a3162a", "#1a4fa0"):
        brand = change_brand(actor=office, colour=colour)
        sheet = addresses.stylesheet_path(brand)
        assert [page for page in pages if sheet not in browse().get(page).text] == []
        picture = opened(browse().get(reverse("game-picture", args=[game.pk])).content)
        assert f"#{bytes(picture.getpixel((5, 300))).hex()}" == shades_of(colour).felt


def test_the_stylesheet_and_icons_are_kept_for_a_year(brand, browse, django_assert_num_queries):
    for path in (addresses.stylesheet_path, addresses.icon_path, addresses.mark_path):
        with django_assert_num_queries(0):
            reply = browse().get(path(brand))
        assert "max-age=31536000" in reply["Cache-Control"]


def test_the_home_screen_follows_the_logo(brand, office, as_office, browse):
    def icon():
        path = browse().get(reverse("manifest")).json()["icons"][1]["src"]
        return path, opened(browse().get(path).content)

    lettered, picture = icon()
    assert (picture.size, picture.getpixel((0, 0))) == ((512, 512), (0xA3, 0x16, 0x2A))
    browse(office).post(reverse("logo"), {"file": picture_file(colour="black")})
    from_logo, picture = icon()
    assert picture.getpixel((256, 256)) == (0, 0, 0)
    as_office.delete("company/logo/")
    assert icon()[0] == lettered
    assert browse().get(from_logo).status_code == 404
    assert not Picture.objects.exists()


def test_a_poster_and_a_calendar_carry_the_brand(brand, league, office, browse):
    brand = set_logo(actor=office, picture=clean_logo(picture_file()))
    poster = browse().get(reverse("poster", args=[league.pk])).text.partition("<article")[2]
    assert addresses.mark_path(brand) in poster
    assert brand.name in poster.partition("</article>")[0]
    assert f"X-WR-CALNAME:{league.name} · {brand.name}" in browse().get(league.calendar_url).text


def test_typed_markup_stays_text(office, browse):
    typed = '<i>"x'
    change_brand(actor=office, name=typed, about=typed, contact=f"www.example.org/{typed}")
    for page in ("/", reverse("brand"), reverse("privacy")):
        assert "<i>" not in browse(office).get(page).text


def test_a_dead_end_gives_the_contact_if_there_is_one(office, owner, browse):
    def dead_ends():
        replies = browse().get(reverse("account_signup")), browse(owner).get(reverse("board"))
        return [each.text.partition("<main")[2].partition("</main>")[0] for each in replies]

    assert "ask head office.</p>" in dead_ends()[0]
    change_brand(actor=office, **NORTHERN)
    assert [CONTACT_LINK in each for each in dead_ends()] == [True, True]


@pytest.mark.parametrize(("error", "named"), [(ValueError, True), (OperationalError, False)])
def test_an_error_page_has_the_name_unless_the_database_failed(brand, rf, error, named):
    try:
        raise error
    except error:
        page = server_error(rf.get("/")).text
    assert (brand.name in page) is named


@pytest.mark.parametrize("name", ['Jo & Al\'s "Aces", <x@y.z>', "Покер, Север: " + "ж" * 26])
def test_mail_is_from_the_company_and_its_name_stays_text(name, office, smtp, browse):
    change_brand(actor=office, name=name, contact="0113 496 0000")
    queue_mail("test", [office.email], "invitation", role="staff", user=office.pk)
    deliver_waiting()
    browse().post(reverse("account_request_login_code"), {"email": office.email})
    assert len(smtp.taken) == 2
    for message in smtp.taken:
        [sender] = message["From"].addresses
        assert (sender.display_name, sender.username) == (name, "no-reply")
        assert name in message["Subject"]
        assert message.get_content().splitlines()[-2:] == [name, "0113 496 0000"]


def test_an_authenticator_app_is_given_the_name(office):
    change_brand(actor=office, name="Poker: North")
    address = get_adapter().build_totp_url(office, "SECRET")
    assert "issuer=Poker%20North" in address
