"""Previewing an award and making it, at one regional or all of a round's."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, redirect, render
from django.urls import reverse

from finals.forms.office import OverrideForm
from finals.models import Final
from finals.queries.awards import AwardPlan, PlannedSeason, plan_award, preview_award
from finals.queries.players import roster_labels
from finals.rules.book import TOO_FEW_GAMES, WEEKS_OPEN
from finals.rules.qualifying import Grant, RankedPlayer
from finals.services.drafts import PLACEHOLDER_REASON
from finals.services.locking import FINALS
from finals.services.qualifying import award_seats, set_list_closed
from finals.views.base import (
    AwardedFormView,
    DecisionView,
    RegionalFormView,
    managed_final,
    plan_url,
)
from leagues.models import Season
from leagues.models.drafts import fingerprint_of
from leagues.queries.names import labels_across
from pubpoker.pages.generic import PreviewView
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import PAGE_SIZE, page_of, require_head_office, search_terms
from pubpoker.shared.folding import matches
from pubpoker.shared.phrases import counted, day, listed, ordinal
from pubpoker.shared.problems import NO_OVERRIDE, Override, Refused

NOT_READY = (WEEKS_OPEN, TOO_FEW_GAMES)


@dataclass(frozen=True)
class Tie:
    cause: str
    cure: str
    url: str
    seasons: tuple[str, ...]


@dataclass(frozen=True)
class LeagueRow:
    entrant: PlannedSeason
    lines: list[str]


class AwardText:
    """An award's plan, league by league, in words."""

    def __init__(self, plan: AwardPlan) -> None:
        reached = {row.player for each in plan.entrants for row in each.window}
        self.plan, self.names = plan, labels_across(reached, AnonymousUser())
        if plan.entrants:
            self.names |= roster_labels(plan.entrants[0].regional)

    def ready(self) -> list[LeagueRow]:
        return [LeagueRow(each, list(map(self._seat, each.grants))) for each in self.plan.ready]

    def not_ready(self) -> list[LeagueRow]:
        rows = [LeagueRow(each, list(_lacking(each))) for each in self.plan.waiting]
        return [row for row in rows if row.lines]

    def ties(self, back: str) -> Iterator[Tie]:
        entrants = {each.season.pk: each for each in self.plan.entrants}
        for season, level in self.plan.allocation.draws_needed.items():
            entrant, rank = entrants[season], level[0].rank
            names = listed(sorted(self.names[row.player] for row in level))
            cause = f"{names} share {ordinal(rank)} in {entrant.season.league.label}"
            url = reverse(
                "record-draw",
                args=[entrant.regional.pk, season],
                query={"rank": rank, "next": back},
            )
            yield Tie(cause, "Record the draw", url, (season,))
        for player, seasons in self.plan.allocation.choices_needed.items():
            entrant = entrants[seasons[0]]
            leagues = listed([entrants[each].season.league.label for each in seasons])
            cause = f"{self.names[player]} has the same rank and points in {leagues}"
            url = reverse(
                "choose-seat", args=[entrant.regional.pk, seasons[0], player], query={"next": back}
            )
            yield Tie(cause, "Choose their seat", url, seasons)

    def _seat(self, grant: Grant) -> str:
        won_by, goes_to = grant.won_by, grant.goes_to
        who = self._ranked(goes_to) if goes_to else "A seat lapses"
        if won_by and won_by != goes_to:
            return f"{who}, passed down from {self._ranked(won_by)}"
        return who if goes_to else f"{who}, as there are too few players"

    def _ranked(self, row: RankedPlayer) -> str:
        return f"{self.names[row.player]} ({ordinal(row.rank)})"


class AwardView(PreviewView[list[Final], AwardPlan]):
    """Its page only plans the award, which takes no lock. The rollback guards the post."""

    subject: str

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        preview, search = preview_award(self.object, self.actor), search_terms(request)
        plan, wording = preview.plan, AwardText(preview.plan)
        not_ready = _matching(wording.not_ready(), search)
        context = {
            "subject": self.subject,
            "back": self.get_back_url(),
            "round": self.object[0].round,
            "plan": plan,
            "preview": preview,
            "seats": sum(each.added for each in preview.sums),
            "seen": self.fingerprint(plan),
            "ties": list(wording.ties(request.path)),
            "not_ready": {"count": len(not_ready), "rows": not_ready[:PAGE_SIZE]},
            "page": page_of(request, _matching(wording.ready(), search)),
        }
        return render(request, "finals/office/award.html", context)

    def perform(self, form: Form) -> AwardPlan:
        return award_seats(self.object, actor=self.actor)

    def fingerprint(self, outcome: AwardPlan) -> str:
        return fingerprint_of({each.season.pk: each.grants for each in outcome.ready})

    def changes_nothing(self, outcome: AwardPlan) -> bool:
        return not outcome.ready

    def preview(self, form: Form, outcome: AwardPlan) -> HttpResponse:
        changed = "Nothing is awarded yet, as the seats have changed. Check again."
        messages.warning(self.request, changed)
        return redirect(self.request.path)

    def finish(self, outcome: AwardPlan) -> HttpResponse:
        if outcome.ready:
            self.success_message = f"{_total(outcome)}."
        else:
            none_left = "No league is left that can be awarded, so nothing has changed."
            messages.info(self.request, none_left)
        return self.succeed()

    def form_refused(self, form: Form, refused: Refused) -> HttpResponse:
        raise refused


class AwardRegional(AwardView):
    back_name = "manage-final"

    def get_object(self) -> list[Final]:
        regional = managed_final(self.request, self.kwargs["pk"], kind=Final.Kind.REGIONAL)
        self.subject = regional.name
        return [regional]


