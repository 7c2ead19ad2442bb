"""The link that lets someone in for the first time. It is signed, and stored nowhere."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse

from pubpoker.accounts.models import User
from pubpoker.shared.links import absolute

LIFETIME = timedelta(days=14)


def _signer(user: User) -> signing.TimestampSigner:
    # Signing in changes the salt, which is what spends the link.
    signed_in = user.last_login.timestamp() if user.last_login else ""
    return signing.TimestampSigner(salt=f"invitation:{signed_in}:{user.password}", sep=".")


def invitation_link(user: User) -> str:
    return absolute(reverse("welcome", args=[_signer(user).sign(user.pk)]))


def link_to_copy(user: User, *, reader: User) -> str | None:
    """The link for passing on by hand, when there is no mail server to send it.

    It opens the account, so only head office sees it, and only until the account is in use.
    """
    if reader.is_head_office and not user.last_login and not settings.HAS_MAIL_SERVER:
        return invitation_link(user)
    return None


def invited_user(token: str) -> User | None:
    user = User.objects.filter(pk=token.partition(".")[0]).first()
    if user:
        try:
            _signer(user).unsign(token, max_age=LIFETIME)
        except signing.BadSignature:
            return None
    return user
