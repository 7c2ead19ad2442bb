"""When a correction changes what seats came from: who would gain and lose, and the choice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import msgspec
from django.db import transaction
from django.db.models import F, Prefetch, QuerySet

from finals.models import Final, Offer, Qualification, Seat, SeatEvent
from finals.queries.reseating import out_of_line
from finals.queries.tables import tables_of, windows_today
from finals.rules.offers import OfferState
from finals.rules.prizes import AwardKind, reseat
from finals.rules.qualifying import Row, pick
from finals.rules.stories import Step
from finals.services.awards import national_of, prizes_for, write_awards
from finals.services.locking import lock_final, refuse_if_played
from finals.services.moves import Moves, raise_revisions_of
from finals.services.passing import (
    SEATS,
    catch_up,
    leave_unclaimed,
    offer_national_seat,
    refill_from_order,
    refill_league,
)
from leagues.models import Season
from leagues.services.locking import read_again
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action

REVIEWED_TABLE = Action("seats.table_reviewed", "{choice} the seats of {league} after a correction")
REVIEWED_RESULT = Action(
    "seats.result_reviewed", "{choice} the seats won at {final} after a correction"
)

QUALIFICATIONS = Qualification.objects.select_related("season__league", "regional__championship")

Held = dict[Seat, Offer | None]
"""Seats, each with the offer that holds it."""


@dataclass(frozen=True)
class SeatChange:
    gaining: tuple[str, ...]
    """Players' ids, best placed first."""
    losing: tuple[Offer, ...]
    needs_draw: tuple[str, ...] = ()

    @property
    def moves_seats(self) -> bool:
        return bool(self.gaining or self.losing or self.needs_draw)


def changed_tables(regionals: QuerySet[Final]) -> list[tuple[Qualification, SeatChange]]:
    """Awarded leagues whose places or reserves are no longer those that the seats came from."""
    stale = QUALIFICATIONS.filter(regional__in=regionals, regional__version=0)
    by_round: defaultdict[str | None, list[Qualification]] = defaultdict(list)
    for each in stale.exclude(revision=F("season__revision")).order_by("season__league__name"):
        by_round[each.regional.round_id].append(each)
    return [change for group in by_round.values() for change in _table_changes(group)]


def result_change(regional: Final) -> SeatChange:
    """Seats at a national that has been played, and exceptional ones, stay where they are."""
    changes = [change for _, change in _result_changes(regional)]
    return SeatChange(
        gaining=tuple(player for each in changes for player in each.gaining),
        losing=tuple(offer for each in changes for offer in each.losing),
    )


