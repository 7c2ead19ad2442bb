"""Starting a league of one's own, and deleting one that was never used."""

from django.urls import reverse_lazy

from leagues.access import Power
from leagues.models import League
from leagues.setup.forms.starting import StartLeagueForm
from leagues.setup.services import starting
from leagues.views.generic import LeagueFormView
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.pages.generic import ServiceFormView


class StartLeague(ServiceFormView[None]):
    template_name = "setup/start.html"
    form_class = StartLeagueForm
    service = starting.start_league
    title = "Start a league"
    intro = "You will be its organiser. Only you, head office and those you invite can see it."
    button = "Start the league"
    success_message = (
        "{result} is ready for its first result. Manage has its rules and its members."
    )
    back = reverse_lazy("home")
    redirects_to_result = True

    def load(self) -> None:
        require_may_start_leagues(self.actor)
        self.initial = {"rules": self.request.GET.get("rules")}


class DeleteLeague(LeagueFormView[League]):
    needs = Power.GOVERN
    service = starting.delete_league
    title = "Delete {object.label}?"
    intro = (
        "This is for a league with no games. Its seasons, roster and members go with it, and "
        "cannot be brought back."
    )
    button = "Delete"
    destructive = True
    success_message = "{object} is deleted."
    success_url = reverse_lazy("home")
    back_name = "manage-league"
