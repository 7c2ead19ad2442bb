"""Awarded tables that head office has to look at again, and who would gain and lose by each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import F, Prefetch, Q, QuerySet
from django.utils import timezone

from finals.models import Final, Offer, Qualification, Seat
from finals.queries.standings import current_windows, tables_of
from finals.rules.qualifying import RankedPlayer, pick
from leagues.models import CorrectionRequest, Standing
from leagues.models.requests import RequestState
from pubpoker.shared.phrases import ordinal

QUALIFICATIONS = Qualification.objects.select_related(
    "season__league__venue__region", "regional__championship"
)

SeatHolders = dict[Seat, Offer | None]
"""Seats, each with the offer that holds it."""


@dataclass(frozen=True)
class GivenUp:
    """A seat that passed a player by because they held another."""

    player: str
    qualification: Qualification
    rank: int

    def sentence(self, name: str) -> str:
        league = self.qualification.season.league.label
        return f"{name} gave up a seat as {ordinal(self.rank)} in {league} to keep this one"


@dataclass(frozen=True)
class SeatChange:
    gaining: tuple[str, ...]
    """Players' ids, best placed first."""
    losing: tuple[Offer, ...]
    needs_draw: tuple[str, ...] = ()
    gave_up: tuple[GivenUp, ...] = ()
    """What those who lose would have had from other leagues."""

    @property
    def players(self) -> list[str]:
        return [*self.gaining, *(each.player_id for each in self.losing), *self.needs_draw]

    @property
    def moves_seats(self) -> bool:
        return bool(self.gaining or self.losing or self.needs_draw)


def changed_tables(regionals: QuerySet[Final]) -> list[tuple[Qualification, SeatChange]]:
    """Those that wait for a review. A played regional's do until its trip or national is over."""
    matters = (
        Q(regional__version=0)
        | Q(regional__championship__trip_ends_on__gte=timezone.localdate())
        | Q(regional__championship__trip_ends_on=None, regional__national__version=0)
    )
    by_round: defaultdict[str, list[Qualification]] = defaultdict(list)
    for each in _touched().filter(matters, regional__in=regionals):
        by_round[each.regional.round_id or each.regional_id].append(each)
    found = []
    for group in by_round.values():
        changes = list(_changes(_unreviewed(group)))
        gave_up = given_up_for([offer for _, change in changes for offer in change.losing])
        for each, change in changes:
            losers = {offer.player_id for offer in change.losing}
            theirs = tuple(seat for seat in gave_up if seat.player in losers)
            found.append((each, replace(change, gave_up=theirs)))
    return found


def table_change(qualification: Qualification) -> SeatChange | None:
    """None unless it waits for a review."""
    waiting = _unreviewed(list(_touched().filter(pk=qualification.pk)))
    return next((change for _, change in _changes(waiting)), None)


def requests_waiting(regional: Final) -> QuerySet[CorrectionRequest]:
    """Organisers' corrections to the tables that its seats came from."""
    return CorrectionRequest.objects.filter(
        state=RequestState.WAITING, game__season__qualification__regional=regional
    )


def awaits_review(qualification: Qualification) -> bool:
    """Whether a correction to its table awaits head office, as a request or as a review."""
    requests = requests_waiting(qualification.regional).filter(game__season=qualification.season_id)
    return requests.exists() or bool(_unreviewed(list(_touched().filter(pk=qualification.pk))))


def given_up_for(offers: Sequence[Offer]) -> tuple[GivenUp, ...]:
    """The seats from other leagues that these offers' players would have but for them.

    The offers are of one round.
    """
    if not (offers and offers[0].round_id):
        return ()
    held_from = {each.player_id: each.league_id for each in offers}
    standings = Standing.objects.filter(player__in=held_from, season__round=offers[0].round_id)
    elsewhere = [
        season
        for player, season, league in standings.values_list("player", "season", "season__league")
        if league != held_from[player]
    ]
    others = list(QUALIFICATIONS.filter(season__in=elsewhere).order_by("season__league__name"))
    return tuple(
        GivenUp(row.player, each, row.rank)
        for each, change in _changes(others, offers)
        for row in each.window
        if held_from.get(row.player) not in (None, each.season.league_id)
        and row.player in (*change.gaining, *change.needs_draw)
    )


def ordinary_seats(seats: QuerySet[Seat]) -> SeatHolders:
    """Leaves out those that head office gave by an override."""
    holding = Prefetch("offers", Offer.objects.holding().select_related("player"), to_attr="held")
    found: SeatHolders = {
        seat: next(iter(vars(seat)["held"]), None) for seat in seats.prefetch_related(holding)
    }
    return {seat: offer for seat, offer in found.items() if not (offer and offer.exceptional)}


def _touched() -> QuerySet[Qualification]:
    touched = Q(needs_review=True) | ~Q(revision=F("season__revision"))
    return QUALIFICATIONS.filter(touched).order_by("season__league__name", "pk")


def _unreviewed(awarded: Sequence[Qualification]) -> list[Qualification]:
    today = _windows(awarded)
    return [
        each
        for each in awarded
        if each.needs_review or _ranks(today[each.season_id]) != _ranks(each.window)
    ]


def _changes(
    awarded: Sequence[Qualification], without: Collection[Offer] = ()
) -> Iterator[tuple[Qualification, SeatChange]]:
    """By today's tables, for leagues of one round."""
    seats = Seat.objects.filter(qualification__in=awarded).select_related("final__championship")
    by_league: defaultdict[str | None, list[Offer | None]] = defaultdict(list)
    for seat, offer in ordinary_seats(seats).items():
        by_league[seat.qualification_id].append(offer)
    entrants = [(each.season, each.regional) for each in awarded]
    tables = tables_of(entrants, _windows(awarded), without)
    for each, table in zip(awarded, tables, strict=True):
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


def _windows(awarded: Sequence[Qualification]) -> dict[str, tuple[RankedPlayer, ...]]:
    if not awarded:
        return {}
    return current_windows([each.season for each in awarded], awarded[0].regional.rules)


def _ranks(window: Sequence[RankedPlayer]) -> set[tuple[str, int]]:
    return {(row.player, row.rank) for row in window}
