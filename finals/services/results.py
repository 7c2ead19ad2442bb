"""What entering any final's result shares, and those that give holidays or name a champion."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from finals.models import Award, Final, Finisher, Seat, SeatEvent
from finals.queries.eligibility import holders_leagues
from finals.queries.players import labels_for
from finals.queries.reviews import changed_tables
from finals.queries.season_finals import prizes_at
from finals.queries.trip import nationals_to_come, trip_of
from finals.rules.qualifying import Prize, allocate_prizes
from finals.rules.seats import OfferState
from finals.rules.trip import Stack
from finals.services.champions import queue_champion_mail
from finals.services.locking import lock_final, refuse_if_closed
from finals.services.moves import SeatMoves, raise_revisions_of
from finals.services.passing import SEATS, settle_overdue
from finals.services.trip import freeze_eligibility
from leagues.live.services.closing import close_final
from leagues.models import Player
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted, day, listed, ordinal
from pubpoker.shared.problems import Problem, Refused, refuse_if

ENTERED = Action("final.entered", "entered the result of {final}")
CORRECTED = Action("final.corrected", "corrected the result of {final}")

MAX_CHIPS = 10**12

Finishes = Sequence[tuple[str, int | None]]
"""Each player and their chips, winner first."""


@dataclass(frozen=True)
class ResultOutcome:
    final: Final
    warnings: tuple[Problem, ...] = ()
    events: tuple[SeatEvent, ...] = ()


@transaction.atomic
def enter_stacks(
    national: Final,
    stacks: Sequence[Stack],
    *,
    actor: User,
    chips_in_play: int | None = None,
    version: int | None = None,
    reason: str = "",
) -> ResultOutcome:
    """A national's holiday winners. The trip is worked out from these whenever it is read."""
    national = lock_final(national)
    if not national.feeds_trip:
        detail = f"{national} is played to the end, so give its finishing order."
        raise Refused(Problem("invalid", detail, "stacks"))
    placed = [(each.player, each.chips) for each in sorted(stacks, key=lambda each: -each.chips)]
    if placed and (sorted(placed), chips_in_play) == (
        sorted(stored_finishes(national)),
        national.chips_in_play,
    ):
        return ResultOutcome(national)
    check_version(national, version, reason)
    refuse_if_closed(national.in_championship)
    settle_overdue(national)
    players = [each.player for each in stacks]
    refuse_if(
        [
            *check_players(players, holders_leagues(national), "stacks"),
            *_check_stacks(national, stacks, chips_in_play),
        ]
    )
    national.chips_in_play = chips_in_play
    save_result(national, placed, actor, reason)
    return ResultOutcome(national, (*_stack_warnings(national, stacks), *date_warnings(national)))


@transaction.atomic
def enter_title_result(
    final: Final, order: Sequence[str], *, actor: User, version: int | None = None, reason: str = ""
) -> ResultOutcome:
    """The order at a final that feeds nothing, and names a champion. On a trip, it closes all."""
    final = lock_final(final)
    if not final.names_champion:
        detail = f"{final} is played for a trip, so give the stacks of those left."
        raise Refused(Problem("invalid", detail, "order"))
    placed, before = [(player, None) for player in order], stored_finishes(final)
    if placed and placed == before:
        return ResultOutcome(final)
    check_version(final, version, reason)
    if final.fed_by_stacks:
        warnings = _close_trip(final, order, actor)
    else:
        settle_overdue(final)
        refuse_if(check_players(order, holders_leagues(final), "order"))
        warnings = list(_overtaken(final))
        final.paid_pence = _share_pot(final, order)
    save_result(final, placed, actor, reason)
    raise_revisions_of(final.seasons)
    if placed[:1] != before[:1]:
        queue_champion_mail(final, order[0])
    return ResultOutcome(final, (*warnings, *date_warnings(final)))


def stored_finishes(final: Final) -> list[tuple[str, int | None]]:
    return list(final.finishers.values_list("player", "chips"))


def check_version(final: Final, version: int | None, reason: str) -> None:
    if (version or 0) != final.version:
        detail = "This result has changed since you opened it. Look at it again, then redo yours."
        raise Refused(Problem("stale_version", detail, "version", conflict=True))
    if final.played and not reason.strip():
        raise Refused(Problem("required", "Say what was wrong, in a few words.", "reason"))


def check_players(players: Sequence[str], field: Collection[str], attr: str) -> Iterator[Problem]:
    if not players:
        yield Problem("required", "Give at least the winner.", attr)
    names = dict(Player.objects.filter(pk__in=players).values_list("pk", "name"))
    seen = set()
    for place, player in enumerate(players, 1):
        name = f"{names.get(player, 'This player')} ({ordinal(place)} in the list)"
        if player in seen:
            yield Problem("listed_twice", f"{name} is listed twice. Remove one.", attr)
        elif player not in field:
            yield Problem("no_seat", f"{name} held no seat at this final.", attr)
        seen.add(player)


def save_result(
    final: Final, placed: Finishes, actor: User, reason: str, overridden: Sequence[str] = ()
) -> None:
    action = CORRECTED if final.played else ENTERED
    final.version = add_version(final, placed, actor, reason)
    final.save()
    close_final(final.pk)
    final.finishers.all().delete()
    Finisher.objects.bulk_create(
        Finisher(final=final, player_id=player, place=place, chips=chips)
        for place, (player, chips) in enumerate(placed, 1)
    )
    # Once it is played, silence can no longer cost anyone the seat that they had.
    final.offers.filter(state=OfferState.OPEN).update(expires_at=None, remind_at=None)
    moves = SeatMoves()
    for seat in SEATS.filter(final=final).exclude(state=Seat.State.HELD):
        moves.leave_empty(seat, Seat.State.LAPSED)
    moves.save()
    action.record(actor, league=final.league, final=final, reason=reason, overridden=overridden)


