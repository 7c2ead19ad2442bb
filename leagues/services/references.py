"""Where this app stores players."""

from django.db.models import QuerySet

from leagues.free_text import FreeText
from leagues.handlers import FREE_TEXT, PLAYER_REFERENCES
from leagues.models import (
    Alias,
    Announcement,
    CorrectionRequest,
    DistinctPair,
    Draft,
    ExtensionRequest,
    GameVersion,
    Import,
    Merge,
    Night,
    Placing,
    Player,
    Report,
    RosterEntry,
    RosterRequest,
    RoundTotal,
    Sanction,
    Standing,
    Week,
)
from leagues.references import Moves, Rewrites, Stays, delete, keep
from leagues.services.closed_drafts import close_for_erasure
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.models import Mail

_GAMES_LEAGUE = "game__season__league"


def _clear_notes(entries: QuerySet[RosterEntry]) -> None:
    entries.update(note="")


def _make_permanent(merges: QuerySet[Merge]) -> None:
    merges.update(trail=None)


PLAYER_REFERENCES += [
    Moves(Placing, "entry", erase=keep),
    Moves(Placing, "knocked_out_by", erase=keep),
    Rewrites(GameVersion, "content", league=_GAMES_LEAGUE, erase=keep),
    Rewrites(CorrectionRequest, "content", league=_GAMES_LEAGUE, erase=keep),
    Rewrites(Draft, "content", league="season__league", disposable=True, erase=close_for_erasure),
    Rewrites(Draft, "answers", league="season__league", disposable=True, erase=close_for_erasure),
    Rewrites(Night, "name_order", league="season__league", disposable=True, erase=keep),
    Moves(Alias, "entry", disposable=True, erase=delete),
    Stays(DistinctPair, "one", erase=delete),
    Stays(DistinctPair, "other", erase=delete),
    Stays(Merge, "kept", erase=_make_permanent),
    Stays(Merge, "duplicate", erase=_make_permanent),
    Moves(RosterRequest, "player", one_per=("league",), disposable=True, erase=delete),
    Moves(Sanction, "player", erase=delete),
    # Earlier duplicates follow, so that an old id is always one step from its player.
    Moves(Player, "merged_into", erase=keep),
    # The merge itself joins the rosters, and then replays the seasons.
    Stays(RosterEntry, "player", erase=_clear_notes),
    Stays(Standing, "player", erase=keep),
    Stays(RoundTotal, "player", erase=keep),
]

FREE_TEXT += [
    FreeText(AuditEntry, "reason", "scope"),
    FreeText(Mail, "context", "context__league_id", key="answer"),
    FreeText(GameVersion, "reason", _GAMES_LEAGUE),
    FreeText(CorrectionRequest, "reason", _GAMES_LEAGUE),
    FreeText(CorrectionRequest, "answer", _GAMES_LEAGUE),
    FreeText(ExtensionRequest, "reason", "week__season__league"),
    FreeText(ExtensionRequest, "answer", "week__season__league"),
    FreeText(Week, "note", "season__league"),
    FreeText(Report, "message", "season__league"),
    FreeText(Report, "contact", "season__league"),
    FreeText(Sanction, "grounds", "league"),
    FreeText(Sanction, "lifted_because", "league"),
    FreeText(RosterEntry, "note", "league"),
    FreeText(Import, "reason", "league"),
    FreeText(Import, "failure", "league"),
    FreeText(Announcement, "subject"),
    FreeText(Announcement, "text"),
]
