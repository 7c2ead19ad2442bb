from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.http import urlencode

from pubpoker.accounts.invitations import invitation_link, link_to_copy
from pubpoker.accounts.models import User
from pubpoker.shared.links import absolute

register = template.Library()
register.simple_tag(link_to_copy)


@register.simple_tag
def signup_is_open() -> bool:
    return settings.SIGNUP_IS_OPEN


@register.simple_tag
def way_in(user_id: str, page: str = "") -> str:
    """For mail: a newcomer's invitation link, or else the usual door. Either leads to `page`."""
    user = User.objects.get(pk=user_id)
    usual = absolute(reverse("account_login" if page else "home"))
    link = usual if user.last_login else invitation_link(user)
    return f"{link}?{urlencode({'next': page})}" if page else link
