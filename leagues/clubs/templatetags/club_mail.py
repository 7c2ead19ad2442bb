"""Tags for a club's mail. Queued mail holds only ids, which are looked up as it is sent."""

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from leagues.clubs.links import link_path
from leagues.clubs.models import Fixture, Member, Vote
from pubpoker.shared.links import absolute

register = template.Library()


@register.simple_tag
def club_member(pk: int) -> Member | None:
    return Member.objects.filter(pk=pk).first()


@register.simple_tag
def club_vote(pk: str) -> Vote:
    return Vote.objects.get(pk=pk)


@register.simple_tag
def club_fixture(pk: int) -> Fixture:
    return Fixture.objects.get(pk=pk)


@register.simple_tag
def way_to(member: Member | None, page: str) -> str:
    """Through their personal link or, if they have none, through signing in."""
    door = (link_path(member) if member else "") or reverse("account_login")
    return absolute(f"{door}?{urlencode({'next': page})}" if page else door)
