"""Every shade that the site needs, from one colour.

Contrast depends on luminance alone. Each shade has its luminance fixed, or kept in a range, so text
is as readable in one hue as in any other.
"""

from dataclasses import asdict, dataclass
from functools import lru_cache

from pubpoker.branding.rules.colours import ink_on, shade, within


@dataclass(frozen=True)
class Shades:
    """Each is the CSS variable of the same name."""

    masthead: str
    on_masthead: str
    masthead_accent: str
    felt: str
    felt_glow: str
    felt_shadow: str
    felt_muted: str
    felt_link: str
    day_brand: str
    day_wash: str
    night_brand: str
    night_on_brand: str
    night_wash: str
    night_glow: str
    night_page: str
    night_card: str
    night_sunk: str
    night_line: str
    night_edge: str
    night_muted: str


@lru_cache(maxsize=16)
def shades_of(colour: str) -> Shades:
    return Shades(
        masthead=colour,
        on_masthead=ink_on(colour),
        masthead_accent=ink_on(colour),
        felt=within(colour, 0.015, 0.045),
        felt_glow=shade(colour, 0.07),
        felt_shadow=shade(colour, 0.012),
        felt_muted=shade(colour, 0.67, strength=0.4),
        felt_link=shade(colour, 0.69),
        day_brand=within(colour, 0.02, 0.13),
        day_wash=shade(colour, 0.83, strength=0.6),
        night_brand=within(colour, 0.4, 0.8),
        night_on_brand=shade(colour, 0.01),
        night_wash=shade(colour, 0.031, strength=0.6),
        night_glow=shade(colour, 0.022, strength=0.6),
        night_page=shade(colour, 0.007, strength=0.2),
        night_card=shade(colour, 0.015, strength=0.2),
        night_sunk=shade(colour, 0.029, strength=0.2),
        night_line=shade(colour, 0.042, strength=0.2),
        night_edge=shade(colour, 0.23, strength=0.08),
        night_muted=shade(colour, 0.44, strength=0.08),
    )


def stylesheet_of(colour: str) -> str:
    shades = asdict(shades_of(colour))
    lines = [f"  --{name.replace('_', '-')}: {value};" for name, value in shades.items()]
    return "\n".join([":root {", *lines, "}", ""])
