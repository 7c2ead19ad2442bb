"""Who may do what in a club. Pages, the API and services all ask here."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from django.core.exceptions import PermissionDenied

from leagues.access import Power
from leagues.clubs.models import Fixture, Member, Term, Vote
from leagues.models import League, RosterEntry
from pubpoker.accounts.models import User


class Need(Enum):
    """Each with the words that turn someone away."""

    READ = ""
    INSIDE = "Only the club's members can see that. Open your personal link, or sign in."
    ACT = "Only the club's members can do that. Open your personal link, or sign in."
    LEAD = "Only the organisers and the organisation's members can do that."
    ORGANISE = "Only this league's organisers can do that."


@dataclass(frozen=True)
class Actor:
    """Someone who may read a league: an account, a member by their link, both or neither."""

    league: League
    user: User | None
    power: Power
    entry: RosterEntry | None = None
    """The member that they act as."""

    @property
    def organises(self) -> bool:
        return self.power.governs

    @property
    def account(self) -> User:
        if self.user is None:
            raise PermissionDenied("Sign in to do that.")
        return self.user

    @property
    def acts(self) -> bool:
        return self.organises or self.entry is not None

    @cached_property
    def inside(self) -> bool:
        """May see who is coming and who owes what."""
        if self.acts or self.league.visibility == League.Visibility.MEMBERS:
            return True
        return bool(self.user and self.user.memberships.filter(league=self.league).exists())

    @cached_property
    def leads(self) -> bool:
        sitting = Term.objects.filter(began_on__isnull=False, ended_on=None)
        return self.organises or bool(self.entry and sitting.filter(entry=self.entry).exists())

    def is_any_of(self, *entry_ids: int | None) -> bool:
        """An organiser may act for anyone."""
        return self.organises or bool(self.entry and self.entry.pk in entry_ids)

    def hosts(self, fixture: Fixture) -> bool:
        return self.is_any_of(fixture.host_id)

    def runs(self, vote: Vote) -> bool:
        return self.is_any_of(vote.asked_by_id)

    def require(self, need: Need) -> None:
        has: dict[Need, Callable[[], bool]] = {
            Need.READ: lambda: True,
            Need.INSIDE: lambda: self.inside,
            Need.ACT: lambda: self.acts,
            Need.LEAD: lambda: self.leads,
            Need.ORGANISE: lambda: self.organises,
        }
        if not has[need]():
            raise PermissionDenied(need.value)

    def require_any_of(self, who: str, *entry_ids: int | None) -> None:
        if not self.is_any_of(*entry_ids):
            raise PermissionDenied(f"Only {who} or an organiser can do that.")


def actor_in(league: League, reader: object, power: Power, link: Member | None = None) -> Actor:
    """An account that is tied to a member outranks a link that the browser has opened."""
    user = reader if isinstance(reader, User) else None
    if user:
        tied = Member.objects.acting().filter(user=user, user__memberships__league=league)
        link = tied.filter(entry__league=league).first() or link
    return Actor(league, user, power, link.entry if link else None)
