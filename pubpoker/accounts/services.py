"""Accounts, head office's staff, and those whom it lets in."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from knox.models import AuthToken

from pubpoker.accounts.models import Session, User
from pubpoker.audit.services import Action
from pubpoker.ids import new_id
from pubpoker.outbox.services import queue_mail
from pubpoker.shared.problems import Problem, Refused

STAFF_ADDED = Action("staff.added", "added {user} to head office")
STAFF_REMOVED = Action("staff.removed", "removed {user} from head office")
LET_IN = Action("admission.granted", "let {user} start leagues")
SHUT_OUT = Action("admission.withdrawn", "stopped {user} from starting leagues")


def account_for(email: str) -> User:
    """The account with this address, made without a password if there is none."""
    email = email.strip().lower()
    try:
        User._meta.get_field("email").clean(email, None)
    except ValidationError as error:
        raise Refused(Problem("invalid", "Enter a valid e-mail address.", "email")) from error
    return User.objects.get_or_create(email=email, defaults={"password": make_password(None)})[0]


def send_invitation(user: User, template: str, *, actor: User | None, **context: str) -> None:
    """Whatever head office invites someone to, it also lets them in to start leagues."""
    if actor is None or actor.is_head_office:
        _set_admission(user, True)
    queue_mail(f"invitation:{new_id()}", [user.email], template, user=user.pk, **context)


@transaction.atomic
def let_in(email: str, *, actor: User | None, invite: bool = True) -> tuple[User, bool]:
    """Let an address start leagues. Also says whether that was news."""
    user = account_for(email)
    news = _set_admission(user, True)
    if news:
        LET_IN.record(actor, user=user)
        if invite:
            send_invitation(user, "let_in", actor=actor)
    return user, news


@transaction.atomic
def shut_out(user: User, *, actor: User) -> None:
    """They keep the leagues that they have."""
    if _set_admission(user, False):
        SHUT_OUT.record(actor, user=user)


def _set_admission(user: User, admitted: bool) -> bool:
    user.may_start_leagues = admitted
    changing = User.objects.filter(pk=user.pk, may_start_leagues=not admitted)
    return bool(changing.update(may_start_leagues=admitted))


@transaction.atomic
def add_staff(email: str, *, actor: User | None, invite: bool = True) -> User:
    user = account_for(email)
    user.is_head_office = True
    if User.objects.filter(pk=user.pk, is_head_office=False).update(is_head_office=True):
        STAFF_ADDED.record(actor, user=user)
        if invite:
            send_invitation(user, "invitation", actor=actor, role="on head office's staff")
    return user


@transaction.atomic
def remove_staff(user: User, *, actor: User) -> None:
    staff = list(User.objects.filter(is_head_office=True).select_for_update(no_key=True))
    if staff == [user]:
        detail = "Head office needs at least one person. Invite someone else first."
        raise Refused(Problem("last_of_staff", detail, conflict=True))
    if user in staff:
        User.objects.filter(pk=user.pk).update(is_head_office=False)
        STAFF_REMOVED.record(actor, user=user)


def update_account(user: User, *, name: str, password: str = "") -> None:
    user.name = name
    if password:
        user.set_password(password)
    user.save(update_fields=["name", "password"])


@transaction.atomic
def close_account(user: User) -> None:
    """The row stays, as the audit trail points to it, but it names nobody and opens for nobody."""
    user.email, user.name = f"closed-{user.pk}@example.invalid", "A closed account"
    user.set_unusable_password()
    user.save()
    for model in (AuthToken, Authenticator, EmailAddress, Session):
        model.objects.filter(user=user).delete()
