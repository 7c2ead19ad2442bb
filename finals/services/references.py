"""Where this app stores players."""

from finals.models import (
    Award,
    Choice,
    Draw,
    Final,
    FinalDraft,
    Finisher,
    Offer,
    Payment,
    Qualification,
    ResultVersion,
    SeatEvent,
    StaysHome,
)
from leagues.handlers import PLAYER_REFERENCES
from leagues.references import Moves, Rewrites, delete, keep

PLAYER_REFERENCES += [
    Moves(Finisher, "player", clash="Both played in one final.", erase=keep),
    Moves(Offer, "player", clash="Both hold a seat, and one person can hold only one.", erase=keep),
    Moves(SeatEvent, "player", erase=keep),
    Moves(Award, "player", erase=keep),
    Moves(Draw, "player", clash="Both took part in one draw.", erase=keep),
    Moves(Choice, "player", erase=keep),
    Moves(StaysHome, "player", erase=keep),
    Moves(Payment, "player", erase=keep),
    Rewrites(Qualification, "standings", league="season__league", erase=keep),
    Rewrites(ResultVersion, "content", erase=keep),
    Rewrites(Final, "already_seated", erase=keep),
    Rewrites(FinalDraft, "content", disposable=True, erase=delete),
    Rewrites(FinalDraft, "answers", disposable=True, erase=delete),
]
