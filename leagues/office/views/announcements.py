from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from leagues.models import Announcement
from leagues.office.forms.announcements import AnnouncementForm
from leagues.office.services import announcements as services
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, page_of, require_head_office
from pubpoker.shared.phrases import counted


def announcements(request: SignedInRequest) -> HttpResponse:
    """Mail cannot be called back, so the button first says how many it will reach."""
    require_head_office(request)
    form, reach = AnnouncementForm(posted(request)), None
    if form.is_valid():
        reach = services.audience(form.cleaned_data["region"]).count()
        if request.POST.get("reach") == str(reach):
            with refusals_on(form):
                sent_to = services.announce(actor=request.user, **form.cleaned_data).recipients
                where = "on its way to" if settings.HAS_MAIL_SERVER else "on the first screen of"
                messages.success(request, f"It is {where} {counted(sent_to, 'organiser')}.")
                return redirect("announcements")
    page = page_of(request, Announcement.objects.select_related("region"))
    context = {"form": form, "reach": reach, "page": page}
    return render(request, "office/announcements.html", context)


def take_down(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    announcement, form = get_object_or_404(Announcement, pk=pk), Form(posted(request))
    if form.is_valid():
        services.take_down(announcement, actor=request.user)
        return redirect("announcements")
    return form_page(
        request,
        form,
        title=f"Take down “{announcement}”?",
        intro="It leaves the organisers' first screen. Mail that has gone cannot be called back.",
        button="Take it down",
        back=reverse("announcements"),
        destructive=True,
    )
