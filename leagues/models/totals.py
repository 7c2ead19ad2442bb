from django.db import models

from leagues.models.players import Player
from leagues.models.seasons import Round


class RoundTotal(models.Model):
    """A player's points in a round's public leagues. Only `update_round_totals` writes it.

    It is derived from the standings, and is stored so that the top of the national table comes
    from an index and not from a sum over every pub.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="totals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="round_totals")
    points = models.DecimalField(max_digits=24, decimal_places=9, default=0)
    played = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_total_each")]
        indexes = [models.Index(fields=["round", "-points"], name="round_totals_by_points")]

    def __str__(self) -> str:
        return f"total of {self.player_id} in round {self.round_id}"