def add_version(final: Final, placed: Finishes, actor: User, reason: str) -> int:
    """Numbers go on past a result that was taken back, so a stale edit is always known."""
    number = final.versions.aggregate(last=Max("number", default=0))["last"] + 1
    final.versions.create(number=number, content=list(placed), actor=actor, reason=reason)
    return int(number)


def date_warnings(final: Final) -> tuple[Problem, ...]:
    if final.held_on <= final.today:
        return ()
    return (Problem("not_yet_held", f"{final} is not due until {day(final.held_on)}."),)


def national_of(regional: Final) -> Final:
    if regional.national is None:
        raise ValueError(f"{regional} is not a regional.")
    return regional.national


def seat_label(national: Final) -> str:
    return f"A seat at {national.called}"


def prizes_for(regional: Final, order: Sequence[str]) -> list[Prize]:
    return allocate_prizes(
        order,
        regional.national_seats,
        seat_label(national_of(regional)),
        regional.prizes,
        set(regional.already_seated),
    )


def write_awards(regional: Final, *, afresh: bool) -> list[Prize]:
    """Unless `afresh`, those who have an award keep their turn, whatever the order now says."""
    places = dict(regional.finishers.values_list("player", "place"))
    if not afresh:
        places = dict(regional.awards.order_by("pk").values_list("player", "place")) | places
    prizes = prizes_for(regional, list(places))
    regional.awards.all().delete()
    Award.objects.bulk_create(
        Award(
            regional=regional,
            player_id=each.player,
            place=places[each.player],
            kind=each.kind,
            label=each.label,
        )
        for each in prizes
    )
    return prizes


def _close_trip(final: Final, order: Sequence[str], actor: User) -> list[Problem]:
    """Fixes who was eligible, and returns any warnings."""
    trip = trip_of(final.in_championship)
    problems = list(check_players(order, {each.player for each in trip.table}, "order"))
    if nationals_to_come(final.in_championship):
        problems.append(Problem("nationals_open", "Enter every national first.", conflict=True))
    going = {each.player for each in trip.holidays if each.travels and not each.barred}
    undated = Player.objects.filter(pk__in=going.intersection(trip.birth_date_needed))
    if unknown := [each.name for each in undated]:
        detail = f"First give the birth date of {listed(unknown)}."
        problems.append(Problem("birth_date_needed", detail, conflict=True))
    refuse_if(problems)
    freeze_eligibility(final.in_championship)
    return list(_left_out([each.player for each in trip.table if each.player not in order], actor))


def _share_pot(final: Final, order: Sequence[str]) -> list[int]:
    """A short order must not hand the lower prizes to the winner."""
    if not final.payouts:
        return []
    holders = final.offers.holding()
    arrived = holders.exclude(checked_in_at=None).count()
    prizes = prizes_at(final, max(arrived or holders.count(), len(order)))
    if len(order) < len(prizes):
        detail = f"The top {len(prizes)} are paid, so list at least that many."
        cure = "If fewer played, check in only those who did."
        raise Refused(Problem("order_too_short", f"{detail} {cure}", "order"))
    return prizes


def _check_stacks(
    national: Final, stacks: Sequence[Stack], in_play: int | None
) -> Iterator[Problem]:
    total = sum(each.chips for each in stacks)
    if len(stacks) > (national.holidays or 0):
        trips = counted(national.holidays or 0, "trip")
        detail = f"It gives {trips}, and there are {len(stacks)} stacks."
        yield Problem("too_many_stacks", detail, "stacks")
    if any(
        not 0 <= chips <= MAX_CHIPS for chips in (in_play or 0, *(each.chips for each in stacks))
    ):
        yield Problem("impossible_chips", "That cannot be a count of chips. Check it.", "stacks")
    elif stacks and not total:
        yield Problem("impossible_chips", "Someone must have chips. Give the stacks.", "stacks")
    elif in_play is not None and total > in_play:
        detail = f"The stacks add up to {total:,}, but only {in_play:,} were in play. Count again."
        yield Problem("too_many_chips", detail, "stacks")


def _left_out(players: Sequence[str], actor: User) -> Iterator[Problem]:
    if players:
        names = labels_for(players, actor)
        detail = f"At the table, but not listed: {listed([names[each] for each in players])}."
        yield Problem("order_too_short", f"{detail} Add them, unless they did not play.", "order")


def _stack_warnings(national: Final, stacks: Sequence[Stack]) -> Iterator[Problem]:
    total = sum(each.chips for each in stacks)
    if national.chips_in_play and total < national.chips_in_play:
        detail = f"The stacks add up to {total:,}, and {national.chips_in_play:,} were in play."
        yield Problem("chip_mismatch", detail, "stacks")
    if len(stacks) < (national.holidays or 0):
        detail = "A trip is left over. Whoever went out last takes it, with 0 chips."
        yield Problem("holiday_unclaimed", detail, "stacks")
    yield from _overtaken(national)


def _overtaken(national: Final) -> Iterator[Problem]:
    """What its result would leave undecided in whatever feeds it."""
    if national.season_id and any(
        change.moves_seats for _, change in changed_tables(national.with_rivals)
    ):
        detail = "A change to the standings would move seats. Once this result is in, none can."
        yield Problem("review_open", detail)
    if unsettled := [each.name for each in national.regionals.filter(version=0)]:
        detail = f"No seat here can now be won at {listed(unsettled)}, with no result yet."
        yield Problem("regionals_open", detail)
    if corrected := [each.name for each in national.regionals.filter(needs_review=True)]:
        detail = f"A correction to {listed(corrected)} awaits head office, and would move seats."
        yield Problem("review_open", f"{detail} Once this result is in, none here can move.")
