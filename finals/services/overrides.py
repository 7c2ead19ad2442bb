"""The exceptional cases. Each is refused unless the override names its code."""

from django.db import transaction

from finals.models import Final, Offer, Seat, SeatEvent
from finals.queries.eligibility import is_barred
from finals.rules.book import NO_SEAT, OFFER_CLOSED, OUT_OF_REACH, SEAT_HELD
from finals.rules.seats import HOLDING, OfferState, Step
from finals.services import passing
from finals.services.locking import authorise, lock_final, refuse_if_at_a_table, refuse_if_played
from finals.services.moves import SeatMoves
from leagues.models import Player
from leagues.rules.people import CANNOT_BE_ENTERED
from leagues.services.locking import read_again
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Override, Problem, Refused

SEAT_ADDED = Action("seat.added", "gave {player} an extra seat at {final}")
SEAT_GIVEN = Action("seat.given", "offered an empty seat at {final} to {player}")
RESTORED = Action("offer.restored", "restored the seat of {player} at {final}")
WITHDRAWN = Action("offer.withdrawn", "withdrew the seat of {player} at {final}")


@transaction.atomic
def add_seat(final: Final, player: Player, *, actor: User, override: Override) -> list[SeatEvent]:
    """A seat on top of the rest. It is no qualifier, and lapses if it is given up."""
    final, moves = lock_final(final), SeatMoves()
    passing.settle_overdue(final)
    if final.fed_by_stacks:
        raise Refused(Problem("invalid", "This table comes from the nationals alone."))
    _check(final, player, actor, override, NO_SEAT, f"{player} has won no seat here.")
    seat = Seat(final=final)
    moves.note(seat, Step.ADDED, player.pk)
    _refuse_if_barred(player, final, _qualified_through(player, final))
    offer = _offer(seat, player, final.league.pk if final.league else player.home_league_id, moves)
    _record(SEAT_ADDED, offer, actor, override, NO_SEAT)
    return _seated(offer, moves)


@transaction.atomic
def give_empty_seat(
    seat: Seat, player: Player, *, actor: User, override: Override
) -> list[SeatEvent]:
    """Offer a lapsed or waiting seat to someone that it would not reach, such as seventh place."""
    passing.settle_overdue(lock_final(seat.final))
    seat, moves = read_again(passing.SEATS, seat.pk), SeatMoves()
    if seat.state == Seat.State.HELD:
        raise Refused(Problem(SEAT_HELD, "Someone holds this seat.", conflict=True))
    _refuse_if_unwon(seat)
    detail = f"This seat does not pass down to {player}."
    _check(seat.final, player, actor, override, OUT_OF_REACH, detail)
    source = seat.qualification
    league = source.season.league_id if source else _qualified_through(player, seat.final)
    moves.note(seat, Step.GIVEN, player.pk)
    offer = _offer(seat, player, league, moves)
    _record(SEAT_GIVEN, offer, actor, override, OUT_OF_REACH)
    return _seated(offer, moves)


@transaction.atomic
def restore_offer(offer: Offer, *, actor: User, override: Override) -> list[SeatEvent]:
    """Take back a decline, a carry-over or an expiry, with a fresh offer.

    If the seat has passed on, its new holder keeps it and this player gets an extra one, unless
    the override also names `seat_held`.
    """
    authorise(override, offer.final, actor)
    offer, moves = passing.lock_offer(offer), SeatMoves()
    if offer.final.offers.holding().filter(player=offer.player_id).exists():
        return []
    _refuse_if_unwon(offer.seat)
    detail = f"This offer is {offer.state}."
    _check(offer.final, offer.player, actor, override, OFFER_CLOSED, detail)
    seat, codes = offer.seat, [OFFER_CLOSED]
    holder = seat.offers.holding().select_related("final").first()
    carried_by_them = holder and holder.player_id == offer.player_id
    by_carrying = offer.state == OfferState.CARRIED and not offer.in_error
    # Only its own carry-over brings a seat back, and no seat leaves a played final.
    movable = seat.final_id == offer.final_id or (by_carrying and not seat.final.played)
    if movable and holder and (carried_by_them or SEAT_HELD in override):
        holder.in_error = True
        moves.close(holder, OfferState.WITHDRAWN, Step.WITHDRAWN, actor=actor)
        moves.save()
        passing.reopen_given_up([holder])
        if not carried_by_them:
            codes.append(SEAT_HELD)
    elif holder or not movable:
        seat = Seat()
        moves.note(seat, Step.ADDED, offer.player_id)
    if seat.final_id != offer.final_id:
        seat.final = offer.final
        # The carry-over no longer stands, so nothing may take the seat for a carried one.
        seat.offers.filter(state=OfferState.CARRIED).update(in_error=True)
    moves.note(seat, Step.RESTORED, offer.player_id)
    exceptional = offer.exceptional or offer.in_error or seat != offer.seat or _out_of_reach(offer)
    fresh = _offer(seat, offer.player, offer.league_id, moves, exceptional=exceptional)
    _record(RESTORED, fresh, actor, override, *codes)
    return _seated(fresh, moves)


