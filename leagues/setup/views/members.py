"""Inviting and removing a league's members."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues.access import Power
from leagues.links import secret_path
from leagues.models import Membership
from leagues.queries.members import people_of
from leagues.setup.services import members as services
from leagues.views.lookups import LEAGUES, find
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, page_of, search_terms
from pubpoker.shared.links import absolute


@never_cache
def members(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user, _ = services.add_member(league, form.cleaned_data["email"], actor=request.user)
            messages.success(request, f"{user.email} is now a member.")
            return redirect("league-members", league.pk)
    search = search_terms(request)
    context = {
        "league": league,
        "form": form,
        "search": search,
        "page": page_of(request, people_of(league, Membership.Role.MEMBER, search)),
        "secret_link": league.secret and absolute(secret_path(league)),
    }
    return render(request, "setup/members.html", context)


def remove_member(request: SignedInRequest, pk: str, user_id: str) -> HttpResponse:
    """A member may also leave."""
    leaving = user_id == request.user.pk
    league, _ = find(request, LEAGUES, pk, Power.READ if leaving else Power.GOVERN)
    user = get_object_or_404(people_of(league, Membership.Role.MEMBER), pk=user_id)
    back = reverse("account") if leaving else reverse("league-members", args=[league.pk])
    form = Form(posted(request))
    if form.is_valid():
        services.remove_member(league, user, actor=request.user)
        messages.success(request, f"{user} is no longer a member of {league}.")
        return redirect(back)
    link = " The secret link works for anyone who has it, until you revoke it."
    return form_page(
        request,
        form,
        title=f"Leave {league}?" if leaving else f"Remove {user} from {league}?",
        intro="No result changes, and an organiser can send a new invitation."
        + (link if league.secret and not leaving else ""),
        button="Leave" if leaving else "Remove",
        back=back,
        destructive=True,
    )
