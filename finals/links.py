"""The private link from which a player answers an offer."""

from django.urls import reverse

from finals.models import Offer
from pubpoker.shared.links import RowSigner, absolute

_SIGNER = RowSigner[Offer](lambda offer: f"offer:{offer.link_version}")


def offer_link(offer: Offer) -> str:
    return absolute(reverse("answer-offer", args=[_SIGNER.sign(offer)]))


def linked_offer(token: str) -> Offer | None:
    offers = Offer.objects.select_related("final__championship", "player", "league")
    return _SIGNER.find(token, offers)
