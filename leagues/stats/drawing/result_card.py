"""The first few places of a game, at the size that chat apps show for a link."""

from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageOps

from pubpoker.branding.drawing import as_png, draw_mark
from pubpoker.branding.rules.colours import DEFAULT_COLOUR
from pubpoker.branding.rules.shades import shades_of
from pubpoker.shared.lettering import drawable, fitted, font

WIDTH, HEIGHT = 1200, 630
LINES = 5
NAME_NOT_DRAWN = "Open the link for this name"

_MARGIN, _PADDING, _PLACE_WIDTH = 56, 28, 120
_TOP, _WINNER_HEIGHT, _LINE_HEIGHT, _GAP = 170, 108, 64, 8
_LOGO_BOX, _MORE_WIDTH = (280, 108), 220
_GOLD, _ON_GOLD, _ON_FELT = "#e5b94e", "#2b2004", "#faf6ec"


@dataclass(frozen=True)
class CardLine:
    place: str
    name: str
    score: str
    won: bool


@dataclass(frozen=True)
class ResultCard:
    league: str
    occasion: str
    lines: tuple[CardLine, ...]
    """All of them. Those that do not fit are counted."""
    site: str
    colour: str
    logo: bytes | None


def draw_card(card: ResultCard) -> bytes:
    """As a PNG."""
    felt, raised, muted = _colours(card.colour)
    picture = Image.new("RGB", (WIDTH, HEIGHT), felt)
    pen = ImageDraw.Draw(picture)
    left, right = _MARGIN, WIDTH - _MARGIN
    pen.rectangle((0, 0, WIDTH, 9), _GOLD)
    heading = (left, right)
    if card.logo:
        mark = ImageOps.contain(draw_mark(card.logo, card.colour), _LOGO_BOX)
        picture.paste(mark, (right - mark.width, 40))
        heading = (left, right - mark.width - _PADDING)
    _write(pen, drawable(card.league) or "Poker night", heading, 72, 62, "Bold", _ON_FELT)
    _write(pen, drawable(card.occasion), heading, 128, 34, "Regular", muted)
    top = _TOP
    for index, line in enumerate(card.lines[:LINES]):
        is_alone = index == 0 and sum(each.won for each in card.lines) == 1
        height = _WINNER_HEIGHT if is_alone else _LINE_HEIGHT
        _draw_line(pen, line, top, height, raised)
        top += height + _GAP
    if len(card.lines) > LINES:
        more = f"and {len(card.lines) - LINES} more"
        pen.text((left, HEIGHT - 34), more, muted, font(28), anchor="lm")
    site, chosen = fitted(drawable(card.site), right - left - _MORE_WIDTH, 28, "Semibold")
    pen.text((right, HEIGHT - 34), site, _GOLD, chosen, anchor="rm")
    return as_png(picture)


def _colours(colour: str) -> tuple[str, str, str]:
    """Of the ground, a line, and the lesser text."""
    if colour == DEFAULT_COLOUR:
        return colour, "#1b573e", "#bcd3c4"
    shades = shades_of(colour)
    return shades.felt, shades.felt_glow, shades.felt_muted


def _draw_line(
    pen: ImageDraw.ImageDraw, line: CardLine, top: int, height: int, raised: str
) -> None:
    ground, ink = (_GOLD, _ON_GOLD) if line.won else (raised, _ON_FELT)
    pen.rounded_rectangle((_MARGIN, top, WIDTH - _MARGIN, top + height), 16, ground)
    left, right, middle = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING, top + height // 2
    figures = font(42 if height == _WINNER_HEIGHT else 34, "Semibold")
    pen.text((left, middle), line.place, ink, figures, anchor="lm")
    pen.text((right, middle), line.score, ink, figures, anchor="rm")
    room = (left + _PLACE_WIDTH, right - figures.getlength(line.score) - _PADDING)
    if name := drawable(line.name):
        size = 64 if height == _WINNER_HEIGHT else 40
        _write(pen, name, room, middle, size, "Bold" if line.won else "Semibold", ink)
    else:
        _write(pen, NAME_NOT_DRAWN, room, middle, 34, "It", ink)


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    between: tuple[float, float],
    middle: int,
    size: int,
    weight: str,
    ink: str,
) -> None:
    left, right = between
    text, chosen = fitted(text, right - left, size, weight)
    pen.text((left, middle), text, ink, chosen, anchor="lm")
