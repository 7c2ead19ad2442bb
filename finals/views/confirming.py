"""The page that shows what a decision would do, and keeps it only if that is what it then does."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect

from pubpoker.pages.forms import refusals_on
from pubpoker.pages.views import SignedInRequest, form_page
from pubpoker.shared.problems import Refused

MOST_TOLD = 6


def fingerprint(effects: Sequence[str]) -> str:
    return sha256("\n".join(sorted(effects)).encode()).hexdigest()[:16]


def confirm(
    request: SignedInRequest,
    form: BaseForm,
    decide: Callable[[], list[str]],
    *,
    title: str,
    intro: str,
    button: str,
    back: str,
    asks_first: bool = False,
    destructive: bool = False,
) -> HttpResponse:
    """`decide` does the writing, and says what followed: nothing, if it was already done.

    With `asks_first`, what follows depends on the form's answers and waits for them.
    """
    effects: list[str] = []
    if form.is_valid() or not asks_first:
        try:
            with transaction.atomic():
                effects = decide()
                agreed = form.is_valid() and request.POST.get("seen") == fingerprint(effects)
                transaction.set_rollback(not agreed)
        except Refused as refused:
            if not form.is_valid():
                messages.error(request, str(refused))
                return redirect(back)
            with refusals_on(form):
                raise
        else:
            if agreed or not effects:
                messages.success(request, _told(effects) or "That is already done.")
                return redirect(back)
    return form_page(
        request,
        form,
        title=title,
        intro=intro,
        effects=effects,
        button=button if effects else "See what follows",
        back=back,
        destructive=destructive,
        template="finals/office/confirm.html",
        seen=fingerprint(effects) if effects else "",
        overtaken=bool(effects and form.is_valid() and request.POST.get("seen")),
    )


def _told(effects: Sequence[str]) -> str:
    return "\n".join(f"{each}." for each in effects[: 1 if len(effects) > MOST_TOLD else None])
