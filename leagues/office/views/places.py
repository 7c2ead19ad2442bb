"""Head office's regions, pubs and leagues."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.forms.setup import LeagueForm, NewVenueForm, RegionForm, VenueForm
from leagues.models import League, Region, Venue
from leagues.models.leagues import FINALS_RULES
from leagues.office.services.pub_lists import held_invitations
from leagues.services import setup
from leagues.views.organiser import manage_url
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import (
    SignedInRequest,
    form_page,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.search import words_in


def regions(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    form = RegionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            region = setup.add_region(actor=request.user, **form.cleaned_data)
            messages.success(request, f"{region} is added.")
            return redirect("regions")
    rows = Region.objects.annotate(pubs=Count("venues")).order_by(*Region._meta.ordering or ())
    return render(request, "office/regions.html", {"form": form, "regions": rows})


def edit_region(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    region = get_object_or_404(Region, pk=pk)
    title = f"Rename {region}"
    form = RegionForm(posted(request), instance=region)
    if form.is_valid():
        with refusals_on(form):
            setup.change_region(region, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("regions")
    return form_page(request, form, title=title, button="Save", back=reverse("regions"))


@require_safe
def venues(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    search = search_terms(request)
    rows = Venue.objects.select_related("region").prefetch_related("leagues")
    if search:
        with_league = Q(pk__in=League.objects.matching(search).values("venue"))
        rows = rows.filter(with_league | words_in(search, "name", "town", "region__name"))
    context = {
        "page": page_of(request, rows),
        "search": search,
        "has_regions": Region.objects.exists(),
        "uninvited": held_invitations().values("user").distinct().count(),
    }
    return render(request, "office/venues.html", context)


def add_venue(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    form = NewVenueForm(posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            details = {name: form.cleaned_data[name] for name in form.Meta.fields}
            venue = setup.add_venue(actor=request.user, **details)
            messages.success(request, f"{venue} is added.")
            if not form.cleaned_data["with_league"]:
                return redirect("venues")
            league = setup.add_league(
                actor=request.user, name=venue.name, rules=FINALS_RULES, venue=venue
            )
            if email := form.cleaned_data["organiser"]:
                setup.add_organiser(league, email, actor=request.user)
            return redirect(manage_url(league))
    return form_page(request, form, title="Add a pub", button="Add the pub", back=reverse("venues"))


def edit_venue(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    venue = get_object_or_404(Venue, pk=pk)
    title = str(venue)
    form = VenueForm(posted(request), instance=venue)
    if form.is_valid():
        with refusals_on(form):
            setup.change_venue(venue, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("venues")
    return render(request, "office/venue.html", {"form": form, "venue": venue, "title": title})


def add_league(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    venue = get_object_or_404(Venue, pk=pk)
    name = f"{venue.name} B" if venue.leagues.exists() else venue.name
    form = LeagueForm(posted(request), initial={"name": name})
    if form.is_valid():
        with refusals_on(form):
            league = setup.add_league(
                actor=request.user, rules=FINALS_RULES, venue=venue, **form.cleaned_data
            )
            messages.success(request, f"{league} is added.")
            return redirect(manage_url(league))
    return form_page(
        request,
        form,
        title=f"Add a league at {venue}",
        intro="A pub that plays twice a week has a B league, with its own table and seats.",
        button="Add the league",
        back=reverse("edit-venue", args=[venue.pk]),
    )


def delete_unused(request: SignedInRequest, pk: str, model: type[setup.Named]) -> HttpResponse:
    require_head_office(request)
    row = get_object_or_404(model, pk=pk)
    back = reverse("regions" if model is Region else "venues")
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            setup.delete_unused(row, actor=request.user)
            messages.success(request, f"{row} is deleted.")
            return redirect(back)
    return form_page(
        request,
        form,
        title=f"Delete {row}?",
        intro="This is for mistakes. It is refused if any pub, season or player depends on it.",
        button="Delete",
        back=back,
        destructive=True,
    )
