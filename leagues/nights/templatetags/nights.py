"""What a season's page shows of its nights."""

from django import template

from leagues.models import RosterEntry, Season
from leagues.nights.queries import nights
from scoring.scheme import Feature

register = template.Library()
register.simple_tag(nights.trophy_leaders)


@register.simple_tag
def nights_of(season: Season) -> list[nights.NightSummary]:
    """The latest first."""
    return nights.summarise(list(nights.played_nights(season).reverse()))


@register.simple_tag
def past_seasons(entry: RosterEntry) -> list[tuple[Season, bool]]:
    """The finished seasons with a trophy that they played in, and whether as a guest."""
    played = entry.league.seasons.filter(standings__player=entry.player_id)
    return [
        (season, entry.is_guest_in(season.pk))
        for season in played
        if season.has_ended and Feature.NIGHTS in season.book.features
    ]
