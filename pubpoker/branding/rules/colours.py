"""Reading a colour, measuring contrast as WCAG 2 does, and making a colour lighter or darker."""

import colorsys
import re

DEFAULT_COLOUR = "#12432f"
"""Card-table green, whose shades are in `base.css`."""
BLACK, WHITE = "#000000", "#ffffff"

_HALVINGS = 12


def tidy_colour(typed: str) -> str | None:
    """As `#rrggbb`, from three or six hexadecimal digits. `None` if it is not a colour."""
    digits = typed.strip().lower().removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        return None
    return "#" + (digits if len(digits) == 6 else "".join(each * 2 for each in digits))


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = map(_linear, _channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(colour: str) -> str:
    """Black or white. One of them always reaches 4.5 to 1."""
    return max((WHITE, BLACK), key=lambda ink: contrast(ink, colour))


def shade(colour: str, wanted: float, strength: float = 1) -> str:
    """The same hue at the `wanted` luminance. A `strength` under 1 makes it greyer."""
    channels = _channels(colour)
    hue, _, saturation = colorsys.rgb_to_hls(*channels)
    # An off-white can be fully saturated, and would otherwise darken to a vivid colour.
    saturation = min(saturation, 4 * (max(channels) - min(channels))) * strength
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        lightness = (low + high) / 2
        found = _written(colorsys.hls_to_rgb(hue, lightness, saturation))
        low, high = (lightness, high) if luminance(found) < wanted else (low, lightness)
    return found


def within(colour: str, least: float, most: float) -> str:
    """The colour itself if its luminance is in that range, or else its nearest shade that is."""
    actual = luminance(colour)
    return colour if least <= actual <= most else shade(colour, min(max(actual, least), most))


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour.removeprefix("#"))]


def _written(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)
