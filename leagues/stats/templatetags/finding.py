"""Days, distances, directions and what is in play, for finding a game."""

import calendar
from urllib.parse import urlencode

from django import template

from leagues.models import League, Venue
from leagues.stats.queries.schedule import in_play

register = template.Library()


@register.simple_tag
def weekdays() -> list[tuple[int, str]]:
    return list(enumerate(calendar.day_name))


@register.filter
def in_miles(miles: float) -> str:
    return f"{miles:.1f} miles" if miles < 10 else f"{miles:,.0f} miles"


@register.filter
def directions(venue: Venue) -> str:
    """A plain link, which a phone opens in its map if it has that one."""
    destination = str(venue.position or f"{venue.name}, {venue.full_address}")
    return "https://www.google.com/maps/dir/?" + urlencode({"api": 1, "destination": destination})


@register.filter
def is_in_play(league: League) -> bool:
    return bool(in_play(league.pk))
