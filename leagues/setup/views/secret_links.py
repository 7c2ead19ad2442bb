"""The link that opens a members league to a browser with no account."""

from collections.abc import Callable

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from leagues import access
from leagues.access import Power
from leagues.models import League
from leagues.setup.services import members
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import SignedInRequest, form_page

Handler = Callable[[HttpRequest], HttpResponse]

SESSION_KEY = "secret_links"


def remember_secret_links(get_response: Handler) -> Handler:
    """Middleware that gives `request.user` the links that this browser has opened."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def reader() -> access.Reader:
            return access.holding(auth.get_user(request), request.session.get(SESSION_KEY, {}))

        request.user = SimpleLazyObject(reader)  # type: ignore[assignment]
        return get_response(request)

    return middleware


@login_not_required
@never_cache
@require_safe
@opened_by_link
def follow(request: HttpRequest, pk: str, secret: str) -> HttpResponse:
    """Redirects, so that the secret is in no page's address."""
    league = get_object_or_404(League, pk=pk)
    if access.opens(secret, league):
        request.session[SESSION_KEY] = {**request.session.get(SESSION_KEY, {}), league.pk: secret}
    elif access.power_over(league, request.user) == Power.NONE:
        raise Http404
    return redirect(league)


@require_POST
def make(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    members.make_secret_link(league, actor=request.user)
    return redirect(reverse("league-members", args=[league.pk], fragment="link"))


def revoke(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    back = reverse("league-members", args=[league.pk])
    form = Form(posted(request))
    if form.is_valid():
        members.revoke_secret_link(league, actor=request.user)
        messages.success(request, "The link is revoked.")
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"Revoke the secret link to {league}?",
        intro="It stops working at once, even for those who have opened it. Members can still "
        "sign in, and you can make a new link. The calendar gets a new address too.",
        button="Revoke it",
        back=back,
        destructive=True,
    )