@transaction.atomic
def withdraw_offer(offer: Offer, *, actor: User, override: Override) -> list[SeatEvent]:
    """Take a seat from its holder, and pass it down as if they had declined."""
    authorise(override, offer.final, actor)
    offer, moves = passing.lock_offer(offer), SeatMoves()
    if offer.state not in HOLDING:
        return []
    refuse_if_played(offer.final)
    refuse_if_at_a_table(offer)
    _require(override, SEAT_HELD, f"{offer.player} holds this seat.")
    moves.close(offer, OfferState.WITHDRAWN, Step.WITHDRAWN, actor=actor)
    _record(WITHDRAWN, offer, actor, override, SEAT_HELD)
    passing.pass_down(offer.seat, moves)
    return moves.save()


def _offer(
    seat: Seat, player: Player, league: str, moves: SeatMoves, *, exceptional: bool = True
) -> Offer:
    _refuse_if_barred(player, seat.final, league)
    return moves.offer(seat, player.pk, league, exceptional=exceptional)


def _refuse_if_barred(player: Player, final: Final, league: str) -> None:
    """No override seats someone who is barred. The ban has to be lifted."""
    if is_barred(player.pk, final, league):
        detail = f"{player} cannot be entered for {day(final.held_on)}."
        raise Refused(Problem(CANNOT_BE_ENTERED, detail, "player", conflict=True))


def _refuse_if_unwon(seat: Seat) -> None:
    if seat.won_at and not seat.won_at.played:
        detail = f"This seat has yet to be won. Enter the result of {seat.won_at}."
        raise Refused(Problem("no_result", detail, conflict=True))


def _qualified_through(player: Player, final: Final) -> str:
    """The league of their latest seat in this championship or, with none, their home league."""
    if final.league:
        return final.league.pk
    had = player.offers.blocking().filter(final__championship=final.championship_id).last()
    return had.league_id if had else player.home_league_id


def _seated(offer: Offer, moves: SeatMoves) -> list[SeatEvent]:
    moves.save()
    passing.retry_draws(offer.final, [offer.player_id], moves)
    return moves.events


def _out_of_reach(offer: Offer) -> bool:
    """A correction may have taken the player out of their league's window since the offer."""
    source = offer.seat.qualification
    return source is not None and all(row.player != offer.player_id for row in source.window)


def _check(
    final: Final, player: Player, actor: User, override: Override, code: str, detail: str
) -> None:
    authorise(override, final, actor)
    refuse_if_played(final)
    if player.merged_into_id:
        detail = f"That record has been merged. Choose {player.merged_into} instead."
        raise Refused(Problem("merged", detail, "player", conflict=True))
    if final.league and not final.league.roster.filter(player=player).exists():
        raise Refused(Problem("not_on_roster", "Choose one of this league's players.", "player"))
    if held := Offer.objects.holding().filter(final__in=final.with_rivals, player=player).first():
        raise Refused(
            Problem("already_seated", f"{player} holds a seat at {held.final}.", conflict=True)
        )
    _require(override, code, detail)


def _require(override: Override, code: str, detail: str) -> None:
    if code not in override:
        raise Refused(Problem(code, f"{detail} Only an override can change that.", conflict=True))


def _record(action: Action, offer: Offer, actor: User, override: Override, *codes: str) -> None:
    action.record(
        actor,
        league=offer.league,
        player=offer.player,
        final=offer.final,
        reason=override.reason,
        overridden=codes,
    )
