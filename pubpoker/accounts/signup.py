"""Signing up, on a site that is open to all."""

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.core import context, ratelimit
from django.http import HttpRequest, HttpResponse

from pubpoker.accounts.services import account_for


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    """Takes an address and nothing else.

    A password chosen before the address was proved would still work once its real owner had
    been invited. So whoever signs up gets in by the mailed code, and sets a password afterwards.
    """

    def __init__(self, **kwargs: object) -> None:
        super().__init__(**kwargs)
        del self.fields["password1"]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if not ratelimit.consume(context.request, action="request_login_code", key=email):
            raise get_adapter().validation_error("rate_limited")
        return email

    def validate_unique_email(self, value: str) -> str:
        """An address that has an account gets a code too, so the reply gives nothing away."""
        return value

    def try_save(self, request: HttpRequest) -> tuple[None, HttpResponse]:
        user = account_for(self.cleaned_data["email"])
        return None, perform_login(request, user, signup=True, email=user.email)
