"""Where this app stores players, and what merging or erasing one does to seats."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet

from finals.models import (
    Award,
    Championship,
    Choice,
    Draw,
    Eligibility,
    Final,
    FinalDraft,
    Finisher,
    Offer,
    Payment,
    Qualification,
    ResultVersion,
    SeatEvent,
    StaysHome,
)
from finals.queries.reviews import changed_tables
from finals.rules.seats import Step
from finals.services.trip import freeze_eligibility
from leagues.entry.services.uploads import cells_in, typed_names
from leagues.models import Player
from leagues.privacy.services.erasure import scrub_audit_of
from leagues.references import (
    FreeText,
    MergeWatcher,
    Moves,
    Pair,
    Reference,
    Rewrites,
    Traces,
    delete,
    keep,
)
from leagues.rules.mentions import Mentions
from leagues.services.locking import lock
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem

_REASONS = FreeText(ResultVersion, "reason")


def _forget_offers(offers: QuerySet[Offer]) -> None:
    """The seats stay. The links go."""
    offers.update(link_version=F("link_version") + 1)


def _forget_finishes(finishes: QuerySet[Finisher]) -> None:
    """Losing their birth date must not change whether they won a holiday or its cash."""
    for won in finishes.filter(final__holidays__isnull=False):
        freeze_eligibility(won.final.in_championship, only=[won.player_id])


def forget_name(traces: Traces, **_: object) -> None:
    """In the drafts and reasons of the finals that they had a seat at or played in."""
    offers = Offer.objects.filter(player__in=traces.ids)
    played = Final.objects.filter(
        pk__in=Finisher.objects.filter(player__in=traces.ids).values("final")
    )
    nationals = played.filter(kind=Final.Kind.NATIONAL)
    trips = Q(kind=Final.Kind.TRIP, championship__in=nationals.values("championship"))
    finals = Final.objects.filter(Q(pk__in=offers.values("final")) | Q(pk__in=played) | trips)
    spellings = Mentions(
        traces.own.words.union(*(each.words for each in traces.by_league.values()))
    )
    for draft in FinalDraft.objects.filter(final__in=finals):
        if spellings.found_in(
            [*draft.text.splitlines(), *typed_names(draft.content), *cells_in(draft.files)]
        ):
            draft.delete()
    _REASONS.scrub(traces.own, Q(final__in=finals))
    scrub_audit_of([each.pk for each in (*finals, *offers)], traces.own)


COLUMNS: list[Reference | FreeText] = [
    Moves(Finisher, "player", clash="Both played in one final.", erase=_forget_finishes),
    Moves(Offer, "player", clash="One person can hold only one seat.", erase=_forget_offers),
    Moves(SeatEvent, "player", erase=keep),
    Moves(Award, "player", erase=keep),
    Moves(Draw, "player", one_per=("season",), disposable=True, erase=keep),
    Moves(Choice, "player", one_per=("round",), erase=keep),
    Moves(StaysHome, "player", one_per=("championship",), disposable=True, erase=keep),
    Moves(Eligibility, "player", one_per=("championship",), disposable=True, erase=keep),
    Moves(Payment, "player", clash="Both have been paid in place of the trip.", erase=keep),
    Rewrites(Qualification, "standings", league="season__league", erase=keep),
    Rewrites(ResultVersion, "content", erase=keep),
    Rewrites(Final, "already_seated", erase=keep),
    Rewrites(FinalDraft, "content", disposable=True, erase=delete),
    Rewrites(FinalDraft, "answers", disposable=True, erase=delete),
    _REASONS,
]


class SeatMergeWatcher(MergeWatcher):
    """A merge moves no seat between people. To the seats, it is a correction like any other."""

    def lock(self, pair: Pair) -> None:
        lock(Championship.objects.only("pk"))

    def objections(self, pair: Pair) -> list[Problem]:
        return [Problem("cannot_merge", cause, conflict=True) for cause in _clashes(pair)]

    def merged(self, pair: Pair) -> list[str]:
        return [*_seats_held(pair.kept), *_seats_in_question(pair), *_second_holidays(pair.kept)]

    def objections_to_undo(self, pair: Pair, merged_at: datetime) -> list[Problem]:
        return [
            Problem("seat_depends", f"Since the merge, {what}, so it has to stand.", conflict=True)
            for what, rows in _built_on(pair, merged_at).items()
            if rows.exists()
        ]

    def undone(self, pair: Pair) -> list[str]:
        return [*_seats_held(pair.kept), *_seats_held(pair.duplicate), *_seats_in_question(pair)]


def _clashes(pair: Pair) -> Iterator[str]:
    kept, duplicate = pair.kept, pair.duplicate
    both_placed = Final.objects.filter(finishers__player=kept).filter(finishers__player=duplicate)
    for final in both_placed:
        yield f"Both are in the result of {final}, which cannot list one person twice."
    held = Offer.objects.holding().select_related("final").exclude(final__in=both_placed)
    for one in held.filter(player=kept):
        for other in held.filter(final__in=one.final.with_rivals, player=duplicate):
            where = listed(list(dict.fromkeys([one.final.name, other.final.name])))
            cure = "" if one.final.played and other.final.played else " Decline one first."
            yield f"Each has a seat at {where}, and one person can have only one.{cure}"
    closed = Championship.objects.filter(finals__kind=Final.Kind.TRIP, finals__version__gt=0)
    for each in closed.filter(pk__in=_holidays(kept)).filter(pk__in=_holidays(duplicate)):
        yield f"Each won the trip in {each}, which is over."


def _holidays(player: Player) -> QuerySet[Championship]:
    won = Final.objects.filter(holidays__isnull=False, finishers__player=player)
    return Championship.objects.filter(pk__in=won.values("championship"))


def _second_holidays(player: Player) -> Iterator[str]:
    for each in _holidays(player):
        first, *others = each.nationals.filter(finishers__player=player)
        for other in others:
            pence = each.rules.cash_pence
            due = f"is due {each.money(pence)}" if pence else "gets nothing"
            yield (
                f"{player} has won more than one trip in {each}, so keeps the one from "
                f"{first.short_name} and {due} for the one from {other.short_name}."
            )


def _seats_held(player: Player) -> list[str]:
    held = Offer.objects.holding().filter(player=player, final__version=0).select_related("final")
    return [f"{player} holds a seat at {offer.final}." for offer in held]


def _seats_in_question(pair: Pair) -> Iterator[str]:
    regionals = Final.objects.filter(qualifications__season__league__in=pair.leagues)
    for awarded, change in changed_tables(regionals):
        if change.moves_seats and awarded.season.league_id in pair.leagues:
            fates = {
                "gain a seat": change.gaining,
                "lose a seat": [offer.player_id for offer in change.losing],
                "need a draw": change.needs_draw,
            }
            clauses = [
                f"{listed([each.name for each in Player.objects.filter(pk__in=ids)])} would {fate}"
                for fate, ids in fates.items()
                if ids
            ]
            final = awarded.regional
            why = ", as it has been played" if final.played else f" until {final.authority} chooses"
            yield (
                f"By the standings of {awarded.season.league.label}, {listed(clauses)} at "
                f"{final}. No seat moves{why}."
            )


def _built_on(pair: Pair, since: datetime) -> dict[str, QuerySet[Any]]:
    """Records that name the kept player, and may be the duplicate's."""
    theirs = Offer.objects.filter(player=pair.kept, league__in=pair.leagues)
    return {
        "they have been offered a seat": theirs.filter(offered_at__gt=since),
        "a seat has passed them over": SeatEvent.objects.filter(
            player=pair.kept, step=Step.PASSED_OVER, at__gt=since
        ),
        "a seat has passed down their league's standings": SeatEvent.objects.filter(
            seat__qualification__season__in=pair.seasons,
            seat__qualification__awarded_at__lte=since,
            step__in=[Step.PASSED, Step.LAPSED],
            at__gt=since,
        ),
        "their league's seats have been reviewed": Qualification.objects.filter(
            season__in=pair.seasons, reviewed_at__gt=since
        ),
        "they have been placed in a final": Final.objects.filter(
            Q(pk__in=theirs.values("final")) | Q(kind=Final.Kind.TRIP),
            finishers__player=pair.kept,
            versions__at__gt=since,
        ),
        "a championship in which they won the trip has closed": _holidays(pair.kept).filter(
            finals__kind=Final.Kind.TRIP, finals__version__gt=0, finals__versions__at__gt=since
        ),
        "they have been paid": Payment.objects.filter(player=pair.kept, paid_at__gt=since),
        "they have given up the trip": StaysHome.objects.filter(
            player=pair.kept, recorded_at__gt=since
        ),
    }
