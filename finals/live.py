"""Adapts a final for live play."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from finals import access
from finals.models import Final, FinalDraft
from finals.queries.eligibility import barred_among
from finals.queries.entrants import Entrant, entrants_of
from finals.queries.season_finals import stacks_at
from finals.rules.trip import Stack
from finals.services import drafts
from finals.services.answers import check_in_at_table, undo_check_ins
from finals.services.locking import FINALS, lock_final
from finals.services.regional_results import enter_finishing_order
from finals.services.results import ResultOutcome, check_players, date_warnings, enter_stacks
from leagues.access import Reader
from leagues.live.adapters.base import (
    Candidate,
    Competition,
    Finisher,
    GameSlot,
    Published,
    PublishOptions,
)
from leagues.live.models import Tournament
from leagues.live.queries.structures import structure_of
from leagues.live.rules.play import Play
from leagues.live.rules.results import as_proposed, is_preview_of
from leagues.live.services.closing import refresh_screens
from leagues.models import Draft
from leagues.rules.people import CANNOT_BE_ENTERED, Person, told_apart
from leagues.sheets.proposal import Proposal
from pubpoker.accounts.models import User
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.formats import PUB_STRUCTURE, Format


class FinalAdapter(Competition):
    def __init__(self, final: Final) -> None:
        self.final, self.name, self.path = final, final.name, final.get_absolute_url()
        self.start_path = reverse("start-final-tournament", args=[final.pk])
        self.entry_path = reverse("enter-final", args=[final.pk])
        self.columns, self.subjects = {"final": final.pk}, {"host": final}
        self.season = final.season

    def require_reader(self, reader: Reader) -> None:
        access.require_reader(self.final, reader)

    def require_runner(self, reader: Reader, *, overriding: bool = False) -> None:
        access.require_manager(self.final, reader)
        if overriding:
            access.require_governor(self.final, reader)

    def locked(self, *, widely: bool = False) -> Competition:
        """Widely is with every season of a regional's round, which a knockout does not need."""
        return adapter_for(lock_final(self.final, with_round=widely))

    def format(self) -> Format:
        """The pub book's or, at a league's own final, with that league's blinds."""
        season = self.final.season
        structure = structure_of(season.league, season.book) if season else PUB_STRUCTURE
        return Format(structure=structure, shares_places=False)

    def starting_stacks(self) -> dict[str, int]:
        """For its league's whole roster, as any of them may yet be given a seat."""
        league = self.final.league
        roster = league.roster.values_list("player", flat=True) if league else ()
        return {each.player: each.chips for each in stacks_at(self.final, roster) if each.chips}

    def candidates(self, reader: Reader, on: date | None = None) -> list[Candidate]:
        entrants = entrants_of(self.final, reader)
        names, barred = _labels(entrants), self._kept_out(on or self.final.today)
        return [
            Candidate(each.id, names[each.id], expected=each.checked_in, kept_out=each.id in barred)
            for each in entrants
        ]

    def names(self) -> dict[str, str]:
        return _labels(entrants_of(self.final, AnonymousUser()))

    def occasion(self) -> GameSlot:
        if self.final.played:
            detail = f"{self.final} already has its result."
            raise Refused(Problem("final_played", detail, conflict=True))
        return GameSlot(self.final.today)

    def admit(
        self, occasion: GameSlot, players: Sequence[str], *, seated: Sequence[str] = ()
    ) -> list[Problem]:
        names, barred = self.names(), self._kept_out(occasion.played_on)
        refuse_if(check_players(players, names, "players"))
        refuse_if(
            Problem(CANNOT_BE_ENTERED, f"{names[each]} cannot be entered today.", "players")
            for each in players
            if each in barred
        )
        refuse_if(
            each.problem(names[each.player], "players")
            for each in stacks_at(self.final)
            if each.player in players and not each.chips
        )
        return list(date_warnings(self.final))

    def note_seated(self, players: Collection[str], actor: User) -> None:
        check_in_at_table(self.final, players, actor=actor)

    def note_unseated(self, tournament: Tournament, players: Collection[str], actor: User) -> None:
        undo_check_ins(self.final, players, since=tournament.started_at, actor=actor)

    def update_previews(self, tournament: Tournament, before: Play) -> None:
        for draft in self._previews(before):
            self.preview(tournament, draft.author)

    def drop_previews(self, tournament: Tournament) -> None:
        for draft in self._previews(tournament.play):
            draft.delete()

    def result(self, tournament: Tournament) -> list[Finisher]:
        rows = self.final.finishers.order_by("place").values_list("player__name", "place", "chips")
        return [Finisher(*row) for row in rows]

    def publish(self, tournament: Tournament, actor: User, terms: PublishOptions) -> Published:
        if tournament.published_at:
            return Published(is_news=False, version=self.final.version)
        outcome = self.enter(tournament.play, actor, terms)
        return Published(True, outcome.warnings, version=outcome.final.version)

    @abstractmethod
    def enter(self, play: Play, actor: User, terms: PublishOptions) -> ResultOutcome: ...

    def _previews(self, play: Play) -> list[FinalDraft]:
        game = as_proposed(play, {})
        return [each for each in self.final.drafts.all() if is_preview_of(each.proposal, game)]

    def _kept_out(self, on: date) -> set[str]:
        """A ban takes no seat from someone who has checked in, but it does stop them playing."""
        return barred_among(self.final.offers.all(), on)


