"""What a regional's manager decides: draws, choices, and what follows a correction."""

from collections.abc import Sequence

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from finals.access import managed_by
from finals.forms.decisions import DrawForm, KeepSeatForm
from finals.models import Final
from finals.queries.namesakes import label_for, labels_for
from finals.queries.reviews import changed_tables
from finals.queries.seats import describe
from finals.queries.ties import level_players, level_seasons
from finals.services import changes
from finals.services.drafts import REHEARSAL
from finals.services.qualifying import choose_seat, plan_award, record_draw
from finals.views.award_rows import NOT_READY, Wording
from finals.views.awarding import managed_regional
from finals.views.confirming import confirm
from finals.views.managing import manage_url
from leagues.models import Season, Standing
from leagues.queries.names import labels_in
from pubpoker.pages.forms import posted
from pubpoker.pages.views import SignedInRequest, next_page
from pubpoker.shared.problems import Override


def draw(request: SignedInRequest, pk: str, season_pk: str) -> HttpResponse:
    regional, back = managed_regional(request, pk), next_page(request, manage_url(pk))
    season = get_object_or_404(regional.seasons, pk=season_pk)
    players = level_players(season, regional, request.GET.get("rank"))
    if len(players) < 2:
        messages.info(request, f"No seat of {season.league.label} waits for a draw.")
        return redirect(manage_url(pk))
    form = DrawForm(posted(request), players=players, labels=labels_in(season.league))

    def decide() -> list[str]:
        events = record_draw(season, form.order, actor=request.user)
        order = ", then ".join(str(form[each.pk].label) for each in form.order)
        return [
            f"The draw is {order}",
            *describe(events, request.user),
            *_outlook([regional], [season]),
        ]

    return confirm(
        request,
        form,
        decide,
        title=f"Record the draw in {season.league.label}",
        intro="These players are level, and a seat depends on it. "
        "Cut the cards or draw lots, and give the order here.",
        button="Record the draw",
        back=back,
        asks_first=True,
    )


def choice(request: SignedInRequest, pk: str, season_pk: str, player_pk: str) -> HttpResponse:
    regional, back = managed_regional(request, pk), next_page(request, manage_url(pk))
    standing = get_object_or_404(
        Standing, season__in=regional.seasons, season=season_pk, player=player_pk
    )
    player, regionals = standing.player, managed_by(request.user).filter(round=regional.round_id)
    seasons = level_seasons(standing, regionals)
    if len(seasons) < 2:
        messages.info(request, f"No seat of {player} waits for a choice.")
        return redirect(manage_url(pk))
    name = label_for(player, request.user)
    form = KeepSeatForm(posted(request), seasons=seasons)

    def decide() -> list[str]:
        kept = form.cleaned_data["season"]
        choose_seat(player, kept, actor=request.user)
        theirs = list(regionals.filter(region__in=[each.region_id for each in seasons]))
        return [f"{name} keeps the seat from {kept.league.label}", *_outlook(theirs, seasons)]

    return confirm(
        request,
        form,
        decide,
        title=f"Which seat does {name} keep?",
        intro="They have the same rank and points in each league. The other seat passes down.",
        button="Record the choice",
        back=back,
        asks_first=True,
    )


def review(
    request: SignedInRequest, pk: str, move_seats: bool, season_pk: str = ""
) -> HttpResponse:
    """A correction to a league's table or, with no season, to the regional's own result."""
    regional = managed_regional(request, pk)
    awarded = get_object_or_404(regional.qualifications, season=season_pk) if season_pk else None

    def decide() -> list[str]:
        if awarded:
            changed = changed_tables(Final.objects.filter(pk=pk))
            change = dict(changed).get(awarded)
            waiting, gave_up = change is not None, change.gave_up if change else ()
            events = changes.review_table(awarded, actor=request.user, move_seats=move_seats)
        else:
            waiting, gave_up = regional.needs_review, ()
            events = changes.review_result(regional, actor=request.user, move_seats=move_seats)
        if not waiting:
            return []
        effects = describe(events, request.user)
        if not (move_seats and events):
            effects.insert(0, "Every holder keeps their seat")
        names = labels_for([each.player for each in gave_up], request.user)
        for each in gave_up if move_seats else ():
            effects.append(f"{each.sentence(names[each.player])}, so that table goes on the board")
        if not awarded:
            effects.append(
                f"The prizes {'follow the new order' if move_seats else 'stay as they were'}"
            )
        if awarded and regional.played:
            return effects
        return [*effects, "Any later pass-down follows the correction"]

    source = (
        f"The table of {awarded.season.league.label}" if awarded else f"The result of {regional}"
    )
    return confirm(
        request,
        Form(posted(request)),
        decide,
        title="Move the seats?" if move_seats else "Keep the seats as they are?",
        intro=f"{source} has been corrected since its seats were awarded.",
        button="Move the seats" if move_seats else "Keep the seats",
        back=next_page(request, manage_url(pk)),
        destructive=move_seats,
    )


def _outlook(regionals: Sequence[Final], seasons: Sequence[Season]) -> list[str]:
    """Whom an award would give the seats of those that have none yet, ready or not."""
    only = [each.pk for each in seasons]
    plan = plan_award(regionals, Override(frozenset(NOT_READY), REHEARSAL), only)
    return [
        f"Once awarded, the seats of {row.entrant.season.league.label} go to {'; '.join(row.lines)}"
        for row in Wording.of(plan).ready()
        if row.entrant.season in seasons
    ]
