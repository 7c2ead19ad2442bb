"""The base class for previewing and confirming a decision about seats."""

from collections.abc import Sequence
from hashlib import sha256

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect

from pubpoker.pages.generic import Object, PreviewView
from pubpoker.shared.problems import Refused

MAX_EFFECTS_IN_MESSAGE = 6


def fingerprint(effects: Sequence[str]) -> str:
    return sha256("\n".join(sorted(effects)).encode()).hexdigest()[:16]


class DecisionView(PreviewView[Object, list[str]]):
    """Its outcome is a list of sentences on what follows, which is empty if it was already done."""

    template_name = "finals/office/confirm.html"

    def fingerprint(self, outcome: list[str]) -> str:
        return fingerprint(outcome)

    def changes_nothing(self, outcome: list[str]) -> bool:
        return not outcome

    def finish(self, outcome: list[str]) -> HttpResponse:
        shown = outcome[:1] if len(outcome) > MAX_EFFECTS_IN_MESSAGE else outcome
        self.success_message = "\n".join(f"{each}." for each in shown) or "That is already done."
        return self.succeed()

    def form_refused(self, form: Form, refused: Refused) -> HttpResponse:
        if form.is_valid():
            return super().form_refused(form, refused)
        messages.error(self.request, str(refused))
        return redirect(self.get_back_url())
