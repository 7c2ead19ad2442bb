"""The bounty on each player, as it stands for a season's next match."""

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
