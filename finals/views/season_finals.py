"""Planning a season's own final, with its field, stacks and prizes shown first."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from finals.forms.season_finals import SeasonFinalForm
from finals.models import Final
from finals.queries.league_seats import qualifying_line
from finals.queries.season_finals import chips_at, prizes_of
from finals.services import season_finals
from finals.views.base import manage_url
from leagues.access import Power
from leagues.models import Season
from leagues.models.drafts import fingerprint_of
from leagues.queries.names import labels_in
from leagues.views.base import SEASONS, LeagueFormView
from pubpoker.pages.generic import PreviewView
from pubpoker.shared.problems import Refused


@dataclass(frozen=True)
class FieldRow:
    rank: int
    name: str
    is_reserve: bool
    chips: int | None


@dataclass(frozen=True)
class PlanOutcome:
    final: Final
    rule: str
    places: int
    rows: list[FieldRow]
    prizes: list[int]


class PlanSeasonFinal(LeagueFormView[Season], PreviewView[Season, PlanOutcome]):
    queryset = SEASONS
    needs = Power.ORGANISE
    needs_answers = True
    template_name = "finals/office/season_final.html"
    title = "Hold a final"
    intro = "The season's best play for the title. Nobody is told until you offer the seats."
    button = "Save the final"
    success_message = "Saved."

    def load(self) -> HttpResponse | None:
        season = self.object
        if season.round_id or season.league.feeds_finals:
            messages.info(self.request, season_finals.FEEDS_FINALS)
            return redirect(season)
        self.final = Final.objects.filter(season=season).first()
        self.form = SeasonFinalForm(self.data, season=season, final=self.final)
        if self.final:
            self.title, self.intro = f"Edit {self.final.called}", ""
            self.back = manage_url(self.final.pk)
        return None

    def perform(self, form: SeasonFinalForm) -> PlanOutcome:
        if self.final:
            final = season_finals.change_season_final(self.final, actor=self.actor, **form.plan)
        else:
            final = season_finals.plan_season_final(self.object, actor=self.actor, **form.plan)
        season = final.seasons.get()
        rule, rows = season.qualifying_rule.describe(), _field_of(final, season)
        return PlanOutcome(final, rule, season.qualifying_places, rows, prizes_of(final))

    def fingerprint(self, outcome: PlanOutcome) -> str:
        return fingerprint_of(outcome.rule, outcome.rows, outcome.prizes)

    def finish(self, outcome: PlanOutcome) -> HttpResponse:
        return self.succeed(manage_url(outcome.final.pk))

    def form_refused(self, form: SeasonFinalForm, refused: Refused) -> HttpResponse:
        return super().form_refused(form, refused.within("qualifying"))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(season=self.object, league=self.object.league, **kwargs)


def _field_of(final: Final, season: Season) -> list[FieldRow]:
    line, labels = qualifying_line(season), labels_in(season.league)
    marks = line.marks if line else {}
    stacks = chips_at(final)
    return [
        FieldRow(
            row.rank,
            labels.get(row.player_id, row.player.name),
            mark == "reserve",
            stacks.get(row.player_id),
        )
        for row in season.standings.select_related("player").order_by("rank", "player__name")
        if (mark := marks.get(row.player_id)) in ("seat", "qualifying", "reserve")
    ]
