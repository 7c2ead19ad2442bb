"""The private link from which a player answers an offer. It is signed, and stored nowhere."""

from django.core import signing
from django.urls import reverse

from finals.models import Offer
from pubpoker.shared.links import absolute


def _signer(offer: Offer) -> signing.Signer:
    return signing.Signer(salt=f"offer:{offer.link_version}", sep=".")


def offer_link(offer: Offer) -> str:
    return absolute(reverse("answer-offer", args=[_signer(offer).sign(offer.pk)]))


def linked_offer(token: str) -> Offer | None:
    offers = Offer.objects.select_related("final__championship", "player", "league")
    offer = offers.filter(pk=token.partition(".")[0]).first()
    if offer:
        try:
            _signer(offer).unsign(token)
        except signing.BadSignature:
            return None
    return offer
