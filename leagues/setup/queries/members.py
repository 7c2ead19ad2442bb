"""The people with a part in a league."""

from django.db.models import QuerySet

from leagues.models import League, Membership
from pubpoker.accounts.models import User
from pubpoker.shared.search import words_in


def people_of(league: League, role: Membership.Role, search: str = "") -> QuerySet[User]:
    people = User.objects.filter(memberships__league=league, memberships__role=role)
    return people.filter(words_in(search, "email", "name"))
