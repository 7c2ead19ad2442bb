"""Decisions about seats: draws, choices, reviews of corrections, and overrides."""

from collections.abc import Sequence

from django.contrib import messages
from django.db.models import QuerySet
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from finals.access import managed_by
from finals.forms.office import DrawForm, KeepSeatForm, OverrideForm, TakeBackForm, reason_in
from finals.models import Final, Offer, Seat
from finals.queries.awards import plan_award
from finals.queries.players import (
    label_at,
    labels_for,
    next_in_table,
    players_matching,
    roster_labels,
)
from finals.queries.reviews import changed_tables
from finals.queries.seats import describe_events
from finals.queries.standings import tied_players, tied_seasons
from finals.rules.book import NO_SEAT, OFFER_CLOSED, OUT_OF_REACH, SEAT_HELD
from finals.services import overrides, reviews
from finals.services.drafts import PLACEHOLDER_REASON
from finals.services.qualifying import choose_seat, record_draw
from finals.services.withdrawals import withdraw_result
from finals.views.awards import NOT_READY, AwardText
from finals.views.base import (
    AwardedFormView,
    DecisionView,
    GovernedFormView,
    RegionalFormView,
    manage_url,
)
from leagues.models import Player, Season, Standing
from leagues.queries.names import labels_in
from pubpoker.pages.generic import Object
from pubpoker.pages.tags import moment
from pubpoker.pages.views import page_of, search_terms
from pubpoker.shared.problems import Override

IN_PUBLIC = "Its page will say that a rule was set aside."


class RecordDraw(AwardedFormView, DecisionView[Final]):
    needs_answers = True
    title = "Record the draw in {season.league.label}"
    intro = (
        "These players are level, and a seat depends on it. Cut the cards or draw lots, and give "
        "the order here."
    )
    button = "Record the draw"
    follows_next = True

    def load(self) -> HttpResponse | None:
        self.season = season = get_object_or_404(self.object.seasons, pk=self.kwargs["season_pk"])
        players = tied_players(season, self.object, self.request.GET.get("rank"))
        if len(players) < 2:
            messages.info(self.request, f"No seat of {season.league.label} waits for a draw.")
            return redirect(manage_url(self.object.pk))
        self.form = DrawForm(self.data, players=players, labels=labels_in(season.league))
        return None

    def perform(self, form: DrawForm) -> list[str]:
        events = record_draw(self.season, form.order, actor=self.actor)
        order = ", then ".join(str(form[each.pk].label) for each in form.order)
        awarded = _once_awarded([self.object], [self.season])
        return [f"The draw is {order}", *describe_events(events, self.actor), *awarded]


class ChooseSeat(RegionalFormView, DecisionView[Final]):
    needs_answers = True
    title = "Which seat does {name} keep?"
    intro = "They have the same rank and points in each league. The other seat passes down."
    button = "Record the choice"
    follows_next = True

    def load(self) -> HttpResponse | None:
        standings = Standing.objects.filter(season__in=self.object.seasons)
        standing = get_object_or_404(
            standings, season=self.kwargs["season_pk"], player=self.kwargs["player_pk"]
        )
        self.player = standing.player
        self.regionals = managed_by(self.actor).filter(round=self.object.round_id)
        self.seasons = tied_seasons(standing, self.regionals)
        if len(self.seasons) < 2:
            messages.info(self.request, f"No seat of {self.player} waits for a choice.")
            return redirect(manage_url(self.object.pk))
        self.name = label_at(self.object, self.player, self.actor)
        self.form = KeepSeatForm(self.data, seasons=self.seasons)
        return None

    def perform(self, form: KeepSeatForm) -> list[str]:
        kept = form.cleaned_data["season"]
        choose_seat(self.player, kept, actor=self.actor)
        theirs = self.regionals.filter(region__in=[each.region_id for each in self.seasons])
        awarded = _once_awarded(list(theirs), self.seasons)
        return [f"{self.name} keeps the seat from {kept.league.label}", *awarded]


class ReviewCorrection(AwardedFormView, DecisionView[Final]):
    """A correction to a league's table or, with no season, to the regional's own result."""

    intro = "{source} changed after the seats were awarded."
    follows_next = True

    def load(self) -> None:
        self.awarded, self.source = None, f"The result of {self.object}"
        if season_pk := self.kwargs.get("season_pk"):
            self.awarded = get_object_or_404(self.object.qualifications, season=season_pk)
            self.source = f"The standings of {self.awarded.season.league.label}"
        self.destructive = move_seats = self.kwargs["move_seats"]
        self.title = "Move the seats?" if move_seats else "Keep the seats as they are?"
        self.button = "Move the seats" if move_seats else "Keep the seats"

    def perform(self, form: Form) -> list[str]:
        regional, awarded, move_seats = self.object, self.awarded, self.kwargs["move_seats"]
        if awarded:
            change = dict(changed_tables(Final.objects.filter(pk=regional.pk))).get(awarded)
            waiting, gave_up = change is not None, change.gave_up if change else ()
            events = reviews.review_table(awarded, actor=self.actor, move_seats=move_seats)
        else:
            waiting, gave_up = regional.needs_review, ()
            events = reviews.review_result(regional, actor=self.actor, move_seats=move_seats)
        if not waiting:
            return []
        effects = describe_events(events, self.actor)
        if not (move_seats and events):
            effects.insert(0, "Every holder keeps their seat")
        names = labels_for([each.player for each in gave_up], self.actor)
        for each in gave_up if move_seats else ():
            effects.append(
                f"{each.sentence(names[each.player])}, so those standings go on the board"
            )
        if not awarded:
            effects.append(
                f"The prizes {'follow the new order' if move_seats else 'stay as they were'}"
            )
        if awarded and regional.played:
            return effects
        return [*effects, "Any later pass-down follows the correction"]


