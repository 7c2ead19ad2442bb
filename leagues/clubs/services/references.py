"""Where this app stores players."""

from leagues.clubs import models
from leagues.free_text import FreeText
from leagues.handlers import FREE_TEXT, PLAYER_REFERENCES
from leagues.references import Moves, delete, keep

PLAYER_REFERENCES += [
    Moves(models.Member, "entry", one_per=(), erase=delete),
    Moves(models.Fixture, "host", disposable=True, erase=keep),
    Moves(models.Reply, "entry", one_per=("fixture",), disposable=True, erase=delete),
    Moves(models.Reply, "brought_by", disposable=True, erase=keep),
    Moves(models.Vote, "asked_by", erase=keep),
    Moves(models.Ballot, "entry", one_per=("vote",), erase=keep),
    Moves(models.Cost, "paid_by", disposable=True, erase=keep),
    Moves(models.Share, "entry", disposable=True, erase=keep),
    Moves(models.Payment, "payer", disposable=True, erase=keep),
    Moves(models.Payment, "payee", disposable=True, erase=keep),
    Moves(models.HallEntry, "entry", one_per=("year", "summer"), disposable=True, erase=keep),
    Moves(models.EarlierRecord, "entry", one_per=(), erase=keep),
    Moves(
        models.Term, "entry", clash="Both are in the organisation, or standing for it.", erase=keep
    ),
]
FREE_TEXT.append(FreeText(models.Vote, "text", "league"))
