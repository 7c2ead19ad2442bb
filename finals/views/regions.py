"""Appointing a region's manager, from the region's page."""

from finals.services import planning
from leagues.models import Region
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.generic import OfficeFormView


class AppointManager(OfficeFormView[Region]):
    model = Region
    form_class = InviteForm
    title = "Appoint a manager of {object}"
    effects = (
        "They get this region's board, figures and pubs, with the pubs' contacts and notes.",
        "They can chase its missing results, and run its regional finals.",
        "They cannot change a league, a result or a deadline, or see another region's board.",
    )
    button = "Appoint them"
    back_name = "edit-region"

    def save(self, form: InviteForm) -> None:
        manager, _ = planning.add_manager(self.object, form.cleaned_data["email"], actor=self.actor)
        self.success_message = f"{manager.user} now manages {self.object}."
