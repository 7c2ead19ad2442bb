"""Daily limits on anyone but head office, since an invitation is mail to a stranger."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from leagues.services.locking import lock_one
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.shared.problems import Problem, Refused


@dataclass(frozen=True)
class DailyLimit:
    """Counted in the audit trail, so that undoing something gives none of it back."""

    most: int
    noun: str
    actions: tuple[str, ...]

    def check(self, actor: User) -> None:
        """Call before taking any other lock, and record the action in the same transaction."""
        if actor.is_head_office:
            return
        lock_one(User.objects.all(), actor.pk)
        since = timezone.now() - timedelta(days=1)
        used = AuditEntry.objects.filter(actor=actor, action__in=self.actions, at__gt=since)
        if used.count() >= self.most:
            detail = f"You have reached the limit of {self.most} {self.noun} a day. Try tomorrow."
            raise Refused(Problem("daily_limit", detail, conflict=True))


NEW_LEAGUES = DailyLimit(20, "new leagues", ("league.added",))
INVITATIONS = DailyLimit(100, "invitations", ("organiser.added", "member.added"))
