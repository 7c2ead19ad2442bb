"""Head office writing to its organisers."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import Announcement, League, Membership, Region
from leagues.privacy.services.erasure import FLAGGED
from leagues.queries.due import SHOWN_FOR
from leagues.services.persistence import save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.audit.services import Action
from pubpoker.outbox.services import queue_mail

SENT = Action("announcement.sent", "announced “{announcement}”")
TAKEN_DOWN = Action("announcement.taken_down", "took an announcement down")


def audience(region: Region | None) -> QuerySet[User]:
    """Those who organise a pub that has not left, and have been invited."""
    pubs = League.objects.feeding_finals().exclude(status=League.Status.LEFT)
    organising = Membership.objects.filter(
        league__in=pubs.filter(venue__region=region) if region else pubs,
        role=Membership.Role.ORGANISER,
        invitation_held=False,
    )
    return User.objects.filter(pk__in=organising.values("user"))


@transaction.atomic
def announce(*, actor: User, subject: str, text: str, region: Region | None = None) -> Announcement:
    addresses = list(audience(region).values_list("email", flat=True))
    made = Announcement(author=actor, recipients=len(addresses))
    save_fields(made, {"region": region, "subject": subject, "text": text})
    queue_mail(f"announcement:{made.pk}", addresses, "announcement", announcement=made.pk)
    SENT.record(actor, announcement=made)
    return made


@transaction.atomic
def take_down(announcement: Announcement, *, actor: User) -> None:
    """Mail that has not gone yet does not go."""
    if Announcement.objects.filter(pk=announcement.pk).delete()[0]:
        TAKEN_DOWN.record(actor)


def recently_flagged() -> QuerySet[Announcement]:
    flags = AuditEntry.objects.filter(action=FLAGGED.key, at__gt=timezone.now() - SHOWN_FOR)
    subjects = flags.values_list("subjects", flat=True)
    return Announcement.objects.filter(pk__in=[each["announcement"][1] for each in subjects])
