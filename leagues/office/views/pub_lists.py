"""Loading pubs from a sheet, and inviting their organisers."""

from django.conf import settings
from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from leagues.models.uploads import File
from leagues.office.forms.pub_lists import CarriedFileForm, PubListForm, columns_form, columns_in
from leagues.office.services import pub_lists
from leagues.sheets.pub_lists import read_pub_list
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, require_head_office
from pubpoker.shared.phrases import counted


def load(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    shape = CarriedFileForm if "content" in request.POST else PubListForm
    form = shape(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file: File = form.cleaned_data["file"]
            pub_list = read_pub_list(*file, columns_in(request.POST))
            new = pub_lists.plan_pubs(pub_list)
            # They confirm a reading that they have seen, and a changed column makes another.
            reading = " ".join(each.meaning for each in pub_list.headings.values())
            if request.POST.get("confirm") == reading and not new.errors:
                added = pub_lists.load_pubs(pub_list, actor=request.user)
                messages.success(request, f"Added {counted(len(added.leagues), 'league')}.")
                return redirect("venues")
            context = {"form": columns_form(file, pub_list), "new": new, "reading": reading}
            return render(request, "office/pub_list.html", context)
    return form_page(
        request,
        form,
        title="Load pubs from a sheet",
        intro="It needs a region and a pub, and can give the town, address, league, night, start "
        "and organisers' e-mail addresses. You see what was understood first, and nobody is "
        "invited until you say.",
        button="Preview",
        back=reverse("venues"),
    )


def invite(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    form = Form(posted(request))
    if form.is_valid():
        sent = pub_lists.send_held_invitations(actor=request.user)
        invitations = counted(sent, "invitation")
        if not settings.HAS_MAIL_SERVER:
            messages.info(request, f"This site sends no e-mail. Pass on the {invitations} below.")
            return redirect("staff")
        messages.success(request, f"Sending {invitations}.")
        return redirect("venues")
    held = pub_lists.held_invitations().select_related("user", "league__venue__region")
    return form_page(
        request,
        form,
        title="Invite these organisers?",
        effects=[
            f"{each.user.email}, for {each.league.label}" for each in held.order_by("user__email")
        ],
        button="Send the invitations" if settings.HAS_MAIL_SERVER else "Show their links",
        back=reverse("venues"),
    )
