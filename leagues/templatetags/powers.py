"""What the person who is signed in has a part in."""

from django import template
from django.db.models import QuerySet

from leagues import access, links
from leagues.models import League, Membership
from pubpoker.accounts.admission import may_start_leagues
from pubpoker.accounts.models import User

register = template.Library()
register.filter(may_start_leagues)
register.filter(access.has_office)


@register.filter
def organises_a_league(reader: access.Reader) -> bool:
    return access.organised_by(reader).exists()


@register.filter
def stand_in_path(reader: access.Reader) -> str:
    """The way back to the night that this browser has a link to run, if it has one."""
    return next(map(links.stand_in_path, links.stand_ins_opened_by(reader)), "")


@register.filter
def member_of(user: User) -> QuerySet[League]:
    return League.objects.filter(memberships__user=user, memberships__role=Membership.Role.MEMBER)
