from django import template

from leagues.identity.queries.roster_requests import received_by
from leagues.models import RosterRequest
from pubpoker.accounts.models import User

register = template.Library()


@register.filter
def roster_requests_waiting(user: User) -> int:
    return received_by(user).filter(state=RosterRequest.State.WAITING).count()
