"""Fitting people's text to a width, in a font that has Latin, Greek and Cyrillic letters."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

ELLIPSIS = "…"
_NOT_A_CHARACTER = "\uffff"
_SMALLEST = 28
"""Text shrinks to this size before it is cut short."""


@lru_cache(maxsize=64)
def font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """Emoji are left out. An ellipsis stands for words in another script, so none is misspelt.

    It is empty if no word is left.
    """
    words = map(_drawable_word, unicodedata.normalize("NFC", text).split())
    kept = re.sub(f"{ELLIPSIS}( {ELLIPSIS})+", ELLIPSIS, " ".join(filter(None, words)))
    return kept if any(each.isalnum() for each in kept) else ""


def fitted(text: str, width: float, size: int, weight: str) -> tuple[str, ImageFont.FreeTypeFont]:
    while size > _SMALLEST and font(size, weight).getlength(text) > width:
        size -= 2
    chosen = font(size, weight)
    while len(text) > 1 and chosen.getlength(text) > width:
        text = text.removesuffix(ELLIPSIS)[:-1].rstrip() + ELLIPSIS
    return text, chosen


def _drawable_word(word: str) -> str:
    if any(each.isalnum() and not _has_glyph(each) for each in word):
        return ELLIPSIS
    return "".join(filter(_has_glyph, word))


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    """A font draws the same empty box for all that it lacks."""
    sample = font(24)
    return bytes(sample.getmask(character)) != bytes(sample.getmask(_NOT_A_CHARACTER))
