"""A landlord's application: sending, accepting and declining it, and deleting it in time."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from leagues.models import Region, Venue
from leagues.office.models import PubApplication, PubContact
from leagues.office.services.contacts import change_contact
from leagues.office.services.places import add_venue, duplicate_warnings
from leagues.office.services.rounds import join_open_rounds
from leagues.services.league_admin import add_league
from leagues.services.locking import lock_calendar, lock_one
from leagues.services.organisers import add_organiser
from leagues.services.persistence import save_fields
from leagues.sheets.names import tidy_name
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.outbox.models import Mail
from pubpoker.outbox.services import queue_mail
from pubpoker.shared.problems import Problem, Refused

State = PubApplication.State

ACCEPTED = Action("application.accepted", "accepted the application of {venue}")
DECLINED = Action("application.declined", "declined a landlord's application")

DECLINE_MAIL = "application_declined"
ONE_LINE = ("pub", "town", "address", "name", "phone")
KEPT_ONCE_ANSWERED = timedelta(days=30)
KEPT_UNANSWERED = timedelta(days=180)

ALREADY_ACCEPTED = Problem(
    "already_accepted", "This application has already been accepted.", conflict=True
)


@transaction.atomic
def apply_to_join(**fields: Any) -> None:
    """It sends no mail and reads no account, as the sender may have typed anyone's address."""
    fields |= {each: tidy_name(fields[each]) for each in ONE_LINE if each in fields}
    if not PubApplication.objects.filter(state=State.WAITING, **fields).exists():
        save_fields(PubApplication(), fields)


@transaction.atomic
def accept_application(
    application: PubApplication,
    *,
    actor: User,
    region: Region,
    different: bool = False,
    **corrections: Any,
) -> tuple[PubApplication, bool]:
    """Make the pub, its league, seasons and contact, and invite the landlord. Says if that is news.

    `corrections` replace what `proposal` gives. `different` says that a pub of the same name in the
    same town is another one.
    """
    lock_calendar()
    application = lock_one(PubApplication.objects.all(), application.pk)
    if application.state == State.ACCEPTED:
        return application, False
    details = proposal(application) | corrections
    organiser, night = details.pop("organiser"), details.pop("plays_on")
    start = details.pop("starts_at", None)
    _check_namesakes(Venue(region=region, **details), different=different)
    venue = add_venue(actor=actor, region=region, **details)
    league = add_league(
        actor=actor,
        name=venue.name,
        venue=venue,
        plays_on=night,
        starts_at=start,
    )
    join_open_rounds(league, actor=actor)
    change_contact(
        venue,
        actor=actor,
        name=application.name,
        phone=application.phone,
        email=application.email,
        notes=application.message,
    )
    if organiser:
        add_organiser(league, organiser, actor=actor)
    answer = {"state": State.ACCEPTED, "answered_at": timezone.now(), "venue": venue}
    save_fields(application, answer)
    ACCEPTED.record(actor, venue=venue)
    return application, True


@transaction.atomic
def attach_application(application: PubApplication, *, actor: User, venue: Venue) -> PubApplication:
    """Accept it as a pub that is already here. That invites nobody, and replaces no contact."""
    application = lock_one(PubApplication.objects.all(), application.pk)
    if application.state == State.ACCEPTED:
        if application.venue_id == venue.pk:
            return application
        raise Refused(ALREADY_ACCEPTED)
    contact = PubContact.of(lock_one(Venue.objects.all(), venue.pk))
    change_contact(venue, actor=actor, **_added_to(contact, application))
    answer = {"state": State.ACCEPTED, "answered_at": timezone.now(), "venue": venue}
    save_fields(application, answer)
    ACCEPTED.record(actor, venue=venue)
    return application


def _added_to(contact: PubContact, application: PubApplication) -> dict[str, str]:
    """The landlord becomes the contact of a pub with none, and otherwise goes in its notes."""
    landlord = {name: getattr(application, name) for name in ("name", "phone", "email")}
    notes = [contact.notes, application.message]
    if any(getattr(contact, name) for name in landlord):
        notes.insert(1, f"Applied: {', '.join(filter(None, landlord.values()))}")
        landlord = {}
    return landlord | {"notes": "\n".join(filter(None, notes))}


def proposal(application: PubApplication) -> dict[str, Any]:
    """The pub, its night and its organiser, as the landlord gave them."""
    return {
        "name": application.pub,
        "town": application.town,
        "address": application.address,
        "postcode": application.postcode,
        "plays_on": application.plays_on,
        "organiser": application.email,
    }


@transaction.atomic
def decline_application(
    application: PubApplication, *, actor: User, notify: bool = False
) -> PubApplication:
    """It can still be accepted, for as long as it is kept.

    The mail quotes nothing that was typed, as the address may be a stranger's.
    """
    application = lock_one(PubApplication.objects.all(), application.pk)
    if application.state == State.ACCEPTED:
        raise Refused(ALREADY_ACCEPTED)
    if application.state == State.WAITING:
        save_fields(application, {"state": State.DECLINED, "answered_at": timezone.now()})
        DECLINED.record(actor)
        if notify:
            queue_mail(f"{DECLINE_MAIL}:{application.pk}", [application.email], DECLINE_MAIL)
    return application


def clear_old_applications() -> int:
    now = timezone.now()
    answered = Q(answered_at__lt=now - KEPT_ONCE_ANSWERED)
    unanswered = Q(answered_at=None, sent_at__lt=now - KEPT_UNANSWERED)
    Mail.objects.filter(template=DECLINE_MAIL, created_at__lt=now - KEPT_ONCE_ANSWERED).delete()
    return PubApplication.objects.filter(answered | unanswered).delete()[0]


def _check_namesakes(venue: Venue, *, different: bool) -> None:
    if not (namesakes := duplicate_warnings(venue)):
        return
    if not different:
        raise Refused(
            *(Problem(each.code, each.detail, "name", conflict=True) for each in namesakes)
        )
    if not venue.address:
        detail = "Give its street, so that the two can be told apart."
        raise Refused(Problem("required", detail, "address"))