class OverrideView(GovernedFormView[Object], DecisionView[Object]):
    """Calls `service` with the object, any player who was chosen, and an override of `codes`."""

    form_class = OverrideForm
    codes: Sequence[str]
    chosen: tuple[Player, ...] = ()

    def perform(self, form: OverrideForm) -> list[str]:
        override = form.override(*self.codes)
        events = type(self).service(self.object, *self.chosen, actor=self.actor, override=override)
        return describe_events(events, self.actor)

    def choose_player(
        self, final: Final, title: str, likely: QuerySet[Player]
    ) -> HttpResponse | None:
        """The page on which to choose, until the query names a player."""
        if "player" in self.request.GET:
            player = get_object_or_404(players_matching("", final), pk=self.request.GET["player"])
            self.chosen, self.name = (player,), label_at(final, player, self.actor)
            return None
        search = search_terms(self.request)
        page = page_of(self.request, players_matching(search, final) if search else likely)
        context = {"final": final, "title": title, "page": page, "labels": roster_labels(final)}
        return render(self.request, "finals/office/choose_player.html", context)


class AddSeat(OverrideView[Final]):
    model = Final
    service = overrides.add_seat
    codes = [NO_SEAT]
    title = "Give {name} an extra seat?"
    intro = "{object}. It counts as no qualifier, and lapses if it is given up. " + IN_PUBLIC
    button = "Give the seat"
    back_name = "manage-final"

    def load(self) -> HttpResponse | None:
        if self.object.fed_by_stacks:
            raise Http404
        final = self.object
        likely = players_matching("", final) if final.league else Player.objects.none()
        unseated = likely.exclude(pk__in=final.offers.holding().values("player"))
        return self.choose_player(final, "An extra seat", unseated)


class GiveSeat(OverrideView[Seat]):
    model = Seat
    service = overrides.give_empty_seat
    codes = [OUT_OF_REACH]
    title = "Offer the empty seat to {name}?"
    intro = "{object.final}. It would not pass down this far by itself. " + IN_PUBLIC
    button = "Offer the seat"

    def load(self) -> HttpResponse | None:
        seat = self.object
        self.back = reverse("manage-seat", args=[seat.final_id, seat.pk])
        return self.choose_player(seat.final, "Offer the empty seat", next_in_table(seat))


class RestoreOffer(OverrideView[Offer]):
    """Whoever has the seat now keeps one too."""

    model = Offer
    service = overrides.restore_offer
    codes = [OFFER_CLOSED]
    title = "Give {name} their seat back?"
    intro = "{object.final}. They get a fresh offer, with a new link. " + IN_PUBLIC
    button = "Give the seat back"

    def load(self) -> None:
        self.name = label_at(self.object.final, self.object.player, self.actor)
        self.back = manage_url(self.object.final_id)


class SwapOfferBack(RestoreOffer):
    """Whoever has the seat now loses it."""

    codes = [OFFER_CLOSED, SEAT_HELD]
    destructive = True


class WithdrawOffer(OverrideView[Offer]):
    model = Offer
    service = overrides.withdraw_offer
    codes = [SEAT_HELD]
    title = "Take the seat from {name}?"
    intro = "{object.final}. If they are giving it up, record a decline instead. " + IN_PUBLIC
    button = "Take the seat"
    destructive = True

    def load(self) -> None:
        self.name = label_at(self.object.final, self.object.player, self.actor)
        self.back = reverse("manage-seat", args=[self.object.final_id, self.object.seat_id])


class TakeBackResult(GovernedFormView[Final], DecisionView[Final]):
    model = Final
    form_class = TakeBackForm
    title = "Take back the result of {object}?"
    intro = (
        "The final is then still to be played, and its result can be entered afresh. To change a "
        "place or a stack, correct the result instead."
    )
    button = "Take the result back"
    destructive = True
    back_name = "manage-final"

    def perform(self, form: TakeBackForm) -> list[str]:
        final = self.object
        if not final.played:
            return []
        entered = final.versions.get(number=final.version).at
        outcome = withdraw_result(
            final, actor=self.actor, version=final.version, reason=reason_in(form)
        )
        effects = [
            f"The result entered on {moment(entered, final.zone)} is taken back",
            *describe_events(outcome.events, self.actor),
            *(each.detail.removesuffix(".") for each in outcome.warnings),
        ]
        return list(dict.fromkeys(effects))


def _once_awarded(regionals: Sequence[Final], seasons: Sequence[Season]) -> list[str]:
    """Whom an award would give the seats of those that have none yet, ready or not."""
    only = [each.pk for each in seasons]
    plan = plan_award(regionals, Override(frozenset(NOT_READY), PLACEHOLDER_REASON), only)
    return [
        f"Once awarded, the seats of {row.entrant.season.league.label} go to {'; '.join(row.lines)}"
        for row in AwardText(plan).ready()
        if row.entrant.season in seasons
    ]
