"""Who may read a members league: its members, and whoever has its secret link."""

from django.db import transaction

from leagues.models import League, Membership
from leagues.models.leagues import new_secret
from leagues.services.daily_limits import INVITATIONS
from leagues.services.locking import lock_one
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for, send_invitation
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused

MEMBER_ADDED = Action("member.added", "made {user} a member of {league}")
MEMBER_REMOVED = Action("member.removed", "removed {user} as a member of {league}")
LINK_MADE = Action("secret_link.made", "made a secret link to {league}")
LINK_REVOKED = Action("secret_link.revoked", "revoked the secret link to {league}")
KEY_REPLACED = Action("calendar.replaced", "gave the calendar of {league} a new address")


@transaction.atomic
def add_member(league: League, email: str, *, actor: User) -> tuple[User, bool]:
    """Make an address a member at once, and invite it. Also returns whether it is new."""
    INVITATIONS.check(actor)
    league = lock_one(League.objects.all(), league.pk)
    user = account_for(email)
    membership, added = league.memberships.get_or_create(
        user=user, defaults={"role": Membership.Role.MEMBER}
    )
    if membership.role == Membership.Role.ORGANISER:
        detail = f"{user.email} is an organiser, and so can already read everything."
        raise Refused(Problem("already_organiser", detail, "email", conflict=True))
    if added:
        MEMBER_ADDED.record(actor, league=league, user=user)
        page = league.get_absolute_url()
        send_invitation(user, "member_invitation", actor=actor, league=league.name, page=page)
    return user, added


@transaction.atomic
def remove_member(league: League, user: User, *, actor: User) -> None:
    league = lock_one(League.objects.all(), league.pk)
    removed, _ = league.memberships.filter(user=user, role=Membership.Role.MEMBER).delete()
    if removed:
        MEMBER_REMOVED.record(actor, league=league, user=user)


@transaction.atomic
def make_secret_link(league: League, *, actor: User) -> tuple[League, bool]:
    """A link that is already out there goes on working. Also says whether this one is new."""
    league = lock_one(League.objects.all(), league.pk)
    if league.secret:
        return league, False
    league.secret = new_secret()
    league.save(update_fields=["secret"])
    LINK_MADE.record(actor, league=league)
    return league, True


@transaction.atomic
def revoke_secret_link(league: League, *, actor: User) -> None:
    """Whoever had the link could see the calendar's address, so that is replaced too."""
    linked = League.objects.filter(pk=league.pk).exclude(secret="")
    if linked.update(secret="", calendar_key=new_secret()):
        LINK_REVOKED.record(actor, league=league)


@transaction.atomic
def replace_calendar_key(league: League, *, actor: User) -> League:
    league = lock_one(League.objects.all(), league.pk)
    league.calendar_key = new_secret()
    league.save(update_fields=["calendar_key"])
    KEY_REPLACED.record(actor, league=league)
    return league
