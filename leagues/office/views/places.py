"""Head office's regions, pubs and leagues, added one by one or from a sheet."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms import LeagueForm
from leagues.models import League, Region, Venue
from leagues.models.drafts import File
from leagues.office import forms
from leagues.office.models import PubApplication
from leagues.office.pub_sheets import read_pub_list
from leagues.office.services import places, pub_lists
from leagues.services import league_admin
from leagues.services.organisers import add_organiser
from leagues.views.base import LeagueFormView
from leagues.views.organiser import manage_url
from pubpoker.pages.generic import OfficeFormView
from pubpoker.pages.views import SignedInRequest, page_of, search_terms
from pubpoker.shared.phrases import counted
from pubpoker.shared.search import words_in


class Regions(OfficeFormView[None]):
    template_name = "office/regions.html"
    form_class = forms.RegionForm
    service = places.add_region
    success_message = "{result} is added."
    success_url = reverse_lazy("regions")

    def load(self) -> None:
        rows = Region.objects.annotate(pubs=Count("venues")).order_by(*Region._meta.ordering or ())
        self.extra_context = {"regions": rows}


class EditRegion(OfficeFormView[Region]):
    template_name = "office/region.html"
    model = Region
    form_class = forms.RegionForm
    edits_object = True
    service = places.change_region
    success_message = "Saved."
    back = reverse_lazy("regions")


@require_safe
def venues(request: SignedInRequest) -> HttpResponse:
    access.require_office(request.user)
    search, regions = search_terms(request), access.regions_of(request.user)
    rows = Venue.objects.filter(region__in=regions)
    rows = rows.select_related("region").prefetch_related("leagues")
    if search:
        with_league = Q(pk__in=access.overseen_by(request.user).matching(search).values("venue"))
        rows = rows.filter(with_league | words_in(search, "name", "town", "region__name"))
    context = {
        "page": page_of(request, rows),
        "has_regions": Region.objects.exists(),
        "has_applications": PubApplication.objects.exists,
        "uninvited": pub_lists.held_invitations().values("user").distinct().count(),
    }
    return render(request, "office/venues.html", context)


class AddVenue(OfficeFormView[None]):
    form_class = forms.NewVenueForm
    title = "Add a pub"
    button = "Add the pub"
    success_message = "{venue} is added."
    back = reverse_lazy("venues")

    @transaction.atomic
    def save(self, form: forms.NewVenueForm) -> str | None:
        names = form.cleaned_data.keys() & {*form.Meta.fields, "latitude", "longitude"}
        details = {name: form.cleaned_data[name] for name in names}
        self.venue = venue = places.add_venue(actor=self.actor, **details)
        if not form.cleaned_data["with_league"]:
            return None
        usual = {name: form.cleaned_data[name] for name in forms.UsualNightForm.base_fields}
        league = league_admin.add_league(actor=self.actor, name=venue.name, venue=venue, **usual)
        if email := form.cleaned_data["organiser"]:
            add_organiser(league, email, actor=self.actor)
        return manage_url(league)


class EditVenue(OfficeFormView[Venue]):
    template_name = "office/venue.html"
    model = Venue
    form_class = forms.VenueForm
    edits_object = True
    service = places.change_venue
    title = "{object}"
    success_message = "Saved."
    back = reverse_lazy("venues")

    def get_object(self) -> Any:
        """Its region's managers may read the page."""
        if self.request.method == "POST":
            return super().get_object()
        access.require_office(self.actor)
        venue = get_object_or_404(Venue, pk=self.kwargs["pk"])
        access.require_oversees(venue, self.actor)
        return venue

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        leagues = access.overseen_by(self.actor).filter(venue=self.object)
        return super().get_context_data(**kwargs) | {"leagues": leagues}


class WhenAndWhere(LeagueFormView[League]):
    needs = Power.ORGANISE
    service = places.set_when_and_where
    title = "When {object} plays"
    intro = "Players see this on your pages and in their calendars."
    success_message = "Saved."
    back_name = "manage-league"
    follows_next = True

    def load(self) -> None:
        league = self.object
        usual = {"plays_on": league.plays_on, "starts_at": league.starts_at}
        if league.venue is None:
            self.form = forms.UsualNightForm(self.data, initial=usual)
            return
        self.title = f"When and where {league} plays"
        self.form = forms.NightAndAddressForm(self.data, initial=usual, instance=copy(league.venue))


class AddLeague(OfficeFormView[Venue]):
    model = Venue
    form_class = LeagueForm
    title = "Add a league at {object}"
    intro = "A pub that plays twice a week has a B league, with its own standings and seats."
    button = "Add the league"
    back_name = "edit-venue"

    def get_initial(self) -> dict[str, Any]:
        name = self.object.name
        return {"name": f"{name} B" if self.object.leagues.exists() else name}

    def save(self, form: LeagueForm) -> str:
        league = league_admin.add_league(actor=self.actor, venue=self.object, **form.cleaned_data)
        self.success_message = f"{league} is added."
        return manage_url(league)


class DeleteUnused(OfficeFormView[Region | Venue | League]):
    service = league_admin.delete_unused
    title = "Delete {object}?"
    intro = "This is for mistakes. It is refused if any pub, season or player depends on it."
    button = "Delete"
    destructive = True
    success_message = "{object} is deleted."

    def get_back_url(self) -> str:
        return reverse("regions" if self.model is Region else "venues")


class LoadPubs(OfficeFormView[None]):
    title = "Load pubs from a sheet"
    intro = (
        "It needs a region and a pub, and can give the town, address, postcode, latitude, "
        "longitude, league, night, start, organisers' e-mail addresses, and a private contact "
        "and notes. You see what was understood first, and nobody is invited until you say."
    )
    button = "Preview"
    back = reverse_lazy("venues")

    def get_form_class(self) -> type[Form]:
        return forms.CarriedFileForm if "content" in self.request.POST else forms.PubListForm

    def save(self, form: Form) -> HttpResponse | None:
        file: File = form.cleaned_data["file"]
        pub_list = read_pub_list(*file, forms.columns_in(self.request.POST))
        new = pub_lists.plan_pubs(pub_list)
        # They confirm a reading that they have seen, and a changed column makes another.
        reading = " ".join(each.meaning for each in pub_list.headings.values())
        if self.request.POST.get("confirm") != reading or new.errors:
            context = {"form": forms.columns_form(file, pub_list), "new": new, "reading": reading}
            return render(self.request, "office/pub_list.html", context)
        added = pub_lists.load_pubs(pub_list, actor=self.actor)
        self.success_message = f"Added {counted(len(added.leagues), 'league')}."
        if added.located:
            self.success_message += f" Put {counted(len(added.located), 'pub')} on the map."
        if added.contacts:
            self.success_message += f" Added to {counted(len(added.contacts), 'private contact')}."
        return None


class Invite(OfficeFormView[None]):
    title = "Invite these organisers?"
    back = reverse_lazy("venues")

    def load(self) -> None:
        self.button = "Send the invitations" if settings.HAS_MAIL_SERVER else "Show their links"

    def get_effects(self) -> Iterable[str]:
        held = pub_lists.held_invitations().select_related("user", "league__venue__region")
        for each in held.order_by("user__email"):
            yield f"{each.user.email}, for {each.league.label}"

    def save(self, form: Form) -> str:
        invitations = counted(pub_lists.send_held_invitations(actor=self.actor), "invitation")
        if settings.HAS_MAIL_SERVER:
            self.success_message = f"Sending {invitations}."
            return "venues"
        messages.info(self.request, f"This site sends no e-mail. Pass on the {invitations} below.")
        return "staff"
