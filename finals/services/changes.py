"""When a correction changes what seats came from: who would gain and lose, and the choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from finals.models import Final, Offer, Qualification, Seat, SeatEvent
from finals.queries.tables import tables_of, windows_today
from finals.rules.offers import OfferState
from finals.rules.qualifying import Row, pick
from finals.rules.stories import Step
from finals.services.awards import national_of, write_awards
from finals.services.locking import lock_final, refuse_if_played
from finals.services.moves import Moves
from finals.services.passing import SEATS, pass_down, refill_from_order, refill_league
from leagues.services.locking import lock_season, read_again
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action

REVIEWED_TABLE = Action("seats.table_reviewed", "{choice} the seats of {league} after a correction")
REVIEWED_RESULT = Action(
    "seats.result_reviewed", "{choice} the seats won at {final} after a correction"
)

QUALIFICATIONS = Qualification.objects.select_related("season__league", "regional__championship")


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
    stale = stale.exclude(revision=F("season__revision")).order_by("season__league__name")
    by_rules: dict[object, list[Qualification]] = {}
    for each in stale:
        by_rules.setdefault(each.regional.championship.rules, []).append(each)
    changed = []
    for group in by_rules.values():
        today = windows_today([each.season for each in group], group[0].regional.championship.rules)
        changed += [
            (each, _table_change(each, today[each.season_id]))
            for each in group
            if _ranks(today[each.season_id]) != _ranks(each.window)
        ]
    return changed


def result_change(regional: Final) -> SeatChange:
    """Seats at a national that has been played, and exceptional ones, stay where they are."""
    national = national_of(regional)
    seats = regional.seats_won.filter(final__version=0).exclude(
        pk__in=_pinned(regional.seats_won.all())
    )
    held = list(
        Offer.objects.holding()
        .filter(seat__in=seats)
        .select_related("seat__final__championship", "player")
    )
    holders = {offer.player_id for offer in held}
    had_one = set(national.offers.blocking().values_list("player", flat=True))
    order = regional.finishers.values_list("player", flat=True)
    eligible = [player for player in order if player in holders or player not in had_one]
    entitled = eligible[: seats.count() - (len(held) - len(holders))]
    return SeatChange(
        gaining=tuple(player for player in entitled if player not in holders),
        losing=tuple(offer for offer in held if offer.player_id not in entitled),
    )


@transaction.atomic
def review_table(qualification: Qualification, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Either way, any later pass-down follows the corrected table."""
    season = lock_season(qualification.season_id)
    regional, moves = lock_final(qualification.regional), Moves()
    refuse_if_played(regional)
    qualification = read_again(QUALIFICATIONS, qualification.pk)
    today = windows_today([season], regional.championship.rules)[season.pk]
    if _ranks(today) == _ranks(qualification.window):
        return []
    change = _table_change(qualification, today)
    qualification.standings, qualification.revision = msgspec.to_builtins(today), season.revision
    qualification.save()
    emptied = []
    if move_seats:
        lapsed = SEATS.filter(qualification=qualification, state=Seat.State.LAPSED)
        emptied = [*_take_back(change.losing, moves, actor), *lapsed]
    refill_league(qualification, moves, emptied)
    REVIEWED_TABLE.record(actor, league=season.league, choice="moved" if move_seats else "kept")
    return moves.events


@transaction.atomic
def review_result(regional: Final, *, actor: User, move_seats: bool) -> list[SeatEvent]:
    """Moving the seats brings the prizes into line too. Keeping them leaves both as they were."""
    regional, moves = lock_final(regional), Moves()
    if not regional.needs_review:
        return []
    regional.needs_review = False
    regional.save()
    if move_seats:
        lapsed = list(SEATS.filter(won_at=regional, state=Seat.State.LAPSED, final__version=0))
        for seat in [*_take_back(result_change(regional).losing, moves, actor), *lapsed]:
            pass_down(seat, moves)
        write_awards(regional)
    refill_from_order(regional, moves)
    REVIEWED_RESULT.record(actor, final=regional, choice="moved" if move_seats else "kept")
    return moves.save()


def _table_change(qualification: Qualification, today: tuple[Row, ...]) -> SeatChange:
    season = qualification.season
    seats = qualification.seats.exclude(pk__in=_pinned(qualification.seats.all()))
    held = list(
        Offer.objects.holding()
        .filter(seat__in=seats)
        .select_related("seat__final__championship", "player")
    )
    holders = {offer.player_id for offer in held}
    [table] = tables_of([(season, qualification.regional)], {season.pk: today})
    picked = pick(replace(table, unavailable=table.unavailable - holders), seats.count())
    entitled = [row.player for row in picked.chosen]
    return SeatChange(
        gaining=tuple(player for player in entitled if player not in holders),
        losing=tuple(offer for offer in held if offer.player_id not in entitled),
        needs_draw=tuple(row.player for row in picked.tied),
    )


def _pinned(seats: QuerySet[Seat]) -> QuerySet[Offer, str]:
    return (
        Offer.objects.holding()
        .filter(seat__in=seats, exceptional=True)
        .values_list("seat", flat=True)
    )


def _ranks(window: Sequence[Row]) -> set[tuple[str, int]]:
    return {(row.player, row.rank) for row in window}


def _take_back(offers: Sequence[Offer], moves: Moves, actor: User) -> list[Seat]:
    for offer in offers:
        offer.in_error = True
        moves.close(offer, OfferState.WITHDRAWN, Step.CORRECTED, actor=actor)
    return [offer.seat for offer in offers]