class OrderAdapter(FinalAdapter):
    """Played to the end."""

    def preview(self, tournament: Tournament, actor: User) -> str:
        own = self.final.drafts.filter(author=actor).first()
        if own and own not in self._previews(tournament.play):
            detail = "You have also entered this result by hand. Throw that draft away first."
            raise Refused(Problem(drafts.OTHER_DRAFT, detail, conflict=True))
        proposal = Proposal((as_proposed(tournament.play, self.names()),))
        draft = drafts.save_draft(self.final, proposal, actor=actor, way=Draft.Way.TAP, version=0)
        return reverse("preview-final", args=[self.final.pk, draft.pk], query={"complete": "yes"})

    def enter(self, play: Play, actor: User, terms: PublishOptions) -> ResultOutcome:
        order = [each.player for each in play.order]
        return enter_finishing_order(
            self.final, order, actor=actor, complete=True, override=terms.override
        )


class StacksAdapter(FinalAdapter):
    """Played until there is a holiday each."""

    def format(self) -> Format:
        return replace(super().format(), stops=((0, self.final.holidays or 1),), counts_chips=True)

    def preview(self, tournament: Tournament, actor: User) -> str:
        return reverse("preview-national-tournament", args=[tournament.pk])

    def enter(self, play: Play, actor: User, terms: PublishOptions) -> ResultOutcome:
        stacks = holiday_stacks(play)
        return enter_stacks(self.final, stacks, actor=actor, chips_in_play=play.chips_in_play)


def holiday_stacks(play: Play) -> list[Stack]:
    """If the last hand left too few, the best placed of those out take holidays with no chips."""
    return [Stack(each.player, play.stacks.get(each.player, 0)) for each in play.order][
        : play.stops_at
    ]


def adapter_for(final: Final) -> FinalAdapter:
    return StacksAdapter(final) if final.feeds_trip else OrderAdapter(final)


def competition_for(final_id: str, **_: object) -> FinalAdapter | None:
    final = FINALS.filter(pk=final_id).first()
    return adapter_for(final) if final and not final.fed_by_stacks else None


def _labels(entrants: Sequence[Entrant]) -> dict[str, str]:
    people = told_apart(Person(each.id, each.name, note=each.league) for each in entrants)
    return {person.id: person.label for person in people}


def refresh_live_screens(instance: Final, **_: object) -> None:
    refresh_screens(Tournament.objects.filter(final=instance.pk))
