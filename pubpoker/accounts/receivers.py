from allauth.account.signals import password_changed, password_reset
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from pubpoker.accounts.credentials import revoke_all_tokens
from pubpoker.accounts.models import User
from pubpoker.accounts.sessions import record_device

user_logged_in.connect(record_device)


@receiver([password_changed, password_reset])
def revoke_tokens_with_password(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Whoever knew the old password may have made a token with it."""
    if revoke_all_tokens(user, actor=user):
        messages.info(request, "Your API tokens stopped with the old password. Make new ones.")
