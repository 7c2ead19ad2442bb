"""A pub's private contact and notes."""

from leagues.models import Venue
from leagues.office.landlord_forms import PubContactForm
from leagues.office.models import PubContact
from leagues.office.services.contacts import change_contact
from pubpoker.pages.generic import OfficeFormView


class EditContact(OfficeFormView[Venue]):
    model = Venue
    service = change_contact
    title = "Contact at {object}"
    intro = "Only head office and this region's managers see this. The pub's organisers do not."
    success_message = "Saved."
    back_name = "edit-venue"

    def load(self) -> None:
        self.form = PubContactForm(self.data, instance=PubContact.of(self.object))
