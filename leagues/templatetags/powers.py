"""What the person who is signed in has a part in."""

from django import template
from django.db.models import QuerySet

from leagues import access
from leagues.models import League, Membership
from pubpoker.accounts.admission import may_start_leagues
from pubpoker.accounts.models import User

register = template.Library()
register.filter(may_start_leagues)


@register.filter
def organises_a_league(reader: access.Reader) -> bool:
    return access.organised_by(reader).exists()


@register.filter
def member_of(user: User) -> QuerySet[League]:
    return League.objects.filter(memberships__user=user, memberships__role=Membership.Role.MEMBER)
