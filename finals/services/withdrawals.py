"""Taking back a result that was published by mistake. The final is then still to be played."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import OuterRef, Subquery

from finals.models import Championship, Final, Offer, Seat, SeatEvent
from finals.queries.players import labels_for
from finals.queries.trip import cash_of, trip_of
from finals.rules.qualifying import AwardKind
from finals.rules.seats import WHILE_WAITING, OfferState, Step
from finals.rules.trip import Cash, Trip
from finals.services.locking import lock_final, refuse_if_closed
from finals.services.moves import SeatMoves, raise_revisions_of, resume_deadlines
from finals.services.passing import SEATS, pass_down, refill_league, settle_overdue
from finals.services.results import ResultOutcome, add_version, check_version, national_of
from finals.services.trip import unfreeze_eligibility
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused

TAKEN_BACK = Action("final.taken_back", "took back the result of {final}")


@transaction.atomic
def withdraw_result(final: Final, *, actor: User, version: int, reason: str) -> ResultOutcome:
    """The outcome's warnings are what follows beyond the seats. Repeating it is harmless."""
    final, moves = lock_final(final), SeatMoves()
    if not final.played:
        return ResultOutcome(final)
    check_version(final, version, reason)
    if final.feeds_trip:
        refuse_if_closed(final.in_championship)
    trip, follows = trip_of(final.championship) if final.championship else None, []
    if final.national_id:
        follows = _take_back_winnings(final, moves, actor)
    if final.fed_by_stacks:
        unfreeze_eligibility(final.in_championship)
    if final.names_champion:
        follows = [Problem("championship_reopened", f"{final} has no champion until it is played.")]

    add_version(final, [], actor, reason)
    final.finishers.all().delete()
    final.version, final.chips_in_play, final.already_seated = 0, None, []
    final.order_complete = final.needs_review = False
    final.paid_pence = []
    final.save()
    _reopen_seats(final, moves)
    raise_revisions_of(final.seasons)
    TAKEN_BACK.record(actor, league=final.league, final=final, reason=reason)
    if trip:
        follows += _trip_changes(final.in_championship, trip, actor)
    return ResultOutcome(final, tuple(follows), tuple(moves.events))


def _take_back_winnings(regional: Final, moves: SeatMoves, actor: User) -> list[Problem]:
    """Its national seats wait for the next result, and nobody's answer to one still counts."""
    national = national_of(regional)
    settle_overdue(national)
    seats = list(SEATS.filter(won_at=regional).order_by("pk"))
    for final in {national, *(seat.final for seat in seats)}:
        if final.played:
            detail = f"{final} has been played. Correct this result, or take that one back first."
            raise Refused(Problem("final_played", detail, conflict=True))
    offers = Offer.objects.filter(seat__won_at=regional)
    held = list(offers.holding().select_related("player", "seat").order_by("player__name"))
    follows = list(_lost_at(regional, held, actor))
    for offer in held:
        offer.seat.final = national
    moves.take_back(held, Step.TAKEN_BACK, actor)
    moves.save()
    offers.update(in_error=True)
    regional.awards.all().delete()
    for seat in seats:
        seat.final = national
        moves.leave_empty(seat, Seat.State.NEEDS_RESULT)
    moves.save()
    return follows


def _lost_at(regional: Final, held: list[Offer], actor: User) -> Iterator[Problem]:
    prizes = list(regional.awards.filter(kind=AwardKind.PRIZE))
    names = labels_for(
        [each.player_id for each in prizes] + [each.player_id for each in held], actor
    )
    for prize in prizes:
        yield Problem("prize_lost", f"{names[prize.player_id]} loses the prize of {prize.label}.")
    for other in national_of(regional).regionals.filter(version__gt=0).exclude(pk=regional.pk):
        for offer in held:
            if offer.player_id in other.already_seated:
                detail = (
                    f"{other} counted {names[offer.player_id]} as having a seat already. "
                    "Its seats and prizes stand."
                )
                yield Problem("counted_as_seated", detail)


def _reopen_seats(final: Final, moves: SeatMoves) -> None:
    """Offers can run out again, and a seat that lapsed while it waited is tried again."""
    offers = list(final.offers.filter(state=OfferState.OPEN))
    for offer in offers:
        resume_deadlines(offer, final)
    Offer.objects.bulk_update(offers, ["expires_at", "remind_at"])
    before_last = SeatEvent.objects.filter(seat=OuterRef("pk")).order_by("-pk").values("step")[1:2]
    lapsed = SEATS.filter(final=final, state=Seat.State.LAPSED).order_by("pk")
    waited = lapsed.alias(step=Subquery(before_last)).filter(step__in=WHILE_WAITING)
    for awarded in final.qualifications.filter(pk__in=waited.values("qualification")):
        refill_league(awarded, moves, list(waited.filter(qualification=awarded)))
    for seat in waited.filter(qualification=None):
        pass_down(seat, moves)
    settle_overdue(final, moves)


def _trip_changes(championship: Championship, before: Trip, actor: User) -> Iterator[Problem]:
    after = trip_of(championship)
    had, has = ({each.player: each for each in trip.holidays} for trip in (before, after))
    sat, sits = ({each.player: each.starting_chips for each in t.table} for t in (before, after))
    names, money = labels_for(had, actor), championship.money
    for player in had:
        if player not in has:
            yield Problem("holiday_lost", f"{names[player]} loses the trip.")
        elif sat.get(player) != sits.get(player):
            chips = sits.get(player)
            fate = f"starts with {counted(chips, 'chip')}" if chips else "has no seat"
            place = championship.trip_place
            yield Problem("table_changed", f"{names[player]} {fate} in {place}.")
    lines = cash_of(championship, before)
    paid = {Cash(each.player, each.pence, each.reason, each.number) for each in lines if each.paid}
    for cash in dict.fromkeys([*before.cash_due, *after.cash_due]):
        if cash not in after.cash:
            fate = "was paid, and is not due" if cash in paid else "is not due"
            yield Problem("cash_changed", f"{money(cash.pence)} for {names[cash.player]} {fate}.")
        elif cash not in before.cash:
            yield Problem("cash_changed", f"{money(cash.pence)} for {names[cash.player]} is due.")
