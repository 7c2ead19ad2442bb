"""A player's links: to claim their page, to confirm their address, and to unsubscribe."""

from datetime import timedelta

from django.urls import reverse

from leagues.models import Player
from pubpoker.accounts.invitations import may_copy_account_links
from pubpoker.accounts.models import User
from pubpoker.shared.links import RowSigner, absolute, id_in

CLAIM_LIFETIME = timedelta(days=14)

_CLAIMS = RowSigner[Player](lambda player: f"claim:{player.claim_salt}", CLAIM_LIFETIME)
_CONFIRMATIONS = RowSigner[Player](
    lambda player: f"confirm-claim:{player.claim_salt}:{player.claim_email}", CLAIM_LIFETIME
)
_UNSUBSCRIBES = RowSigner[Player](lambda player: "unsubscribe")
_CLAIMABLE = Player.objects.filter(merged_into=None).exclude(claim_salt="")


def claim_link(player: Player) -> str | None:
    return absolute(reverse("claim", args=[claim_token(player)])) if player.claim_salt else None


def claim_token(player: Player) -> str:
    return _CLAIMS.sign(player)


def claimable_by(token: str) -> Player | None:
    return _CLAIMS.find(token, _CLAIMABLE)


def confirmation_link(player: Player) -> str:
    """For `claim_email` alone. Giving another address revokes it."""
    return absolute(reverse("confirm-claim", args=[_CONFIRMATIONS.sign(player)]))


def confirmation_to_copy(player: Player, *, reader: User) -> str | None:
    if player.claim_email and may_copy_account_links(reader):
        return confirmation_link(player)
    return None


def confirmable_by(token: str) -> Player | None:
    return _CONFIRMATIONS.find(token, _CLAIMABLE)


def unsubscribe_link(player: Player) -> str:
    return absolute(reverse("unsubscribe", args=[_UNSUBSCRIBES.sign(player)]))


def subscriber_id(token: str) -> str:
    """Empty for a forged token. A true one stays valid after its player has been deleted."""
    pk = id_in(token)
    return pk if _UNSUBSCRIBES.is_valid(token, Player(pk=pk)) else ""
