"""The link that opens a members league to a browser with no account."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from leagues import access, links
from leagues.access import Power
from leagues.links import LinkKind
from leagues.models import League
from leagues.setup.services import members
from leagues.views.generic import LeagueFormView
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import SignedInRequest


@login_not_required
@never_cache
@require_safe
@opened_by_link
def follow(request: HttpRequest, pk: str, secret: str) -> HttpResponse:
    """Redirects, so that the secret is in no page's address."""
    league = get_object_or_404(League, pk=pk)
    if links.is_secret(secret, league):
        links.remember(request, LinkKind.SECRET, league.pk, secret)
    elif access.power_over(league, request.user) == Power.NONE:
        raise Http404
    return redirect(league)


@require_POST
def make(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    members.make_secret_link(league, actor=request.user)
    return redirect(reverse("league-members", args=[league.pk], fragment="link"))


class Revoke(LeagueFormView[League]):
    needs = Power.GOVERN
    service = members.revoke_secret_link
    title = "Revoke the secret link to {object}?"
    intro = (
        "It stops working at once, even for those who have opened it. Members can still sign in, "
        "and you can make a new link. The calendar gets a new address too."
    )
    button = "Revoke it"
    destructive = True
    success_message = "The link is revoked."
    back_name = "league-members"
