from django import template
from django.urls import reverse

from pubpoker.accounts.invitations import invitation_link, link_to_copy
from pubpoker.accounts.models import User
from pubpoker.links import absolute

register = template.Library()
register.simple_tag(link_to_copy)


@register.simple_tag
def way_in(user_id: str) -> str:
    """For mail: a newcomer's invitation link, or the home page for someone who has signed in."""
    user = User.objects.get(pk=user_id)
    return absolute(reverse("home")) if user.last_login else invitation_link(user)
