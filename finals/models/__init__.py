from finals.models.decisions import Choice, Draw, Eligibility, Payment, StaysHome
from finals.models.finals import Championship, Final, Manager
from finals.models.results import Award, FinalDraft, Finisher, ResultVersion
from finals.models.seats import Offer, Qualification, Seat, SeatEvent

__all__ = [
    "Award",
    "Championship",
    "Choice",
    "Draw",
    "Eligibility",
    "Final",
    "FinalDraft",
    "Finisher",
    "Manager",
    "Offer",
    "Payment",
    "Qualification",
    "ResultVersion",
    "Seat",
    "SeatEvent",
    "StaysHome",
]
