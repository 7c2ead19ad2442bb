"""The public form on which a landlord applies, and head office's answer."""

from typing import Any

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_safe

from leagues.models import League, Region, Venue
from leagues.office.landlord_forms import (
    AcceptApplicationForm,
    DeclineApplicationForm,
    PubApplicationForm,
)
from leagues.office.models import PubApplication
from leagues.office.queries import applications as queries
from leagues.office.services import applications as services
from leagues.stats.queries.whats_on import runs_pubs
from leagues.views.organiser import manage_url
from pubpoker.pages.generic import OfficeFormView, ServiceFormView
from pubpoker.pages.views import (
    SignedInRequest,
    page_of,
    public_page,
    require_head_office,
    search_terms,
)


@method_decorator(login_not_required, name="dispatch")
class ApplyToJoin(ServiceFormView[None]):
    template_name = "office/applications/apply.html"
    form_class = PubApplicationForm
    title = "Bring poker to your pub"
    intro = "Tell us about your pub, and head office will get in touch. You need no account."
    button = "Send the application"
    success_url = reverse_lazy("application-sent")

    def load(self) -> None:
        if not runs_pubs():
            raise Http404

    def save(self, form: PubApplicationForm) -> HttpResponse | None:
        if ratelimit.consume(self.request, action="apply"):
            services.apply_to_join(**form.cleaned_data)
            return None
        form.add_error(None, "Too many applications have come from here. Try again in an hour.")
        return self.render_to_response(self.get_context_data(form=form), status=429)


@public_page
def sent(request: HttpRequest) -> HttpResponse:
    if not runs_pubs():
        raise Http404
    return render(request, "office/applications/sent.html")


@require_safe
def applications(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    page = page_of(request, queries.applications(search_terms(request)))
    return render(request, "office/applications/list.html", {"page": page})


class AcceptApplication(OfficeFormView[PubApplication]):
    template_name = "office/applications/application.html"
    model = PubApplication
    form_class = AcceptApplicationForm
    back = reverse_lazy("applications")

    def get_initial(self) -> dict[str, Any]:
        regions = Region.objects.all()[:2]
        only_region = regions[0].pk if len(regions) == 1 else None
        return services.proposal(self.object) | {"region": only_region}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(possible=queries.possible_pubs(self.object), **kwargs)

    def save(self, form: AcceptApplicationForm) -> str:
        application, is_news = services.accept_application(
            self.object, actor=self.actor, **form.cleaned_data
        )
        if not is_news:
            self.success_message = services.ALREADY_ACCEPTED.detail
            return application.get_absolute_url()
        self.success_message = f"{application.venue} is added."
        return manage_url(League.objects.get(venue=application.venue))


class AttachApplication(OfficeFormView[PubApplication]):
    model = PubApplication
    title = "Accept this as {venue}?"
    effects = (
        "No new pub or league is made",
        "The landlord becomes its private contact or, if it has one, is added to its notes",
        "Nobody is invited. You can invite them from the pub's league",
    )
    button = "Accept"
    success_message = "The application is now with {venue}."

    def load(self) -> None:
        self.venue = get_object_or_404(Venue, pk=self.kwargs["venue_pk"])

    def save(self, form: Form) -> str:
        services.attach_application(self.object, actor=self.actor, venue=self.venue)
        return reverse("edit-venue", args=[self.venue.pk])


class DeclineApplication(OfficeFormView[PubApplication]):
    model = PubApplication
    service = services.decline_application
    title = "Decline {object}?"
    intro = (
        f"You can still accept it for {services.KEPT_ONCE_ANSWERED.days} days, and then it is "
        "deleted."
    )
    button = "Decline"
    destructive = True
    success_message = "{object} is declined."
    success_url = reverse_lazy("applications")

    def load(self) -> None:
        if settings.HAS_MAIL_SERVER:
            self.form_class = DeclineApplicationForm
        else:
            self.intro = f"This site sends no e-mail, so write or ring if you wish. {self.intro}"
