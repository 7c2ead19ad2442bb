"""A pub's private contact and notes."""

from django.db import transaction

from leagues.models import Venue
from leagues.office.models import PubContact
from leagues.services.locking import lock_one
from leagues.services.persistence import save_fields
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action

CONTACT_CHANGED = Action("pub_contact.changed", "changed the private contact of {venue}: {fields}")


@transaction.atomic
def change_contact(venue: Venue, *, actor: User, **fields: str) -> PubContact:
    """The audit trail says which fields changed, and never what they hold."""
    contact = PubContact.of(lock_one(Venue.objects.all(), venue.pk))
    if news := {name: value for name, value in fields.items() if getattr(contact, name) != value}:
        CONTACT_CHANGED.record(actor, venue=venue, fields=save_fields(contact, news))
    return contact