class AwardRound(AwardView):
    def get_object(self) -> list[Final]:
        require_head_office(self.request)
        regionals = get_list_or_404(FINALS.select_related("region"), round=self.kwargs["pk"])
        self.subject = f"{regionals[0].round} regionals"
        self.back = plan_url(regionals[0].championship_id)
        return regionals


class AwardAnyway(DecisionView[list[Final]]):
    """A round's ticked leagues. Any that are ready at the same regionals go with them."""

    title = "Award these seats anyway?"
    intro = (
        "They come from the standings as they are, with those of any league that is ready. The "
        "public sees that a rule was set aside."
    )
    button = "Award the seats"
    follows_next = True

    def get_object(self) -> list[Final]:
        require_head_office(self.request)
        pk, self.ticked = self.kwargs["pk"], self.request.GET.getlist("season")
        seasons = Season.objects.filter(round=pk, pk__in=self.ticked)
        regions = set(seasons.values_list("region", flat=True))
        regionals = [
            each for each in get_list_or_404(FINALS, round=pk) if each.region_id in regions
        ]
        if not regionals:
            raise NothingChosen("Tick at least one first.")
        return regionals

    def load(self) -> HttpResponse | None:
        self.form = OverrideForm(self.data)
        self.override = self.form.override(*NOT_READY)
        self.back = plan_url(self.object[0].championship_id)
        plan = plan_award(self.object, self.override, self.ticked)
        ties = AwardText(plan).ties(self.request.get_full_path())
        if in_the_way := [tie for tie in ties if set(tie.seasons) & set(self.ticked)]:
            context = {"ties": in_the_way, "back": self.get_back_url()}
            return render(self.request, "finals/office/ties_first.html", context)
        return None

    def perform(self, form: OverrideForm) -> list[str]:
        plan = award_seats(self.object, actor=self.actor, override=self.override, only=self.ticked)
        rows = AwardText(plan).ready()
        effects = [f"{row.entrant.season.league.label}: {'; '.join(row.lines)}" for row in rows]
        return [_total(plan), *effects] if plan.ready else []


class AwardSeason(AwardedFormView, DecisionView[Final]):
    """A season's own final has one league to award, so its page is a short one."""

    title = "Offer the seats at {object.called}?"
    intro = "Those with an e-mail address are told at once. You can send the others their links."
    button = "Offer the seats"

    def get_object(self) -> Final:
        return managed_final(self.request, self.kwargs["pk"], kind=Final.Kind.SEASON)

    def load(self) -> HttpResponse | None:
        if not settings.HAS_MAIL_SERVER:
            self.intro = "This site sends no e-mail, so you then pass each player their link."
        plan = plan_award([self.object], Override(frozenset(NOT_READY), PLACEHOLDER_REASON))
        if ties := list(AwardText(plan).ties(self.request.path)):
            context = {"final": self.object, "ties": ties, "back": self.get_back_url()}
            return render(self.request, "finals/office/ties_first.html", context)
        if lacking := [
            line for row in AwardText(plan_award([self.object])).not_ready() for line in row.lines
        ]:
            self.form = OverrideForm(self.data)
            self.intro = f"The season is not ready: {listed(lacking)}. {self.intro}"
        elif not (season := self.object.seasons.get()).has_ended:
            self.intro += (
                f" The season runs to {day(season.ends_on)}. If a later game changes who qualifies,"
                " you choose whether the seats move."
            )
        return None

    def perform(self, form: Form) -> list[str]:
        override = form.override(*NOT_READY) if isinstance(form, OverrideForm) else NO_OVERRIDE
        plan = award_seats([self.object], actor=self.actor, override=override)
        seats = sum(bool(grant.goes_to) for each in plan.ready for grant in each.grants)
        lines = [line for row in AwardText(plan).ready() for line in row.lines]
        return [f"{counted(seats, 'seat')} offered", *lines] if plan.ready else []

    def finish(self, outcome: list[str]) -> HttpResponse:
        return super().finish(outcome[:1])


class CloseList(RegionalFormView):
    intro = "While it is closed no more leagues can join. Seats still pass down."

    def load(self) -> None:
        self.closed = self.kwargs["closed"]
        self.button = "Close the list" if self.closed else "Reopen the list"
        self.title = f"{self.button} of {self.object}?"

    def get_effects(self) -> list[str]:
        unawarded = self.object.seasons.filter(qualification=None).order_by("league__name")
        leagues = [each.league.label for each in unawarded.select_related("league__venue__region")]
        fate = "gets no seats" if self.closed else "can be awarded its seats"
        return [f"{name} {fate}" for name in leagues] or ["Every league has had its seats"]

    def save(self, form: Form) -> None:
        set_list_closed(self.object, self.closed, actor=self.actor)
        self.success_message = f"The list is {'closed' if self.closed else 'open again'}."


def _lacking(entrant: PlannedSeason) -> Iterator[str]:
    so_far = entrant.so_far
    if so_far and WEEKS_OPEN in entrant.waiting:
        yield f"{counted(so_far.unsettled, entrant.season.book.owed_unit)} still to settle"
    if so_far and TOO_FEW_GAMES in entrant.waiting:
        yield f"{counted(so_far.games, 'game')} played, and it needs {so_far.min_games}"


def _matching(rows: list[LeagueRow], search: str) -> list[LeagueRow]:
    return [row for row in rows if matches(search, row.entrant.season.league.label, *row.lines)]


def _total(plan: AwardPlan) -> str:
    seats = sum(bool(grant.goes_to) for each in plan.ready for grant in each.grants)
    return f"{counted(seats, 'seat')} offered, from {counted(len(plan.ready), 'league')}"
