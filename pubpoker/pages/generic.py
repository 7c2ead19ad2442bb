"""Base classes for the pages whose form calls a service."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, ClassVar, Generic, TypeVar

from django.contrib import messages
from django.db import transaction
from django.db.models import Model
from django.forms import BaseForm, Form, ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from pubpoker.pages.forms import posted, show_refusal
from pubpoker.pages.views import SignedInRequest, next_page, require_head_office
from pubpoker.shared.problems import Refused

Object = TypeVar("Object")
Outcome = TypeVar("Outcome")
Destination = str | Model | HttpResponse | None


class ServiceFormView(FormView[Any], Generic[Object]):
    """Shows a form, calls a service once it is valid, and shows it again if the service refuses.

    `title`, `intro`, `button` and `success_message` are format strings over the view's attributes,
    such as "Delete {object}?". Text that is assigned during a request is used as it stands.
    """

    request: SignedInRequest
    http_method_names = ["get", "head", "post"]
    template_name = "form_page.html"

    form_class: type[BaseForm] = Form
    form: Any = None
    """A form that takes arguments is built in `load`, from `self.data`."""
    edits_object = False
    """Whether the form starts with the object's values."""
    service: ClassVar[Callable[..., Any]]
    """Called with the object if there is one, the actor, and the form's cleaned data."""

    title = ""
    intro = ""
    effects: Iterable[str] = ()
    """What pressing the button will do, as a list."""
    button = "Save"
    destructive = False
    success_message = ""

    back: StrOrPromise | None = None
    """Where Cancel leads, and the default `success_url`. It defaults to the object's page."""
    back_name = ""
    """In place of `back`, the name of a URL that takes this one's `pk`."""
    follows_next = False
    """Whether `?next=` overrides `back`."""
    redirects_to_result = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.actor = self.request.user
        self.object: Object = self.get_object()
        return self.load() or super().dispatch(request, *args, **kwargs)

    def get_object(self) -> Any:
        """Fetch what the URL names, and check that the user may act on it."""

    def load(self) -> HttpResponse | None:
        """Set whatever depends on the object, or return a response in place of the form."""

    def save(self, form: Any) -> Destination:
        """Call the service. Return a response, or where to go if not to `success_url`."""
        objects = () if self.object is None else (self.object,)
        self.result = type(self).service(*objects, actor=self.actor, **form.cleaned_data)
        return self.result if self.redirects_to_result else None

    @property
    def data(self) -> QueryDict | None:
        return posted(self.request)

    def get_form(self, form_class: Any = None) -> Any:
        return self.form or super().get_form(form_class)

    def get_form_kwargs(self) -> dict[str, Any]:
        kwargs = super().get_form_kwargs()
        if not self.edits_object:
            return kwargs
        if issubclass(self.get_form_class(), ModelForm):
            # Validation writes what was typed onto the instance.
            return kwargs | {"instance": copy(self.object)}
        return kwargs | {"initial": vars(self.object)}

    def get_effects(self) -> Iterable[str]:
        return self.effects

    def get_text(self, name: str) -> str:
        text: str = getattr(self, name)
        return text if name in vars(self) else text.format_map(vars(self))

    def get_back_url(self) -> str:
        if self.back_name:
            back = reverse(self.back_name, args=[self.kwargs["pk"]])
        elif self.back is None and hasattr(self.object, "get_absolute_url"):
            back = self.object.get_absolute_url()
        else:
            back = str(self.back or "")
        return next_page(self.request, back) if self.follows_next else back

    def get_success_url(self) -> str:
        return str(self.success_url or self.get_back_url())

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {
            **{name: self.get_text(name) for name in ("title", "intro", "button")},
            "effects": list(self.get_effects()),
            "destructive": self.destructive,
            "back": self.get_back_url(),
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
        if message := self.get_text("success_message"):
            messages.success(self.request, message)
        if isinstance(destination, HttpResponse):
            return destination
        return redirect(destination or self.get_success_url())  # type: ignore[arg-type]


class OfficeFormView(ServiceFormView[Object]):
    """For head office alone. Its object, if it has one, is a row of `model`."""

    model: type[Model] | None = None

    def get_object(self) -> Any:
        require_head_office(self.request)
        return get_object_or_404(self.model, pk=self.kwargs["pk"]) if self.model else None


class PreviewView(ServiceFormView[Object], Generic[Object, Outcome]):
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
