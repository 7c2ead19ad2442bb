"""Where an empty seat goes next. Call these with the championship locked."""

from collections.abc import Sequence
from itertools import zip_longest

from finals.models import Final, Offer, Qualification, Seat
from finals.queries.tables import tables_of
from finals.rules.offers import OfferState
from finals.rules.prizes import next_in_line
from finals.rules.qualifying import pick
from finals.rules.stories import Step
from finals.services.moves import Moves
from pubpoker.audit.services import Action

EXPIRED = Action("offer.expired", "let the offer to {player} at {final} expire, unanswered")

SEATS = Seat.objects.select_related("final__championship")


def pass_down(seat: Seat, moves: Moves) -> None:
    if seat.qualification:
        refill_league(seat.qualification, moves, [seat])
    elif seat.won_at:
        _pass_national_seat(seat, seat.won_at, moves)
    else:
        moves.leave_empty(seat, Seat.State.LAPSED)
    moves.save()


def refill_league(qualification: Qualification, moves: Moves, emptied: Sequence[Seat] = ()) -> None:
    """A league's empty seats are filled together, as two of them can end a two-way tie."""
    regional, season = qualification.regional, qualification.season
    waiting = SEATS.filter(qualification=qualification, state=Seat.State.NEEDS_DRAW)
    seats = [*waiting.exclude(pk__in=[seat.pk for seat in emptied]), *emptied]
    [table] = tables_of([(season, regional)], {season.pk: qualification.window})
    picked = pick(table, len(seats))
    for seat, row in zip_longest(seats, picked.chosen):
        if row:
            moves.note(seat, Step.PASSED, row.player, row.rank)
            moves.offer(seat, row.player, season.league_id)
        else:
            moves.leave_empty(seat, Seat.State.NEEDS_DRAW if picked.tied else Seat.State.LAPSED)
    moves.save()


def refill_from_order(regional: Final, moves: Moves) -> None:
    """Try again the national seats that ran off the end of a regional's recorded order."""
    for seat in SEATS.filter(won_at=regional, state=Seat.State.NEEDS_ORDER, final__version=0):
        _pass_national_seat(seat, regional, moves)
        moves.save()


def expire_overdue(championship_id: str, moves: Moves) -> int:
    """Record what the clock has decided, oldest first, before anything else moves."""
    overdue = Offer.objects.filter(
        final__championship=championship_id,
        final__version=0,
        state=OfferState.OPEN,
        expires_at__lte=moves.now,
    ).select_related("seat__final__championship", "final", "player", "league")
    offers = list(overdue.order_by("expires_at", "offered_at"))
    for offer in offers:
        moves.close(offer, OfferState.EXPIRED, Step.EXPIRED)
        EXPIRED.record(
            None, league=offer.league, player=offer.player, final=offer.final, at=offer.expires_at
        )
        pass_down(offer.seat, moves)
    return len(offers)


def league_at(regional: Final) -> dict[str, str]:
    """For each player who has had a seat at a regional, the league that they came from."""
    return dict(regional.offers.values_list("player", "league"))


def _pass_national_seat(seat: Seat, regional: Final, moves: Moves) -> None:
    order = list(regional.finishers.values_list("player", flat=True))
    had_one = seat.final.offers.blocking().filter(player__in=order).values_list("player", flat=True)
    if found := next_in_line(order, set(had_one)):
        place, player = found
        moves.note(seat, Step.PASSED, player, place)
        moves.offer(seat, player, league_at(regional)[player])
    else:
        moves.leave_empty(
            seat, Seat.State.LAPSED if regional.order_complete else Seat.State.NEEDS_ORDER
        )
