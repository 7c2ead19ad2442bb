"""A player taking charge of their own page."""

from django.db import transaction

from leagues.models import Player
from leagues.models.leagues import new_secret
from leagues.player_links import claimable_by
from leagues.services.locking import lock_one
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for
from pubpoker.audit.services import Action
from pubpoker.outbox.services import queue_mail
from pubpoker.problems import Problem, Refused

LINK_MADE = Action("privacy.link_made", "made a link for {player} to claim their page")
CLAIMED = Action("privacy.claimed", "let an account claim the page of {player}")
RELEASED = Action("privacy.released", "ended any claim to the page of {player}")

DEAD_LINK = Problem(
    "dead_link",
    "This link has been used or has expired. Ask your organiser for a new one.",
    "token",
)


@transaction.atomic
def make_claim_link(player: Player, *, actor: User) -> Player:
    """A link that is already out there goes on working."""
    player = lock_one(Player.objects.select_related("home_league"), player.pk)
    if player.account_id:
        raise Refused(Problem("claimed", "This page has been claimed.", conflict=True))
    if not player.claim_salt:
        player.claim_salt = new_secret()
        player.save(update_fields=["claim_salt"])
        LINK_MADE.record(actor, league=player.home_league, player=player)
    return player


@transaction.atomic
def claim_page(token: str, account: User) -> Player:
    """This spends the link."""
    player = claimable_by(token)
    unspent = Player.objects.filter(pk=player.pk, claim_salt=player.claim_salt) if player else None
    if not player or unspent is None or not unspent.update(account=account, claim_salt=""):
        raise Refused(DEAD_LINK)
    CLAIMED.record(account, league=player.home_league, player=player)
    player.refresh_from_db()
    return player


@transaction.atomic
def claim_page_by_mail(token: str, email: str) -> None:
    """For someone with no account. Only whoever reads that address's mail can then get in."""
    account = account_for(email)
    player = claim_page(token, account)
    key = f"claimed:{player.pk}:{new_secret()}"
    queue_mail(key, [account.email], "player_claimed", user=account.pk, player=player.pk)


@transaction.atomic
def release_page(player: Player, *, actor: User) -> None:
    """Revoke its link, or take it back from the account that claimed it."""
    held = Player.objects.filter(pk=player.pk).exclude(account=None, claim_salt="")
    if held.update(account=None, claim_salt=""):
        RELEASED.record(actor, league=player.home_league, player=player)
