"""What a game in play is worth."""

from collections.abc import Sequence
from decimal import Decimal

from leagues.models import Season
from leagues.queries.bounties import bounty_board
from scoring import casa


def bounties_on(entrants: Sequence[str], season: Season) -> dict[str, tuple[Decimal, Decimal]]:
    """Each one's bounty, and the points that it gives its collector in this field."""
    parameters = season.book.bounties
    if parameters is None:
        return {}
    board = {each.player.pk: each.bounty for each in bounty_board(season)}
    fresh = casa.bounty(Decimal(0), 0, parameters)
    bounties = {player: board.get(player, fresh) for player in entrants}
    scale = casa.bounty_scale(list(bounties.values()), parameters)
    return {player: (bounty, bounty * scale) for player, bounty in bounties.items()}
