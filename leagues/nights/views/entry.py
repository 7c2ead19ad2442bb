"""The one screen for a House night: who is playing, and a game's chips and hands."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.http import Http404
from django.urls import reverse

from leagues.access import Power
from leagues.entry.queries import as_proposed, unfinished_draft
from leagues.entry.services.drafts import save_draft
from leagues.entry.views.entry import resume
from leagues.models import Draft, Game, Season
from leagues.nights.forms.game import NightGameForm, WhichNightForm
from leagues.nights.forms.starters import StarterForm
from leagues.nights.queries import entry as queries
from leagues.services.roster import find_or_add_player
from leagues.sheets.names import name_key
from leagues.views.lookups import GAMES, SEASONS, find
from pubpoker.pages.generic import ServiceFormView
from scoring.scheme import Feature


class Enter(ServiceFormView[Season]):
    template_name = "nights/enter.html"
    game: Game | None = None

    def get_object(self) -> Season:
        season, _ = find(self.request, SEASONS, self.kwargs["pk"], Power.ORGANISE)
        return season

    def load(self) -> None:
        request, season, game = self.request, self.object, self.game
        if Feature.NIGHTS not in season.book.features:
            raise Http404
        draft, version = resume(request, season, game)
        # The screen holds one game, so it cannot start from an upload of several.
        self.draft = draft = draft if draft and len(draft.proposal.games) == 1 else None

        played_on = game.played_on if game else queries.likely_night(season)
        asked = request.GET if "date" in request.GET and not game else None
        which_night = WhichNightForm(asked, season=season, initial={"date": played_on})
        if draft and draft.played_on:
            played_on = draft.played_on
        elif which_night.is_valid():
            played_on = which_night.cleaned_data["date"]
        so_far = queries.night_so_far(season, played_on)
        start = as_proposed(game) if game else queries.next_game(so_far)
        if draft:
            drafted = draft.proposal.games[0]
            start = replace(drafted, number=drafted.number or start.number)

        roster = season.league.roster.select_related("player")
        self.form = NightGameForm(
            self.data,
            season=season,
            roster=sorted(roster, key=lambda entry: (entry.guest, name_key(entry.player.name))),
            start=start,
            version=version,
            same_night=[each.result for each in so_far.games if each.game != game],
        )
        subject = draft or game
        slot = (
            f"{subject.pk}:{version or ''}"
            if subject
            else f"{season.pk}:{played_on}:{start.number}"
        )
        self.extra_context = {
            "league": season.league,
            "season": season,
            "game": game,
            "draft": draft,
            "unfinished": None if draft else unfinished_draft(self.actor, season, played_on, game),
            "summary": so_far,
            "start": start,
            "which_night": None if subject else which_night,
            "other_ways": reverse("correct" if game else "enter", args=[(game or season).pk]),
            "ways": Draft.Way.choices,
            "counting": _for_scripts(self.form, storage_key=f"night:{self.actor.pk}:{slot}"),
        }

    @transaction.atomic
    def save(self, form: NightGameForm) -> Draft:
        newcomers: dict[StarterForm, str] = {
            row: find_or_add_player(
                self.object.league, row.name, actor=self.actor, guest=row.cleaned_data["guest"]
            ).pk
            for row in form.new
            if row.started
        }
        return save_draft(
            self.object,
            form.read(newcomers),
            actor=self.actor,
            way=Draft.Way.TAP,
            played_on=form.cleaned_data["played_on"],
            corrects=self.game,
            version=form.cleaned_data["version"],
            replaces=self.draft,
        )


class Correct(Enter):
    def get_object(self) -> Season:
        self.game, _ = find(self.request, GAMES, self.kwargs["pk"], Power.ORGANISE)
        return self.game.season


def _for_scripts(form: NightGameForm, *, storage_key: str) -> dict[str, Any]:
    parameters, sizes = form.parameters, range(len(form.rows) + 1)
    return {
        "storageKey": storage_key,
        "startingChips": parameters.starting_chips,
        "chipValues": asdict(parameters.chip_values),
        "survivorsByStarters": [min(size, parameters.survivors_of(size)) for size in sizes],
    }