@transaction.atomic
def review_table(qualification: Qualification, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Either way, any later pass-down follows the corrected table."""
    regional = lock_final(qualification.regional)
    refuse_if_played(regional)
    catch_up(regional)
    qualification, moves = read_again(QUALIFICATIONS, qualification.pk), Moves()
    season = qualification.season
    for _, change in _table_changes([qualification]):
        today = windows_today([season], regional.championship.rules)[season.pk]
        qualification.standings = msgspec.to_builtins(today)
        qualification.revision, qualification.reviewed_at = season.revision, moves.now
        qualification.save()
        emptied = []
        if move_seats:
            lapsed = SEATS.filter(qualification=qualification, state=Seat.State.LAPSED)
            emptied = [*_take_back(change.losing, moves, actor), *lapsed]
        refill_league(qualification, moves, emptied)
        raise_revisions_of(Season.objects.filter(pk=season.pk))
        REVIEWED_TABLE.record(actor, league=season.league, choice="moved" if move_seats else "kept")
    return moves.events


@transaction.atomic
def review_result(regional: Final, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Moving the seats brings the prizes into line too. Keeping them leaves both as they were."""
    regional, moves = lock_final(regional), Moves()
    if not regional.needs_review:
        return []
    national = national_of(regional)
    catch_up(national)
    regional.needs_review = False
    regional.save()
    write_awards(regional, afresh=move_seats)
    for empty, change in list(_result_changes(regional)) if move_seats else ():
        for offer in change.losing:
            # A seat that should never have been theirs was never theirs to carry to May.
            carried = offer.seat.offers.filter(player=offer.player_id, state=OfferState.CARRIED)
            if carried.blocking().update(in_error=True) and not national.played:
                offer.seat.final = national
        seats = [*_take_back(change.losing, moves, actor), *empty]
        for seat, player in zip_longest(seats, change.gaining):
            if player:
                offer_national_seat(seat, regional, player, moves)
            else:
                leave_unclaimed(seat, regional, moves)
        moves.save()
    refill_from_order(regional, moves, Seat.State.NEEDS_ORDER)
    REVIEWED_RESULT.record(actor, final=regional, choice="moved" if move_seats else "kept")
    return moves.save()


def _table_changes(awarded: Sequence[Qualification]) -> Iterator[tuple[Qualification, SeatChange]]:
    """For leagues of one round."""
    today = windows_today([each.season for each in awarded], awarded[0].regional.championship.rules)
    changed = [each for each in awarded if _ranks(today[each.season_id]) != _ranks(each.window)]
    by_league: defaultdict[str | None, list[Offer | None]] = defaultdict(list)
    for seat, offer in _unexceptional(SEATS.filter(qualification__in=changed)).items():
        by_league[seat.qualification_id].append(offer)
    tables = tables_of([(each.season, each.regional) for each in changed], today)
    for each, table in zip(changed, tables, strict=True):
        held = {offer.player_id: offer for offer in by_league[each.pk] if offer}
        available = replace(table, unavailable=table.unavailable.difference(held))
        picked = pick(available, len(by_league[each.pk]))
        entitled = [row.player for row in picked.chosen]
        change = SeatChange(
            gaining=tuple(player for player in entitled if player not in held),
            losing=tuple(offer for player, offer in held.items() if player not in entitled),
            needs_draw=tuple(row.player for row in picked.tied),
        )
        yield each, change


def _result_changes(regional: Final) -> Iterator[tuple[list[Seat], SeatChange]]:
    """With the empty seats that each may fill.

    A seat that was carried and then given up passes down as May's, in a line of its own.
    """
    national = national_of(regional)
    order = list(regional.finishers.values_list("player", flat=True))
    winners = {each.player for each in prizes_for(regional, order) if each.kind == AwardKind.SEAT}
    carried = Offer.objects.blocking().filter(seat__won_at=regional, state=OfferState.CARRIED)
    carriers = set(carried.values_list("seat", "player"))
    lines: defaultdict[Final, Held] = defaultdict(dict)
    for seat, offer in _unexceptional(SEATS.filter(won_at=regional)).items():
        with_carrier = offer and (seat.pk, offer.player_id) in carriers
        lines[national if with_carrier else seat.final][seat] = offer
    promised: set[str] = set()
    for final, seats in sorted(lines.items(), key=lambda line: line[0] != national):
        held = {offer.player_id: offer for offer in seats.values() if offer}
        movable = {seat: offer for seat, offer in seats.items() if not seat.final.played}
        out = out_of_line(regional, final, winners) | promised
        if final.played:  # Only carried seats can still move, and they stay May's.
            in_may = Offer.objects.holding().filter(final__in={seat.final for seat in movable})
            out.update(in_may.values_list("player", flat=True))
        losing, gaining = reseat(
            [player for player in order if player in held or player not in out],
            [offer.player_id if offer else None for offer in movable.values()],
            [offer.player_id for seat, offer in seats.items() if offer and seat not in movable],
        )
        promised = set(gaining) if final.played else set()
        empty = [seat for seat, offer in movable.items() if not offer]
        yield empty, SeatChange(gaining, tuple(held[player] for player in losing))


def _unexceptional(seats: QuerySet[Seat]) -> Held:
    """Leaves out those that head office gave by an override."""
    holding = Prefetch("offers", Offer.objects.holding().select_related("player"), to_attr="held")
    found: Held = {
        seat: next(iter(vars(seat)["held"]), None) for seat in seats.prefetch_related(holding)
    }
    return {seat: offer for seat, offer in found.items() if not (offer and offer.exceptional)}


def _ranks(window: Sequence[Row]) -> set[tuple[str, int]]:
    return {(row.player, row.rank) for row in window}


def _take_back(offers: Sequence[Offer], moves: Moves, actor: User) -> list[Seat]:
    for offer in offers:
        offer.in_error = True
        moves.close(offer, OfferState.WITHDRAWN, Step.CORRECTED, actor=actor)
    return [offer.seat for offer in offers]
