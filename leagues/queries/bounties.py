"""The bounty on each player, as it stands for a season's next match."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from leagues.models import Player, Season
from leagues.sheets.names import name_key
from scoring import casa
from scoring.ranking import PRECISION


@dataclass(frozen=True)
class Bounty:
    player: Player
    bounty: Decimal
    points: Decimal
    played: int


def bounty_board(season: Season) -> list[Bounty]:
    """Everyone in the table or still coming, highest first. Empty for a book with no bounties."""
    parameters = season.book.bounties
    if parameters is None:
        return []
    coming = Player.objects.filter(
        roster_entries__league=season.league_id, roster_entries__active=True
    )
    records = {player: (Decimal(0), 0) for player in coming}
    for standing in season.standings.select_related("player"):
        records[standing.player] = standing.points, standing.played
    board = (
        Bounty(player, casa.bounty(points, played, parameters).quantize(PRECISION), points, played)
        for player, (points, played) in records.items()
    )
    return sorted(board, key=lambda each: (-each.bounty, name_key(each.player.name)))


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
