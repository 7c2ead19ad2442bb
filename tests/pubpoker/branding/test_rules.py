import re
from dataclasses import asdict
from itertools import product

import pytest
from hypothesis import example, given, strategies

from pubpoker.branding.drawing import draw_icon, draw_mark, initial_of
from pubpoker.branding.rules.colours import contrast, tidy_colour
from pubpoker.branding.rules.contacts import contact_parts
from pubpoker.branding.rules.shades import shades_of
from pubpoker.config.folders import bundled
from tests.pictures import picture_file

BASE_CSS = (bundled("static") / "css/base.css").read_text()
TEXT, OUTLINE = 4.5, 3

# Each is the least contrast, what is drawn, and what it is drawn on.
IN_BOTH_THEMES = [
    (TEXT, "brand ink muted green amber red", "page card sunk brand-wash"),
    (TEXT, "on-brand", "brand red"),
    (OUTLINE, "edge", "page card"),
    (TEXT, "on-masthead masthead-accent", "masthead"),
    (TEXT, "on-felt gold felt-muted felt-link", "felt felt-glow felt-shadow"),
    (TEXT, "felt", "white"),
]
ON_THE_TV = [(TEXT, "ink muted gold amber", "night-glow page card")]


def palette(colour, theme):
    """The site's own variables, with the company's laid over them as a browser would."""
    root = BASE_CSS.partition("}")[0]
    own = {name.replace("_", "-"): each for name, each in asdict(shades_of(colour)).items()}
    variables = dict(re.findall(r"--([\w-]+): (.+);", root)) | own | {"white": "#fff"}

    def value(text):
        if both := re.fullmatch(r"light-dark\((.+), (.+)\)", text):
            return value(both[1 if theme == "light" else 2])
        if other := re.fullmatch(r"var\(--(.+)\)", text):
            return value(variables[other[1]])
        return tidy_colour(text)

    return lambda name: value(variables[name])


def unreadable(colour):
    return [
        (theme, ink, ground)
        for theme, pairs in (("light", IN_BOTH_THEMES), ("dark", IN_BOTH_THEMES + ON_THE_TV))
        for colours in [palette(colour, theme)]
        for least, inks, grounds in pairs
        for ink, ground in product(inks.split(), grounds.split())
        if contrast(colours(ink), colours(ground)) < least
    ]


@given(strategies.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
@example("#ffff00")
@example("#ffffff")
@example("#000000")
@example("#0000ff")
@example("#767676")
def test_text_is_readable_whatever_the_colour(colour):
    assert unreadable(colour) == []


def test_every_shade_is_used_by_a_stylesheet():
    css = "".join(each.read_text() for each in bundled("static").glob("css/**/*.css"))
    names = [each.replace("_", "-") for each in asdict(shades_of("#123456"))]
    assert [name for name in names if not re.search(rf"var\(--{name}[,)]", css)] == []


def test_contrast_agrees_with_published_figures():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)
    assert contrast("#0000ff", "#ffffff") == pytest.approx(8.59, abs=0.005)


def test_a_colour_that_is_readable_is_used_as_it_is():
    shades = shades_of("#1a4fa0")
    assert shades.masthead == shades.day_brand == "#1a4fa0"


@pytest.mark.parametrize(
    ("contact", "targets"),
    [
        ("jo.o'neil@example.co.uk", ["mailto:jo.o'neil@example.co.uk"]),
        ("0113 496 0000", ["tel:01134960000"]),
        ("+44 (0)113 496 0000", ["tel:+441134960000"]),
        ("(0113) 496-0000", ["tel:01134960000"]),
        ("0113 496 0000 9-5", ["tel:01134960000"]),
        ("0113 496 0000 9am to 5pm", ["tel:01134960000"]),
        ("0113 496 0000 10:00 to 16:00", ["tel:01134960000"]),
        ("example.org/help", ["https://example.org/help"]),
        ("See www.example.org.", ["https://www.example.org"]),
        ("07700 900123 or jo@example.org", ["tel:07700900123", "mailto:jo@example.org"]),
        ("Ask Jo at the bar, 7-11", []),
        ("javascript:alert(1)", []),
    ],
)
def test_a_contact_links_what_can_be_linked_and_keeps_every_word(contact, targets):
    parts = list(contact_parts(contact))
    assert [target for _, target in parts if target] == targets
    assert "".join(text for text, _ in parts) == contact


@pytest.mark.parametrize(
    ("name", "initial"), [("The Nuts League", "N"), ("♠ élan", "É"), ("888", "8"), ("扑克", "P")]
)
def test_an_initial_is_one_that_can_be_drawn(name, initial):
    assert initial_of(name) == initial


@pytest.mark.parametrize("ink", [(255, 255, 255, 250), (0, 0, 0, 250), (26, 79, 160, 250)])
def test_a_clear_logo_stands_out_from_its_ground(ink):
    logo = picture_file((300, 100), ink, "PNG", "RGBA").read()
    for picture in (draw_icon(logo, "#1a4fa0", 192), draw_mark(logo, "#1a4fa0")):
        spots = [(0, 0), (picture.width // 2, picture.height // 2)]
        assert contrast(*(f"#{bytes(picture.getpixel(each)).hex()}" for each in spots)) > 3


@pytest.mark.parametrize("size", [(1, 1), (512, 1), (1, 512)])
@pytest.mark.parametrize("opacity", [0, 255])
def test_any_logo_makes_an_icon(size, opacity):
    logo = picture_file(size, (9, 9, 9, opacity), "PNG", "RGBA").read()
    assert draw_icon(logo, "#1a4fa0", 192).size == (192, 192)
    assert draw_mark(logo, "#1a4fa0").height == 168
