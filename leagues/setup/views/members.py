"""Inviting and removing a league's members."""

from typing import Any

from django.forms import Form
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from leagues.access import Power
from leagues.links import secret_path
from leagues.models import League, Membership
from leagues.setup.queries.members import people_of
from leagues.setup.services import members as services
from leagues.views.generic import LeagueFormView
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.views import page_of, search_terms
from pubpoker.shared.links import absolute


@method_decorator(never_cache, name="dispatch")
class Members(LeagueFormView[League]):
    template_name = "setup/members.html"
    needs = Power.GOVERN
    form_class = InviteForm
    back_name = "league-members"

    def save(self, form: InviteForm) -> None:
        user, _ = services.add_member(self.object, form.cleaned_data["email"], actor=self.actor)
        self.success_message = f"{user.email} is now a member."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        league, search = self.object, search_terms(self.request)
        return super().get_context_data(**kwargs) | {
            "league": league,
            "search": search,
            "page": page_of(self.request, people_of(league, Membership.Role.MEMBER, search)),
            "secret_link": league.secret and absolute(secret_path(league)),
        }


class RemoveMember(LeagueFormView[League]):
    """A member may also leave."""

    intro = "No result changes, and an organiser can send a new invitation."
    destructive = True
    success_message = "{user} is no longer a member of {object}."

    def get_object(self) -> Any:
        self.leaving = self.kwargs["user_id"] == self.actor.pk
        self.needs = Power.READ if self.leaving else Power.GOVERN
        return super().get_object()

    def load(self) -> None:
        league, pk = self.object, self.kwargs["user_id"]
        self.user = get_object_or_404(people_of(league, Membership.Role.MEMBER), pk=pk)
        self.title = f"Leave {league}?" if self.leaving else f"Remove {self.user} from {league}?"
        self.button = "Leave" if self.leaving else "Remove"
        self.back = (
            reverse("account") if self.leaving else reverse("league-members", args=[league.pk])
        )
        if league.secret and not self.leaving:
            self.intro += " The secret link works for anyone who has it, until you revoke it."

    def save(self, form: Form) -> None:
        services.remove_member(self.object, self.user, actor=self.actor)
