"""Whether a pub's numbers are falling."""

from collections.abc import Sequence
from statistics import fmean

RECENT_GAMES = 3
FALLING = -20
"""A change, in per cent, that is more than a quiet week or two would explain."""


def trend(fields: Sequence[int]) -> int | None:
    """The last few games' size against the earlier ones', in per cent. None if it is too soon."""
    earlier, recent = fields[:-RECENT_GAMES], fields[-RECENT_GAMES:]
    if len(earlier) < RECENT_GAMES:
        return None
    return round(100 * (fmean(recent) / fmean(earlier) - 1))
