"""When a correction changes what seats came from: who would gain and lose, and the choice."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

import msgspec
from django.db import transaction

from finals.models import Final, Offer, Qualification, Seat, SeatEvent
from finals.queries import reviews
from finals.queries.eligibility import barred_from, ineligible_for
from finals.queries.standings import current_windows
from finals.rules.qualifying import AwardKind, reseat
from finals.rules.seats import OfferState, Step
from finals.services import passing
from finals.services.locking import lock_final, refuse_if_played
from finals.services.moves import SeatMoves, raise_revisions_of
from finals.services.results import national_of, prizes_for, write_awards
from leagues.models import Season
from leagues.services.locking import read_again
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action

REVIEWED_TABLE = Action("seats.table_reviewed", "{choice} the seats of {league} after a correction")
REVIEWED_RESULT = Action(
    "seats.result_reviewed", "{choice} the seats won at {final} after a correction"
)


def result_change(regional: Final) -> reviews.SeatChange:
    """Seats at a national that has been played, and exceptional ones, stay where they are."""
    changes = [change for _, change in _result_changes(regional)]
    return reviews.SeatChange(
        gaining=tuple(player for each in changes for player in each.gaining),
        losing=tuple(offer for each in changes for offer in each.losing),
    )


@transaction.atomic
def review_table(qualification: Qualification, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Either way, any later pass-down follows the corrected table.

    Once the regional has been played, the seats can only be kept.
    """
    regional = lock_final(qualification.regional)
    if move_seats:
        refuse_if_played(regional)
    passing.settle_overdue(regional)
    qualification, moves = read_again(reviews.QUALIFICATIONS, qualification.pk), SeatMoves()
    if (change := reviews.table_change(qualification)) is None:
        return []
    season = qualification.season
    today = current_windows([season], regional.rules)[season.pk]
    qualification.standings, qualification.needs_review = msgspec.to_builtins(today), False
    qualification.revision, qualification.reviewed_at = season.revision, moves.now
    qualification.save()
    if move_seats:
        lapsed = list(passing.SEATS.filter(qualification=qualification, state=Seat.State.LAPSED))
        moves.take_back(change.losing, Step.CORRECTED, actor)
        passing.refill_league(
            qualification, moves, [*(each.seat for each in change.losing), *lapsed]
        )
        passing.reopen_given_up(change.losing)
    elif not regional.played:
        passing.refill_league(qualification, moves)
    raise_revisions_of(Season.objects.filter(pk=season.pk))
    REVIEWED_TABLE.record(actor, league=season.league, choice="moved" if move_seats else "kept")
    return moves.events


@transaction.atomic
def review_result(regional: Final, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Moving the seats brings the prizes into line too. Keeping them leaves both as they were."""
    regional, moves = lock_final(regional), SeatMoves()
    if not regional.needs_review:
        return []
    national = national_of(regional)
    passing.settle_overdue(national)
    regional.needs_review = False
    regional.save()
    write_awards(regional, afresh=move_seats)
    for empty, change in list(_result_changes(regional)) if move_seats else ():
        for offer in change.losing:
            # A seat that should never have been theirs was never theirs to carry over.
            carried = offer.seat.offers.filter(player=offer.player_id, state=OfferState.CARRIED)
            if carried.blocking().update(in_error=True) and not national.played:
                offer.seat.final = national
        moves.take_back(change.losing, Step.CORRECTED, actor)
        seats = [*(each.seat for each in change.losing), *empty]
        for seat, player in zip_longest(seats, change.gaining):
            if player:
                passing.offer_national_seat(seat, regional, player, moves)
            else:
                passing.leave_unclaimed(seat, regional, moves)
        moves.save()
    passing.refill_from_order(regional, moves, Seat.State.NEEDS_ORDER)
    REVIEWED_RESULT.record(actor, final=regional, choice="moved" if move_seats else "kept")
    return moves.save()


def _result_changes(regional: Final) -> Iterator[tuple[list[Seat], reviews.SeatChange]]:
    """With the empty seats that each may fill.

    A seat that was carried and then given up passes down at its new national, in a line of its own.
    """
    national = national_of(regional)
    order = list(regional.finishers.values_list("player", flat=True))
    winners = {each.player for each in prizes_for(regional, order) if each.kind == AwardKind.SEAT}
    carried = Offer.objects.blocking().filter(seat__won_at=regional, state=OfferState.CARRIED)
    carriers = set(carried.values_list("seat", "player"))
    lines: defaultdict[Final, reviews.SeatHolders] = defaultdict(dict)
    for seat, offer in reviews.ordinary_seats(passing.SEATS.filter(won_at=regional)).items():
        with_carrier = offer and (seat.pk, offer.player_id) in carriers
        lines[national if with_carrier else seat.final][seat] = offer
    promised: set[str] = set()
    for final, seats in sorted(lines.items(), key=lambda line: line[0] != national):
        held = {offer.player_id: offer for offer in seats.values() if offer}
        movable = {seat: offer for seat, offer in seats.items() if not seat.final.played}
        out = ineligible_for(regional, final, winners) | promised
        if final.played:  # Only carried seats can still move, and they stay where they are.
            for later in {seat.final for seat in movable}:
                out.update(later.offers.holding().values_list("player", flat=True))
                out.update(barred_from(later, regional))
        losing, gaining = reseat(
            [player for player in order if player in held or player not in out],
            [offer.player_id if offer else None for offer in movable.values()],
            [offer.player_id for seat, offer in seats.items() if offer and seat not in movable],
        )
        promised = set(gaining) if final.played else set()
        empty = [seat for seat, offer in movable.items() if not offer]
        yield empty, reviews.SeatChange(gaining, tuple(held[player] for player in losing))
