"""What a chat app shows for a link."""

from django import template

from leagues.access import shows_money_to_all
from leagues.models import Game
from leagues.queries.games import PODIUM, SheetRow, finishers, podium, table_row
from leagues.queries.names import page_labels
from leagues.queries.tables import SeasonPage
from leagues.rules.figures import figures_of
from leagues.stats.queries.result_cards import picture_path
from pubpoker.branding.models import Brand

register = template.Library()


@register.filter
def picture_address(game: Game, brand: Brand) -> str:
    """A new look makes a new picture too."""
    return f"{picture_path(game)}{brand.revision}"


@register.filter
def season_podium(table: SeasonPage) -> str:
    labels, standings = page_labels(table.season.league), (row.standing for row in table.rows)
    figures = figures_of(table.season.book, with_money=shows_money_to_all(table.season))
    top = (each for each in standings if each.rank <= PODIUM)
    return podium(table_row(figures, labels[each.player_id], each) for each in top)


@register.filter
def game_podium(game: Game, sheet: list[SheetRow]) -> str:
    return podium(finishers(game, (row.placing for row in sheet)))
