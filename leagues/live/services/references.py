"""Where this app stores players."""

from typing import Any

from django.db.models import Q, QuerySet

from leagues.handlers import PLAYER_REFERENCES
from leagues.live.models import Tournament
from leagues.models import Player
from leagues.references import Blocks, keep


class _Names(Blocks):
    """A JSON column. Once the result is out, it is history and the game holds the facts."""

    def rows_of(self, player: Player) -> QuerySet[Any]:
        return self.rows.filter(**{f"{self.column}__icontains": player.pk})


PLAYER_REFERENCES += [
    _Names(
        Tournament,
        "state",
        when=Q(published_at=None),
        cause="{name} is in a live game. Publish it or throw it away first.",
        erase=keep,
    )
]
