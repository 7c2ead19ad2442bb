"""A player's links, to claim their page and to stop mail. They are signed, and stored nowhere."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from leagues.models import Player
from pubpoker.links import absolute

CLAIM_LIFETIME = timedelta(days=14)


def claim_link(player: Player) -> str | None:
    return absolute(reverse("claim", args=[claim_token(player)])) if player.claim_salt else None


def claim_token(player: Player) -> str:
    return _claims(player).sign(player.pk)


def claimable_by(token: str) -> Player | None:
    linked = Player.objects.filter(merged_into=None).exclude(claim_salt="")
    player = linked.filter(pk=token.partition(".")[0]).first()
    try:
        return player if player and _claims(player).unsign(token, CLAIM_LIFETIME) else None
    except signing.BadSignature:
        return None


def unsubscribe_link(player: Player) -> str:
    return absolute(reverse("unsubscribe", args=[_subscriptions().sign(player.pk)]))


def subscriber_id(token: str) -> str:
    """Empty for a link that is not ours."""
    try:
        return _subscriptions().unsign(token)
    except signing.BadSignature:
        return ""


def _claims(player: Player) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"claim:{player.claim_salt}", sep=".")


def _subscriptions() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
