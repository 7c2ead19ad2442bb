"""The three answers to an offer, as a player and an organiser are both asked them."""

from dataclasses import dataclass
from typing import Protocol

from django.contrib.auth.models import AnonymousUser

from finals.models import Offer, SeatEvent
from finals.queries.seats import describe
from finals.services.answers import accept_offer, carry_offer, decline_offer
from pubpoker.accounts.models import User
from pubpoker.shared.dry_run import dry_run


class Answering(Protocol):
    def __call__(self, offer: Offer, *, actor: User | None) -> list[SeatEvent]: ...


@dataclass(frozen=True)
class Answer:
    give: Answering
    label: str
    warning: str = ""
    """For one that cannot be taken back."""

    def effects(self, offer: Offer, actor: User | None) -> list[str]:
        return describe(dry_run(lambda: self.give(offer, actor=actor)), actor or AnonymousUser())


ANSWERS = {
    "accept": Answer(accept_offer, "Accept the seat"),
    "decline": Answer(
        decline_offer,
        "Give up the seat",
        "It passes on at once, and only head office can give it back.",
    ),
    "carry": Answer(
        carry_offer,
        "Carry the seat over to May",
        "It cannot be carried a second time, and only head office can move it back to November.",
    ),
}
