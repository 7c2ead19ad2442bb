"""The pages for API tokens, and for the browsers in which one is signed in."""

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pubpoker.accounts import credentials
from pubpoker.accounts.forms import proof_form
from pubpoker.accounts.sessions import sign_ins
from pubpoker.pages.forms import posted
from pubpoker.pages.views import (
    SignedInRequest,
    form_page,
    next_page,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.problems import Refused


@never_cache
@transaction.non_atomic_requests
def issue_token(request: SignedInRequest) -> HttpResponse:
    try:
        form = proof_form(request.user, posted(request))
    except Refused as refused:
        messages.info(request, str(refused))
        return redirect(reverse("account_set_password", query={"next": request.path}))
    if form.is_valid():
        token = credentials.issue_token(request.user, actor=request.user)
        return render(request, "accounts/token.html", {"token": token}, status=201)
    proof = "a code from your authenticator app" if "code" in form.fields else "your password"
    return form_page(
        request,
        form,
        title="Make an API token",
        intro=f"A token can do whatever you can, so first give {proof}.",
        button="Make it",
        back=reverse("account"),
    )


def revoke_token(request: SignedInRequest, key: str) -> HttpResponse:
    token = get_object_or_404(credentials.tokens_for(request.user), token_key=key)
    back = next_page(request, reverse("account"))
    form = Form(posted(request))
    if form.is_valid():
        credentials.revoke_token(token, actor=request.user)
        messages.success(request, "The token is revoked.")
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"Revoke the token {key[:8]}…?",
        intro=f"It belongs to {token.user.email}. Any program that uses it stops working at once.",
        button="Revoke it",
        back=back,
        destructive=True,
    )


def all_tokens(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    search = search_terms(request)
    page = page_of(request, credentials.tokens_for(request.user, search))
    return render(request, "accounts/all_tokens.html", {"search": search, "page": page})


@require_POST
def end_sessions(request: SignedInRequest) -> HttpResponse:
    """Signs out the browsers that the page listed, but never this one."""
    ended = [
        each
        for each in sign_ins(request.user)
        if each.id in request.POST.getlist("session") and each.key != request.session.session_key
    ]
    credentials.end_sessions(request.user, *ended)
    for each in ended:
        messages.success(request, f"{each.device} is signed out.")
    return redirect("account")
