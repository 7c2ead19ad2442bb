"""A player's own data: claiming their page, their choices, a download, and erasure."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from leagues import access
from leagues.forms.roster import ChoicesForm, EraseForm
from leagues.models import Player
from leagues.player_links import (
    claim_link,
    claimable_by,
    confirmable_by,
    confirmation_link,
    confirmation_to_copy,
    subscriber_id,
)
from leagues.privacy.queries import personal_file
from leagues.privacy.services import claims
from leagues.privacy.services.erasure import erase_player
from leagues.queries.players import current_id
from leagues.rules.people import ERASED_NAME
from leagues.services.roster import change_player
from pubpoker.accounts.forms import InviteForm
from pubpoker.accounts.models import User
from pubpoker.accounts.templatetags.invitations import way_in
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.limits import note_wrong_link, opened_by_link
from pubpoker.pages.views import SignedInRequest, form_page


@login_not_required
@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/notice.html")


@never_cache
def choices(request: SignedInRequest, pk: str) -> HttpResponse:
    claiming = Player.objects.filter(
        pk=pk, merged_into=None, claim_email=request.user.email
    ).first()
    if claiming and not access.has_care_of(pk, request.user):
        return redirect(confirmation_link(claiming))  # Signing in has proved the address.
    player = _in_care(request, pk)
    form = ChoicesForm(posted(request), instance=_in_care(request, pk))
    if form.is_valid():
        with refusals_on(form):
            change_player(player, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("player-data", pk)
    context = {
        "player": player,
        "form": form,
        "claim_link": claim_link(player),
        "confirmation_link": confirmation_to_copy(player, reader=request.user),
    }
    return render(request, "privacy/choices.html", context)


@require_safe
def download(request: SignedInRequest, pk: str) -> HttpResponse:
    return personal_file(_in_care(request, pk), request.user)


def erase(request: SignedInRequest, pk: str) -> HttpResponse:
    player, form = _in_care(request, pk), EraseForm(posted(request))
    if form.is_valid():
        erase_player(player, actor=request.user)
        messages.success(request, "That is done. The name and details are gone.")
        return redirect("finder")
    return form_page(
        request,
        form,
        title=f"Erase {player}?",
        effects=[
            f"The name becomes “{ERASED_NAME}” in every league, and other names are forgotten.",
            "The birth date and contact details go, as does an account that has no other use.",
            "Any seat at a final still to be played passes down.",
            "The games stay, so that nobody else's points or ranks change.",
            "Unfinished drafts and imports that name them are thrown away.",
        ],
        button="Erase for good",
        back=reverse("player-data", args=[pk]),
        destructive=True,
    )


@require_POST
def make_link(request: SignedInRequest, pk: str) -> HttpResponse:
    claims.make_claim_link(_in_care(request, pk), actor=request.user)
    return redirect(reverse("player-data", args=[pk], fragment="claim"))


@require_POST
def release(request: SignedInRequest, pk: str) -> HttpResponse:
    claims.release_page(_in_care(request, pk), actor=request.user)
    messages.success(request, "No link or account leads to that page now.")
    still_theirs = access.has_care_of(pk, request.user)
    return redirect("player-data", pk) if still_theirs else redirect("account")


@login_not_required
@never_cache
@opened_by_link
def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, so a chat's preview cannot spend it."""
    if (player := claimable_by(token)) is None:
        return _dead_link(request)
    account = request.user if isinstance(request.user, User) else None
    form = (Form if account else InviteForm)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if account:
                return redirect("player-data", claims.claim_page(token, account).pk)
            address = claims.request_claim(token, form.cleaned_data["email"]).claim_email
            step = (
                f"Open the link that is on its way to {address}."
                if settings.HAS_MAIL_SERVER
                else f"Nothing was sent. Ask head office for the link that confirms {address}."
            )
            messages.info(request, f"{step} If that address is wrong, enter it again below.")
            return redirect("claim", token)
    if account:
        how = f"It will belong to {account.email}."
    elif settings.HAS_MAIL_SERVER:
        how = "We e-mail you a link to confirm your address."
    else:
        how = "This site sends no e-mail, so head office will have to confirm your address."
    return _claim_form(request, form, player, how)


@login_not_required
@never_cache
@opened_by_link
def confirm_claim(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, so a mail scanner cannot claim the page."""
    if (player := confirmable_by(token)) is None:
        return _dead_link(request)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            player, account = claims.confirm_claim(token)
            page = reverse("player-data", args=[player.pk])
            return redirect(page if account == request.user else way_in(account.pk, page))
    return _claim_form(request, form, player, f"It will belong to {player.claim_email}.")


def _claim_form(request: HttpRequest, form: Form, player: Player, how: str) -> HttpResponse:
    return form_page(
        request,
        form,
        title=f"Are you {player}?",
        intro=f"Claim your page to choose how your name shows, and to look after your data. {how}",
        button="Claim my page",
        back="",
    )


def _dead_link(request: HttpRequest) -> HttpResponse:
    note_wrong_link(request)
    messages.info(request, claims.DEAD_LINK.detail)
    return redirect("finder")


@login_not_required
@never_cache
@csrf_exempt  # Mail programs post to it for their one-click button, and the link is the proof.
@opened_by_link
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (pk := subscriber_id(token)):
        raise Http404
    subscribed = Player.objects.filter(pk=current_id(pk), wants_results=True)
    if request.method == "POST" and (player := subscribed.first()):
        change_player(player, actor=None, wants_results=False)
    return render(request, "privacy/unsubscribe.html", {"subscribed": subscribed.exists()})


def _in_care(request: SignedInRequest, pk: str) -> Player:
    return get_object_or_404(access.players_in_care_of(request.user), pk=pk)
