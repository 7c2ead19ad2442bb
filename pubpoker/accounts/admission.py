"""Who has been let in to start leagues of their own."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from pubpoker.accounts.models import User
from pubpoker.shared.search import words_in


def may_start_leagues(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User):
        return False
    return settings.SIGNUP_IS_OPEN or user.is_head_office or user.may_start_leagues


def require_may_start_leagues(user: User) -> None:
    if not may_start_leagues(user):
        raise PermissionDenied("To start a league, ask head office to let you in.")


def people_let_in(search: str = "") -> QuerySet[User]:
    """Head office's own staff need no letting in, and are left out."""
    people = User.objects.filter(may_start_leagues=True, is_head_office=False)
    return people.filter(words_in(search, "email", "name"))
