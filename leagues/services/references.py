"""Where this app stores players."""

from leagues.handlers import PLAYER_REFERENCES
from leagues.models import (
    CorrectionRequest,
    Draft,
    GameVersion,
    Placing,
    Player,
    RosterEntry,
    Standing,
)
from leagues.references import Moves, Rewrites, Stays, delete, keep

_GAMES_LEAGUE = "game__season__league"

PLAYER_REFERENCES += [
    Moves(Placing, "entry", erase=keep),
    Moves(Placing, "knocked_out_by", erase=keep),
    Rewrites(GameVersion, "content", league=_GAMES_LEAGUE, erase=keep),
    Rewrites(CorrectionRequest, "content", league=_GAMES_LEAGUE, erase=keep),
    Rewrites(Draft, "content", league="season__league", disposable=True, erase=delete),
    Rewrites(Draft, "answers", league="season__league", disposable=True, erase=delete),
    # Earlier duplicates follow, so that an old id is always one step from its player.
    Moves(Player, "merged_into", erase=keep),
    # The merge itself joins the rosters, and then replays the seasons.
    Stays(RosterEntry, "player", erase=keep),
    Stays(Standing, "player", erase=keep),
]
