"""Mail to a club's members. Only those who have been given a link or an account get any."""

from collections.abc import Iterable

from django.utils import timezone

from leagues.clubs.models import Club, Member
from leagues.models import League, RosterEntry
from leagues.rules.weeks import DAY
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.services import Letter, queue_letters
from pubpoker.shared.problems import Problem, Refused

DAILY_NOTICES = 100
_CAUSING_MAIL = ("vote.opened", "fixture.changed", "personal_link.sent")


def check_daily_limit(league: League) -> None:
    """An organiser types the addresses, and so could be writing to strangers."""
    recent = AuditEntry.objects.filter(scope=league.pk, at__gt=timezone.now() - DAY)
    if recent.filter(action__in=_CAUSING_MAIL).count() >= DAILY_NOTICES:
        detail = f"A club can send {DAILY_NOTICES} votes, changes and links a day. Try tomorrow."
        raise Refused(Problem("daily_limit", detail, conflict=True))


def mail_members(
    league: League, roster: Iterable[RosterEntry], key: str, template: str, **context: object
) -> None:
    if Club.of(league).shown:
        queue_member_mail(
            Member.objects.acting().filter(entry__in=list(roster)), key, template, **context
        )


def queue_member_mail(
    members: Iterable[Member], key: str, template: str, **context: object
) -> None:
    queue_letters(
        Letter(f"{key}:{each.pk}", each.address, template, {"member": each.pk, **context})
        for each in members
        if each.address
    )
