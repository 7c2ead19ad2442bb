"""A pub's private contact and notes."""

from django.shortcuts import get_object_or_404

from leagues import access
from leagues.models import Venue
from leagues.office.landlord_forms import PubContactForm
from leagues.office.models import PubContact
from leagues.office.services.contacts import change_contact
from pubpoker.pages.generic import ServiceFormView


class EditContact(ServiceFormView[Venue]):
    service = change_contact
    title = "Contact at {object}"
    intro = "Only head office and this region's managers see this. The pub's organisers do not."
    success_message = "Saved."
    back_name = "edit-venue"

    def get_object(self) -> Venue:
        venue = get_object_or_404(Venue, pk=self.kwargs["pk"])
        access.require_oversees(venue, self.actor)
        return venue

    def load(self) -> None:
        self.form = PubContactForm(self.data, instance=PubContact.of(self.object))
