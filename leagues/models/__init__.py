from leagues.models.company import Company
from leagues.models.conduct import Sanction
from leagues.models.drafts import ClosedDraft, Draft
from leagues.models.games import Game, GameVersion, Night, Placing, RoundTotal, Standing
from leagues.models.identity import Alias, DistinctPair, Merge
from leagues.models.imports import Import, ImportPart
from leagues.models.leagues import League, Membership, Region, Venue
from leagues.models.players import Player, RosterEntry, RosterRequest
from leagues.models.requests import (
    Announcement,
    CorrectionRequest,
    ExtensionRequest,
    Report,
    RequestState,
)
from leagues.models.seasons import Round, Season, Week
from leagues.models.stand_ins import StandIn

__all__ = [
    "Alias",
    "Announcement",
    "ClosedDraft",
    "Company",
    "CorrectionRequest",
    "DistinctPair",
    "Draft",
    "ExtensionRequest",
    "Game",
    "GameVersion",
    "Import",
    "ImportPart",
    "League",
    "Membership",
    "Merge",
    "Night",
    "Placing",
    "Player",
    "Region",
    "Report",
    "RequestState",
    "RosterEntry",
    "RosterRequest",
    "Round",
    "RoundTotal",
    "Sanction",
    "Season",
    "StandIn",
    "Standing",
    "Venue",
    "Week",
]
