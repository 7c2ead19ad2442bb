from collections.abc import Mapping

from django import template

from leagues.access import Reader
from leagues.models import League, Player
from leagues.queries.names import league_name_for, page_labels

register = template.Library()


@register.filter
def called_in(player: Player, league: League | None) -> str:
    """The player's name, told apart from any namesake's in that league."""
    return called_among(player, page_labels(league) if league else None)


@register.filter
def called_among(player: Player, labels: Mapping[str, str] | None) -> str:
    """The same on a page that lists players of many leagues, given its `labels_across`."""
    return (labels or {}).get(player.pk, player.name)


@register.filter
def name_for(league: League, reader: Reader) -> str:
    """The league's name, told apart from any namesake that the reader organises."""
    return league_name_for(league, reader)
