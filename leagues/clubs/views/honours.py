"""CASA's regulars, Hall of Fame and fellows."""

from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from leagues.access import Power
from leagues.clubs.forms.people import EarlierRecordForm, HallEntryForm
from leagues.clubs.models import EarlierRecord
from leagues.clubs.queries.clubs import entries
from leagues.clubs.queries.honours import HALL_ENTRIES, fellowships, hall_of_fame
from leagues.clubs.queries.regulars import regularity
from leagues.clubs.services import honours as services
from leagues.clubs.views.base import ask, club_page, enter, enter_league
from leagues.views.lookups import SEASONS
from pubpoker.pages.forms import posted
from scoring.scheme import Feature


@login_not_required
@require_safe
def regulars(request: HttpRequest, pk: str) -> HttpResponse:
    season, actor = enter(request, SEASONS, pk, Power.READ, Feature.HONOURS)
    rows = regularity(season)
    groups = [
        (title, [each for each in rows if each.standing.regular == regular])
        for title, regular in (("Regulars", True), ("Not regulars", False))
    ]
    return club_page(request, actor, "regulars", "votes", season=season, groups=groups)


@login_not_required
@require_safe
def honours(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.READ, Feature.HONOURS)
    rows = fellowships(actor.league)
    return club_page(
        request,
        actor,
        "honours",
        "honours",
        hall=hall_of_fame(actor.league),
        fellows=[each for each in rows if each.fellow],
        hopefuls=[
            each for each in rows if not each.fellow and (each.entry.active or actor.governs)
        ],
    )


def add_hall_entry(request: HttpRequest, pk: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.GOVERN, Feature.HONOURS)
    form = HallEntryForm(posted(request), actor)
    return ask(
        request,
        form,
        lambda: services.add_hall_entry(actor=actor, **form.cleaned_data),
        done="They are in the Hall of Fame.",
        title="Add to the Hall of Fame",
        intro="For a season from before this site. Those on the site add their own top three.",
        button="Add it",
        back=reverse("honours", args=[pk]),
    )


def remove_hall_entry(request: HttpRequest, pk: str) -> HttpResponse:
    made, actor = enter(request, HALL_ENTRIES, pk, Power.GOVERN)
    return ask(
        request,
        Form(posted(request)),
        lambda: services.remove_hall_entry(made, actor=actor),
        done="The entry is removed.",
        title="Remove this entry?",
        intro=f"{made.entry.player}, {made}. A fellowship that rests on it alone goes too.",
        button="Remove it",
        back=reverse("honours", args=[actor.league.pk]),
        destructive=True,
    )


def earlier_record(request: HttpRequest, pk: str, player_id: str) -> HttpResponse:
    actor = enter_league(request, pk, Power.GOVERN, Feature.HONOURS)
    entry = get_object_or_404(entries(actor.league), player=player_id)
    initial = EarlierRecord.objects.filter(entry=entry).values("matches", "wins").first()
    # With no prefix, a field called "matches" would hide the browser's own `form.matches`.
    form = EarlierRecordForm(posted(request), actor, initial=initial, prefix="earlier")
    return ask(
        request,
        form,
        lambda: services.set_earlier_record(entry, actor=actor, **form.cleaned_data),
        done="The record is saved.",
        title=f"{entry.player}, before this site",
        intro="Count only the official matches that are not on the site.",
        button="Save",
        back=reverse("honours", args=[pk]),
    )
