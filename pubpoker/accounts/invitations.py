"""The link that signs someone in for the first time."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse

from pubpoker.accounts.models import User
from pubpoker.shared.links import RowSigner, absolute

LIFETIME = timedelta(days=14)


def _salt(user: User) -> str:
    # Signing in changes it, so the link works once.
    signed_in = user.last_login.timestamp() if user.last_login else ""
    return f"invitation:{signed_in}:{user.password}"


_SIGNER = RowSigner(_salt, LIFETIME)


def invitation_link(user: User) -> str:
    return absolute(reverse("welcome", args=[_SIGNER.sign(user)]))


def invited_user(token: str) -> User | None:
    return _SIGNER.find(token, User.objects.all())


def may_copy_account_links(reader: User) -> bool:
    """With no mail server, head office passes on the links that open accounts. Nobody else may."""
    return reader.is_head_office and not settings.HAS_MAIL_SERVER


def link_to_copy(user: User, *, reader: User) -> str | None:
    """The invitation for passing on by hand, until the account is in use."""
    return invitation_link(user) if may_copy_account_links(reader) and not user.last_login else None
