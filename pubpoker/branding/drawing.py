"""The company's icons, from its logo or else from its initial."""

from io import BytesIO
from math import hypot

from PIL import Image, ImageDraw, ImageOps, ImageStat

from pubpoker.branding.rules.colours import WHITE, ink_on
from pubpoker.branding.rules.shades import shades_of
from pubpoker.shared.lettering import drawable, font

MARK_HEIGHT = 168
_WIDEST_MARK = 3 * MARK_HEIGHT
_SAFE_CIRCLE = 0.8
"""A phone may crop an icon to a circle of this share of its side."""
_PALE = 200
"""A logo that is lighter than this, out of 255, is lost on white."""


def initial_of(name: str) -> str:
    """Its first letter or digit that the font has, after any "The"."""
    letters = (each for each in name.upper().removeprefix("THE ") if drawable(each))
    return next(letters, "P")


def draw_icon(source: bytes | str, colour: str, side: int) -> Image.Image:
    """A square for a home screen or a tab. `source` is a logo's file, or an initial."""
    if isinstance(source, str):
        return _lettered(source, side, ground=colour, ink=ink_on(colour))
    logo = _opened(source)
    scale = _SAFE_CIRCLE * side / hypot(*logo.size)
    return _centred(_scaled(logo, scale), (side, side), _ground_for(logo, colour))


def draw_mark(source: bytes | str, colour: str) -> Image.Image:
    """For beside the name. It has its own ground, so that it shows on any colour."""
    if isinstance(source, str):
        return _lettered(source, MARK_HEIGHT, ground=ink_on(colour), ink=colour)
    logo = _opened(source)
    margin = MARK_HEIGHT // 6
    scale = min((_WIDEST_MARK - margin) / logo.width, (MARK_HEIGHT - margin) / logo.height)
    scaled = _scaled(logo, scale)
    frame = (max(scaled.width + margin, MARK_HEIGHT), MARK_HEIGHT)
    return _centred(scaled, frame, _ground_for(logo, colour))


def as_png(picture: Image.Image) -> bytes:
    written = BytesIO()
    picture.save(written, "PNG")
    return written.getvalue()


def _lettered(letter: str, side: int, *, ground: str, ink: str) -> Image.Image:
    picture = Image.new("RGB", (side, side), ground)
    middle = (side / 2, side * 0.49)
    ImageDraw.Draw(picture).text(middle, letter, ink, font(round(side * 0.68), "Bold"), anchor="mm")
    return picture


def _opened(content: bytes) -> Image.Image:
    """Without any clear margin."""
    logo = Image.open(BytesIO(content)).convert("RGBA")
    return logo.crop(logo.getbbox())


def _scaled(logo: Image.Image, scale: float) -> Image.Image:
    return logo.resize((max(1, round(logo.width * scale)), max(1, round(logo.height * scale))))


def _ground_for(logo: Image.Image, colour: str) -> str | tuple[int, ...]:
    """A solid logo's own background, or else one that it stands out from."""
    opacity = logo.getchannel("A")
    if opacity.getextrema() == (255, 255):
        return tuple(logo.crop((0, 0, 1, 1)).convert("RGB").tobytes())
    greys = ImageStat.Stat(ImageOps.grayscale(logo), opacity)
    is_pale = greys.sum[0] > _PALE * greys.count[0]
    return shades_of(colour).felt if is_pale else WHITE


def _centred(
    logo: Image.Image, size: tuple[int, int], ground: str | tuple[int, ...]
) -> Image.Image:
    picture = Image.new("RGB", size, ground)
    picture.paste(logo, ((size[0] - logo.width) // 2, (size[1] - logo.height) // 2), logo)
    return picture
