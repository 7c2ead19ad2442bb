"""What a season's page shows of its nights."""

from django import template

from leagues.models import Season
from leagues.queries import nights

register = template.Library()
register.simple_tag(nights.trophy_leaders)


@register.simple_tag
def nights_of(season: Season) -> list[nights.NightSummary]:
    """The latest first."""
    return nights.summarise(list(nights.played_nights(season).reverse()))
