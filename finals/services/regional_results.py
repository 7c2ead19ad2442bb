"""A regional's finishing order, and the seats and prizes that follow from it."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from finals.models import Final, Offer, Seat
from finals.queries.eligibility import barred_from, holders_leagues
from finals.queries.reviews import changed_tables, requests_waiting
from finals.rules.book import EARLIER_REGIONAL
from finals.rules.qualifying import AwardKind
from finals.rules.seats import Step
from finals.services import passing, results
from finals.services.locking import authorise, lock_final
from finals.services.moves import SeatMoves, raise_revisions_of
from finals.services.reviews import result_change
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import counted, day, listed
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if


@transaction.atomic
def enter_order(
    regional: Final,
    order: Sequence[str],
    *,
    actor: User,
    complete: bool = False,
    version: int | None = None,
    reason: str = "",
    override: Override = NO_OVERRIDE,
) -> results.ResultOutcome:
    """Winner first. It may stop once the prizes do, and be made longer later.

    `complete` says that everyone who played is listed, so that a seat with nobody left lapses.
    A correction that would move a seat moves none until head office has chosen.
    """
    authorise(override, regional, actor)
    regional, moves = lock_final(regional), SeatMoves()
    before = [player for player, _ in results.stored_finishes(regional)]
    if before and list(order) == before and (regional.order_complete or not complete):
        return results.ResultOutcome(regional)
    results.check_version(regional, version, reason)
    passing.settle_overdue(regional)
    passing.settle_overdue(results.national_of(regional))
    field = set(holders_leagues(regional))
    refuse_if(results.check_players(order, field, "order"))
    arrived = regional.offers.holding().exclude(checked_in_at=None).values_list("player", flat=True)
    # A door list that misses a finisher may have missed others, so it proves nothing.
    regional.order_complete = complete or set(order) in (field, set(arrived))

    warnings = [] if before else list(_left_undecided(regional))
    if not before:
        _enter_first_result(regional, order, actor, override, moves)
    else:
        results.save_result(regional, [(player, None) for player in order], actor, reason)
        reordered = list(order[: len(before)]) != before or regional.needs_review
        if reordered:
            regional.needs_review = result_change(regional).moves_seats
            regional.save()
        if reordered and results.national_of(regional).played:
            detail = f"{results.national_of(regional)} has been played, so none of its seats moves."
            warnings.append(Problem("national_played", detail))
        if not regional.needs_review:
            results.write_awards(regional, afresh=reordered)
            passing.refill_from_order(regional, moves, Seat.State.NEEDS_ORDER, Seat.State.LAPSED)
    warnings += [*_order_warnings(regional), *results.date_warnings(regional)]
    return results.ResultOutcome(regional, tuple(warnings), tuple(moves.save()))


def enter_finishing_order(
    final: Final,
    order: Sequence[str],
    *,
    actor: User,
    complete: bool = False,
    version: int | None = None,
    reason: str = "",
    override: Override = NO_OVERRIDE,
) -> results.ResultOutcome:
    """At any final that is played to the end, whether for seats or for a title."""
    if final.national_id is None:
        return results.enter_title_result(final, order, actor=actor, version=version, reason=reason)
    return enter_order(
        final,
        order,
        actor=actor,
        complete=complete,
        version=version,
        reason=reason,
        override=override,
    )


def _enter_first_result(
    regional: Final, order: Sequence[str], actor: User, override: Override, moves: SeatMoves
) -> None:
    national = results.national_of(regional)
    if national.played:
        detail = (
            f"{national} has been played, so no seat there can be won. Head office can take its "
            "result back, or edit this regional to lead to another national."
        )
        raise Refused(Problem("final_played", detail, conflict=True))
    earlier = list(_earlier_regionals(regional, order))
    if EARLIER_REGIONAL not in override:
        refuse_if(earlier)
    seated = national.offers.filter(player__in=holders_leagues(regional))
    regional.already_seated = sorted(seated.holding().values_list("player", flat=True))
    reason, overridden = (override.reason, [EARLIER_REGIONAL]) if earlier else ("", [])
    results.save_result(regional, [(player, None) for player in order], actor, reason, overridden)
    raise_revisions_of(regional.seasons)

    winners = [
        each for each in results.write_awards(regional, afresh=True) if each.kind == AwardKind.SEAT
    ]
    leagues, barred, unclaimed = holders_leagues(regional), barred_from(national, regional), []
    # A result that was taken back has left its seats waiting for this one.
    seats = list(passing.SEATS.filter(won_at=regional).order_by("pk"))
    seats += [
        Seat(final=national, won_at=regional) for _ in range(regional.national_seats - len(seats))
    ]
    for winner, seat in zip(winners, seats, strict=False):
        moves.note(seat, Step.WON, winner.player, winner.place)
        if winner.player in barred:
            moves.note(seat, Step.PASSED_OVER, winner.player)
            unclaimed.append(seat)
        else:
            moves.offer(seat, winner.player, leagues[winner.player])
    moves.save()
    for seat in unclaimed:
        passing.pass_down(seat, moves)
    for seat in seats[len(winners) :]:
        passing.leave_unclaimed(seat, regional, moves)


def _earlier_regionals(regional: Final, order: Sequence[str]) -> Iterator[Problem]:
    """Date order matters only where a finisher could still win a seat at an earlier regional."""
    unsettled = Final.objects.filter(
        national=regional.national_id, held_on__lt=regional.held_on, version=0
    )
    shared = Offer.objects.holding().filter(player__in=order)
    for each in unsettled.filter(pk__in=shared.values("final")):
        detail = (
            f"Enter {each} of {day(each.held_on)} first: some of these players had seats there."
        )
        yield Problem(EARLIER_REGIONAL, detail, conflict=True)


def _left_undecided(regional: Final) -> Iterator[Problem]:
    """What a first result overtakes."""
    left_out = regional.seasons.filter(qualification=None).count()
    if left_out and not regional.list_closed:
        detail = f"This closes the list, with no seats awarded to {counted(left_out, 'league')}."
        yield Problem("leagues_left_out", detail)
    leagues = {
        each.season.league for each, _ in changed_tables(Final.objects.filter(pk=regional.pk))
    }
    leagues |= {each.league for each in requests_waiting(regional)}
    if leagues:
        names = listed(sorted(each.label for each in leagues))
        detail = (
            f"A correction to the standings of {names} awaits head office. "
            "It stays on the board, but once this result is in, no seat here can move."
        )
        yield Problem("review_open", detail)


def _order_warnings(regional: Final) -> Iterator[Problem]:
    seats = regional.national_seats
    if not seats:
        per_seat = regional.rules.qualifiers_per_seat
        yield Problem(
            "no_national_seats", f"With under {per_seat} qualifiers, no seat is won here."
        )
    if regional.needs_review:
        detail = "This would move seats. None has moved: choose what happens on the board."
        yield Problem("seats_would_move", detail)
    elif regional.awards.count() < seats + len(regional.prizes) and not regional.order_complete:
        yield Problem(
            "order_too_short", "The order stops before the prizes do. Add more of it.", "order"
        )
