"""What a chat app shows for a link."""

from django import template

from leagues.models import Game, Season
from leagues.queries import summaries
from leagues.queries.games import SheetRow

register = template.Library()


@register.filter
def season_podium(season: Season) -> str:
    return summaries.podium(summaries.leaders(season, summaries.PODIUM))


@register.filter
def game_podium(game: Game, sheet: list[SheetRow]) -> str:
    return summaries.podium(summaries.finishers(game, (row.placing for row in sheet)))
