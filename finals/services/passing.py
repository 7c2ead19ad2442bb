"""Where an empty seat goes next. Call these with its final locked."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from django.db.models import Q, QuerySet

from finals.models import Final, Offer, Qualification, Seat
from finals.queries.eligibility import barred_holders, holders_leagues, ineligible_for
from finals.queries.reviews import awaits_review, given_up_for
from finals.queries.standings import tables_of
from finals.rules.qualifying import AwardKind, next_in_line, pick
from finals.rules.seats import OfferState, Step
from finals.services.locking import lock_final
from finals.services.moves import SeatMoves
from leagues.services.locking import read_again
from pubpoker.audit.services import Action

EXPIRED = Action("offer.expired", "let the offer to {player} at {final} expire, unanswered")
RELEASED = Action("offer.released", "passed on the seat of {player} at {final}, as unavailable")

SEATS = Seat.objects.select_related("final__championship")
_OFFERS = Offer.objects.select_related(
    "final__championship", "seat__final__championship", "player", "league"
)


def pass_down(seat: Seat, moves: SeatMoves) -> None:
    if seat.qualification:
        refill_league(seat.qualification, moves, [seat])
    elif seat.won_at:
        _pass_national_seat(seat, seat.won_at, moves)
    else:
        moves.leave_empty(seat, Seat.State.LAPSED)
    moves.save()


def refill_league(
    qualification: Qualification, moves: SeatMoves, emptied: Sequence[Seat] = ()
) -> None:
    """A league's empty seats are filled together, as two of them can end a two-way tie.

    While its table is in question they wait, as nobody knows who is next.
    """
    regional, season = qualification.regional, qualification.season
    states = [Seat.State.NEEDS_DRAW, Seat.State.NEEDS_REVIEW]
    waiting = SEATS.filter(qualification=qualification, state__in=states)
    seats = [*waiting.exclude(pk__in=[seat.pk for seat in emptied]), *emptied]
    if awaits_review(qualification):
        for seat in seats:
            moves.leave_empty(seat, Seat.State.NEEDS_REVIEW)
        moves.save()
        return
    [table] = tables_of([(season, regional)], {season.pk: qualification.window})
    picked = pick(table, len(seats))
    for seat, row in zip_longest(seats, picked.chosen):
        if row:
            moves.note(seat, Step.PASSED, row.player, row.rank)
            moves.offer(seat, row.player, season.league_id)
        else:
            moves.leave_empty(seat, Seat.State.NEEDS_DRAW if picked.tied else Seat.State.LAPSED)
    moves.save()
    retry_draws(regional, [row.player for row in picked.chosen], moves)


def retry_draws(regional: Final, players: Collection[str], moves: SeatMoves) -> None:
    """A draw may no longer be needed, now that these players are out of the running."""
    waiting = Qualification.objects.filter(
        regional__in=regional.with_rivals, seats__state=Seat.State.NEEDS_DRAW
    )
    for each in waiting.distinct().order_by("awarded_at", "season__league__name"):
        if any(row.player in players for row in each.window):
            refill_league(each, moves)


def reopen_given_up(lost: Sequence[Offer]) -> None:
    """Put before head office each table whose seat passed these players by for one now lost."""
    tables = [each.qualification.pk for each in given_up_for(lost)]
    Qualification.objects.filter(pk__in=tables).update(needs_review=True)


def refill_from_order(regional: Final, moves: SeatMoves, *states: Seat.State) -> None:
    """Try again the national seats that ran off the end of a regional's recorded order."""
    for seat in SEATS.filter(won_at=regional, state__in=states, final__version=0):
        pass_down(seat, moves)


def offer_national_seat(seat: Seat, regional: Final, player: str, moves: SeatMoves) -> None:
    """To one of the regional's finishers. The league that sent them there answers for them."""
    place = regional.finishers.get(player=player).place
    won = regional.awards.filter(player=player, kind=AwardKind.SEAT).exists()
    step = Step.WON if won and not seat.offers.exists() else Step.PASSED
    moves.note(seat, step, player, place)
    moves.offer(seat, player, holders_leagues(regional)[player])


def leave_unclaimed(seat: Seat, regional: Final, moves: SeatMoves) -> None:
    """It lapses when the field has run out, and waits when only the recorded order has."""
    state = Seat.State.LAPSED if regional.order_complete else Seat.State.NEEDS_ORDER
    moves.leave_empty(seat, state)


def settle_overdue(final: Final, moves: SeatMoves | None = None) -> int:
    """Record expiries and bans, and fill seats whose review is over, before anything else moves.

    That is no part of the write that happens to come next, unless it gives its `moves`. Returns how
    many offers expired.
    """
    moves = moves or SeatMoves()
    overdue = _bound_up_with(final).filter(state=OfferState.OPEN, expires_at__lte=moves.now)
    offers = list(overdue.order_by("expires_at", "offered_at"))
    for offer in offers:
        moves.close(offer, OfferState.EXPIRED, Step.EXPIRED)
        EXPIRED.record(
            None, league=offer.league, player=offer.player, final=offer.final, at=offer.expires_at
        )
        pass_down(offer.seat, moves)
    for offer in barred_holders(_bound_up_with(final)):
        moves.close(offer, OfferState.WITHDRAWN, Step.WITHDRAWN)
        RELEASED.record(None, league=offer.league, player=offer.player, final=offer.final)
        pass_down(offer.seat, moves)
    waiting = Qualification.objects.filter(
        regional__in=final.with_rivals, seats__state=Seat.State.NEEDS_REVIEW
    )
    for each in waiting.distinct().order_by("awarded_at", "season__league__name"):
        refill_league(each, moves)
    return len(offers)


def lock_offer(offer: Offer) -> Offer:
    """Read again after any expiry has been recorded, so its stored state is its true one."""
    settle_overdue(lock_final(offer.final))
    return read_again(_OFFERS, offer.pk)


def _bound_up_with(final: Final) -> QuerySet[Offer]:
    """A round's regionals share their players, and a championship's nationals their seats."""
    together = Q(
        round=final.round_id,
        final__championship=final.championship_id,
        final__season=final.season_id,
    )
    return _OFFERS.filter(together, final__version=0)


def _pass_national_seat(seat: Seat, regional: Final, moves: SeatMoves) -> None:
    if not regional.played:
        moves.leave_empty(seat, Seat.State.NEEDS_RESULT)
        return
    order = list(regional.finishers.values_list("player", flat=True))
    winners = regional.awards.filter(kind=AwardKind.SEAT).values_list("player", flat=True)
    if player := next_in_line(order, ineligible_for(regional, seat.final, set(winners))):
        offer_national_seat(seat, regional, player, moves)
    else:
        leave_unclaimed(seat, regional, moves)
