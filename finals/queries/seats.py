"""A final's seats with their stories, and what a change to them means, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Lower

from finals.models import Final, Offer, Seat, SeatEvent
from finals.queries.players import labels_at
from finals.rules.seats import HOLDING, OfferState, Step, history_sentence
from leagues.access import Reader, listed_for
from leagues.models import League, Player
from pubpoker.shared.folding import MAX_WORDS
from pubpoker.shared.phrases import ordinal
from pubpoker.shared.search import words_in

_PRESENT = (*HOLDING, OfferState.CARRIED)
_FITS_IN_A_BADGE = 12

_STATUS = {
    OfferState.OPEN: "Yet to answer",
    OfferState.ACCEPTED: "Accepted",
    OfferState.DECLINED: "Declined",
    OfferState.CARRIED: "Carried over",
    OfferState.EXPIRED: "Not answered in time",
    OfferState.WITHDRAWN: "Withdrawn",
}
_EFFECTS = {
    Step.WON: "{who} wins a seat",
    Step.ADDED: "{who} is given an extra seat",
    Step.PASSED_OVER: "{who} is passed over",
    Step.PASSED: "{who} is offered the seat",
    Step.GIVEN: "{who} is offered the seat",
    Step.ACCEPTED: "{who} accepts the seat",
    Step.REOPENED: "{who} has yet to answer",
    Step.DECLINED: "{who} gives up the seat",
    Step.EXPIRED: "{who} loses the seat, having not answered in time",
    Step.CARRIED: "{who} carries the seat over to {to}, and nobody takes their place",
    Step.WITHDRAWN: "{who} loses the seat",
    Step.CORRECTED: "{who} loses the seat, after the correction",
    Step.TAKEN_BACK: "{who} loses the national seat",
    Step.RESTORED: "{who} is offered the seat again",
    Step.NEEDS_DRAW: "The seat waits for a draw, as the next players are level",
    Step.NEEDS_ORDER: "The seat waits for more of the regional's finishing order",
    Step.NEEDS_REVIEW: "The seat waits for a decision on a correction to the standings",
    Step.NEEDS_RESULT: "The seat waits for the regional's result",
    Step.LAPSED: "The seat lapses, as nobody is left to take it",
}


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    offers: list[Offer]
    """Every offer of it at this final, oldest first, each with its player."""
    offer: Offer | None
    """The one that holds it, or that carried it out of this final. None for an empty seat."""
    league: League | None
    """Where it was won, if that was in a league that the reader may list."""
    story: str
    events: list[SeatEvent]
    """Each with its player."""

    @property
    def holder(self) -> Player | None:
        """Who will sit in it at this final."""
        return self.offer.player if self.offer and self.offer.current_state in HOLDING else None

    @property
    def status(self) -> str:
        return status_of(self.offer) if self.offer else self.seat.get_state_display()

    @property
    def earlier(self) -> list[Player]:
        """Those who had it before, in turn."""
        present = self.offer.player if self.offer else None
        had = (each.player for each in self.events if each.step != Step.PASSED_OVER)
        return list(dict.fromkeys(each for each in had if each and each != present))


def seats_of(final: Final, reader: Reader, search: str = "") -> QuerySet[Seat]:
    """With those carried out of it. In their holders' name order, and the empty ones last.

    Each word of `search` must be in the name of someone who was offered it, or of where it was won.
    """
    carried_out = final.offers.filter(state=OfferState.CARRIED).values_list("seat", flat=True)
    # As a subquery, it would have PostgreSQL expect half of all seats.
    seats = Seat.objects.filter(Q(final=final) | Q(pk__in=list(carried_out)))
    for word in search.split()[:MAX_WORDS]:
        offered = final.offers.filter(words_in(word, "player__name"))
        leagues = listed_for(reader).filter(words_in(word, "name"))
        seats = seats.filter(
            Q(pk__in=offered.values("seat"))
            | Q(qualification__season__league__in=leagues)
            | words_in(word, "won_at__name")
        )
    present = final.offers.filter(seat=OuterRef("pk"), state__in=_PRESENT)
    name = Lower(Subquery(present.values("player__name")[:1]))
    seats = seats.order_by(name.asc(nulls_last=True), "pk")
    return seats.select_related(
        "qualification__season", "won_at", "final__season__league"
    ).prefetch_related(
        Prefetch("offers", final.offers.select_related("player"), to_attr="offers_here"),
        Prefetch("events", SeatEvent.objects.select_related("player", "carried_to")),
    )


def seat_rows(seats: QuerySet[Seat] | Sequence[Seat], reader: Reader) -> list[SeatRow]:
    """For any of the seats that `seats_of` found."""
    sources = {seat.qualification.season.league_id for seat in seats if seat.qualification}
    leagues = listed_for(reader).in_bulk(sources)
    return [_row(seat, leagues) for seat in seats]


def status_of(offer: Offer) -> str:
    if offer.final.played and offer.current_state == OfferState.OPEN:
        return "Held"
    if offer.in_error and offer.state == OfferState.WITHDRAWN:
        return "Offered in error"
    later = offer.final.carries_to if offer.state == OfferState.CARRIED else None
    if later and len(later.short_name) <= _FITS_IN_A_BADGE:
        return f"Carried over to {later.short_name}"
    return _STATUS[offer.current_state]


def was_carried_in(offer: Offer) -> bool:
    """Whether its seat came from an earlier national, with this holder or another."""
    if won_at := offer.seat.won_at:
        return won_at.national_id != offer.final_id
    return offer.seat.events.filter(carried_to=offer.final_id).exists()


def describe_events(events: Sequence[SeatEvent], reader: Reader) -> list[str]:
    """Such as "Cleo Marsh, 4th, is offered the seat". The events need not have been kept."""
    if not events:
        return []
    players = [each.player_id for each in events if each.player_id]
    names = labels_at(events[0].seat.final, players, reader)

    def who(event: SeatEvent) -> str:
        name = names[event.player_id] if event.player_id else ""
        return f"{name}, {ordinal(event.place)}," if event.place else name

    return [_EFFECTS[Step(each.step)].format(who=who(each), to=each.destination) for each in events]


def _row(seat: Seat, leagues: dict[str, League]) -> SeatRow:
    offers: list[Offer] = vars(seat)["offers_here"]
    holding = [each for each in offers if each.state in HOLDING]
    gone = [each for each in offers if each.state == OfferState.CARRIED]
    present = holding or [each for each in gone if each.final_id != seat.final_id]
    league = leagues.get(seat.qualification.season.league_id) if seat.qualification else None
    if seat.final.league:
        origin = seat.final.league.name
    elif seat.qualification:
        origin = league.name if league else "a pub"
    else:
        origin = seat.won_at.name if seat.won_at else "head office"
    events = list(seat.events.all())
    history = [each.history_entry(seat.final.zone) for each in events]
    story = history_sentence(history, origin, seat.final.authority)
    return SeatRow(seat, offers, present[-1] if present else None, league, story, events)
