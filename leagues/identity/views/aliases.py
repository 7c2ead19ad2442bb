"""A player's other names in a league, and what tells them from a namesake."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from leagues.access import Power
from leagues.forms.roster import AliasForm, NoteForm
from leagues.identity.services import aliases as services
from leagues.models import RosterEntry
from leagues.queries.names import people_of
from leagues.rules.matching import exactly
from leagues.services.roster import set_note
from leagues.views.lookups import LEAGUES, find
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page


def add_alias(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    entry, back = _entry(request, pk, player_id)
    form = AliasForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            alias, _ = services.add_alias(entry, form.cleaned_data["name"], actor=request.user)
            if exactly(alias.name, people_of(entry.league)):
                messages.success(request, f"“{alias}” now means {entry.player}.")
            else:
                messages.info(request, f"“{alias}” fits someone else too, so you will be asked.")
            return redirect(back)
    return form_page(
        request,
        form,
        title=f"Another name for {entry.player}",
        intro="A result with this name in it goes to them, unless it could be someone else's too.",
        button="Add",
        back=back,
    )


@require_POST
def remove_alias(request: SignedInRequest, pk: str, player_id: str, alias_pk: str) -> HttpResponse:
    entry, back = _entry(request, pk, player_id)
    if alias := entry.aliases.filter(pk=alias_pk).first():
        services.remove_alias(alias, actor=request.user)
        messages.success(request, f"“{alias}” no longer means {entry.player}. Past results stay.")
    return redirect(back)


def tell_apart(request: SignedInRequest, pk: str, player_id: str) -> HttpResponse:
    entry, back = _entry(request, pk, player_id)
    form = NoteForm(posted(request), initial={"note": entry.note})
    if form.is_valid():
        with refusals_on(form):
            set_note(entry, form.cleaned_data["note"], actor=request.user)
            return redirect(back)
    return form_page(
        request, form, title=f"Which {entry.player} is this?", button="Save", back=back
    )


def _entry(request: SignedInRequest, pk: str, player_id: str) -> tuple[RosterEntry, str]:
    league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    entry = get_object_or_404(league.roster.select_related("player"), player=player_id)
    return entry, reverse("edit-player", args=[pk, player_id])
