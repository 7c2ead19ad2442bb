"""Base classes for the pages whose form calls a service."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from django.contrib import messages
from django.db import transaction
from django.db.models import Model
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from pubpoker.pages.forms import show_refusal
from pubpoker.pages.views import SignedInRequest
from pubpoker.shared.problems import Refused

Outcome = TypeVar("Outcome")
Destination = str | Model | HttpResponse | None


class ServiceFormView(FormView[Any]):
    """Shows a form, passes it to `save` once it is valid, and shows it again if that is refused.

    Set what is fixed on the class, and what depends on the request in `load`.
    """

    request: SignedInRequest
    http_method_names = ["get", "head", "post"]
    template_name = "form_page.html"
    form_class = Form
    form: Any = None
    """Set this in `load`, from `self.data`, if the form takes arguments."""
    title = ""
    intro = ""
    effects: Iterable[str] = ()
    """What pressing the button will do, as a list."""
    button = "Save"
    destructive = False
    back: StrOrPromise = ""
    """Where Cancel leads. It is also the default `success_url`."""
    success_message = ""

    def load(self, *args: Any, **kwargs: Any) -> HttpResponse | None:
        """Given a view function's arguments, fetch the objects and check permission.

        A response returned from here is sent in place of the form.
        """

    def save(self, form: Any) -> Destination:
        """Call the service. Return a response, or where to go if not to `success_url`."""
        raise NotImplementedError

    @property
    def data(self) -> QueryDict | None:
        return self.request.POST if self.request.method == "POST" else None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return self.load(request, *args, **kwargs) or super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> Any:
        return self.form or super().get_form(form_class)

    def get_effects(self) -> Iterable[str]:
        return self.effects

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {
            "title": self.title,
            "intro": self.intro,
            "effects": list(self.get_effects()),
            "button": self.button,
            "destructive": self.destructive,
            "back": self.back,
        }
        return page | super().get_context_data(**kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return self.succeed(self.save(form))
        except Refused as refused:
            return self.form_refused(form, refused)

    def form_refused(self, form: Any, refused: Refused) -> HttpResponse:
        show_refusal(form, refused)
        return self.form_invalid(form)

    def succeed(self, destination: Destination = None) -> HttpResponse:
        if self.success_message:
            messages.success(self.request, self.success_message)
        if isinstance(destination, HttpResponse):
            return destination
        return redirect(destination or str(self.success_url or self.back))


class PreviewView(ServiceFormView, Generic[Outcome]):
    """Calls the service, shows the outcome and rolls back, until the user confirms that outcome.

    The page posts the outcome's fingerprint as `seen`. If the outcome has changed since, nothing
    is committed and the new one is shown.
    """

    needs_answers = False
    """The outcome depends on the form, so there is no preview until that is valid."""

    def perform(self, form: Any) -> Outcome:
        """Call the service. Read all that the page will show here, before the rollback."""
        raise NotImplementedError

    def fingerprint(self, outcome: Outcome) -> str:
        """By default, posting the form accepts any outcome."""
        return ""

    def changes_nothing(self, outcome: Outcome) -> bool:
        """If so, there is nothing to confirm."""
        return False

    def preview(self, form: Any, outcome: Outcome) -> HttpResponse:
        seen = self.fingerprint(outcome)
        return self.render_to_response(self.get_context_data(form=form, outcome=outcome, seen=seen))

    def finish(self, outcome: Outcome) -> HttpResponse:
        return self.succeed()

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.post(request)  # The form is unbound, so it confirms nothing.

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        is_valid, seen = form.is_valid(), request.POST.get("seen", "")
        if self.needs_answers and not is_valid:
            return self.form_invalid(form)
        try:
            with transaction.atomic():
                outcome = self.perform(form)
                confirmed = is_valid and seen == self.fingerprint(outcome)
                transaction.set_rollback(not confirmed)
        except Refused as refused:
            return self.form_refused(form, refused)
        if confirmed or self.changes_nothing(outcome):
            return self.finish(outcome)
        return self.preview(form, outcome)
