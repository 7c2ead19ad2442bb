from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import Login
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from pubpoker.branding.mail import sender
from pubpoker.branding.models import Brand
from pubpoker.outbox.delivery import send_unstored


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_IS_OPEN

    def is_login_by_code_required(self, login: Login) -> bool:
        """The code is all that proves the address of someone who signs up."""
        return bool(login.signup or super().is_login_by_code_required(login))

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return reverse("start-league")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A reply that waited for the mail server would show which addresses have accounts."""
        brand = Brand.current()
        message = self.render_mail(
            template_prefix, email, {"email": email, "brand": brand, **context}
        )
        message.from_email = sender(brand)
        send_unstored(message)
