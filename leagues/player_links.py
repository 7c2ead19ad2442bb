"""A player's links, to claim their page and to stop mail. They are signed, and stored nowhere."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse

from leagues.models import Player
from pubpoker.accounts.models import User
from pubpoker.shared.links import absolute

CLAIM_LIFETIME = timedelta(days=14)


def claim_link(player: Player) -> str | None:
    return absolute(reverse("claim", args=[claim_token(player)])) if player.claim_salt else None


def claim_token(player: Player) -> str:
    return _claims(player).sign(player.pk)


def claimable_by(token: str) -> Player | None:
    return _signed_by(_claims, token)


def confirmation_link(player: Player) -> str:
    """For `claim_email` alone. It dies when another address is given."""
    return absolute(reverse("confirm-claim", args=[_confirmations(player).sign(player.pk)]))


def confirmation_to_copy(player: Player, *, reader: User) -> str | None:
    """With no mail server, head office passes it on. Nobody else may, as it opens an account."""
    if player.claim_email and reader.is_head_office and not settings.HAS_MAIL_SERVER:
        return confirmation_link(player)
    return None


def confirmable_by(token: str) -> Player | None:
    return _signed_by(_confirmations, token)


def unsubscribe_link(player: Player) -> str:
    return absolute(reverse("unsubscribe", args=[_subscriptions().sign(player.pk)]))


def subscriber_id(token: str) -> str:
    """Empty for a link that is not ours."""
    try:
        return _subscriptions().unsign(token)
    except signing.BadSignature:
        return ""


def _signed_by(signer: Callable[[Player], signing.TimestampSigner], token: str) -> Player | None:
    linked = Player.objects.filter(merged_into=None).exclude(claim_salt="")
    player = linked.filter(pk=token.partition(".")[0]).first()
    try:
        return player if player and signer(player).unsign(token, CLAIM_LIFETIME) else None
    except signing.BadSignature:
        return None


def _confirmations(player: Player) -> signing.TimestampSigner:
    salt = f"confirm-claim:{player.claim_salt}:{player.claim_email}"
    return signing.TimestampSigner(salt=salt, sep=".")


def _claims(player: Player) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"claim:{player.claim_salt}", sep=".")


def _subscriptions() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
