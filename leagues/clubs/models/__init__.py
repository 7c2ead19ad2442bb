from leagues.clubs.models.clubs import Club, Member
from leagues.clubs.models.fixtures import Fixture, Reply
from leagues.clubs.models.honours import EarlierRecord, HallEntry, Term
from leagues.clubs.models.kitty import Cost, Payment, Share
from leagues.clubs.models.votes import Ballot, Vote

__all__ = [
    "Ballot",
    "Club",
    "Cost",
    "EarlierRecord",
    "Fixture",
    "HallEntry",
    "Member",
    "Payment",
    "Reply",
    "Share",
    "Term",
    "Vote",
]
