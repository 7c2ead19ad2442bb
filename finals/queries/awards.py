"""What awarding the leagues' seats would do. The page, the API and the award all use this."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Q

from finals.access import managed_by
from finals.models import Choice, Final, Offer, Seat
from finals.queries.players import namesakes
from finals.queries.standings import current_windows, tables_of
from finals.rules.book import TOO_FEW_GAMES, WEEKS_OPEN
from finals.rules.qualifying import Allocation, Grant, RankedPlayer, allocate, national_seats
from leagues.access import Reader, listed_for
from leagues.models import Player, Season, Week
from leagues.queries.seasons import SeasonProgress, progress
from pubpoker.shared.problems import NO_OVERRIDE, Override

TIE = "tie"


@dataclass(frozen=True)
class PlannedSeason:
    """A season that has yet to be awarded its seats."""

    season: Season
    regional: Final
    window: tuple[RankedPlayer, ...]
    waiting: tuple[str, ...]
    """Why it is not ready. Empty if it is."""
    overridden: tuple[str, ...]
    grants: tuple[Grant, ...]
    so_far: SeasonProgress | None


@dataclass(frozen=True)
class AwardPlan:
    entrants: tuple[PlannedSeason, ...]
    allocation: Allocation

    @property
    def ready(self) -> list[PlannedSeason]:
        return [each for each in self.entrants if not each.waiting]

    @property
    def waiting(self) -> list[PlannedSeason]:
        return [each for each in self.entrants if each.waiting]


def plan_award(
    regionals: Sequence[Final], override: Override = NO_OVERRIDE, only: Sequence[str] | None = None
) -> AwardPlan:
    """What awarding these regionals of one round would do now. It writes nothing.

    The override applies to the seasons whose ids are in `only`, or to all if that is None.
    """
    by_region = {each.region_id: each for each in regionals if not each.is_closed}
    if not by_region:
        return AwardPlan((), Allocation())
    round_id, rules = regionals[0].round_id, regionals[0].rules
    feeding = Q(round=round_id, region__in=by_region) if round_id else Q(own_final=regionals[0])
    unawarded = Season.objects.filter(feeding, qualification=None)
    seasons = list(unawarded.select_related("league__venue__region").order_by("league__name", "pk"))
    final_of = {
        each.pk: by_region[each.region_id] if round_id else regionals[0] for each in seasons
    }
    windows = current_windows(seasons, rules)
    so_far = _progress_of(seasons)
    lacking = {each.pk: tuple(_not_ready(so_far.get(each.pk))) for each in seasons}
    excused = {
        pk: tuple(code for code in codes if code in override and (only is None or pk in only))
        for pk, codes in lacking.items()
    }
    ready = [(each, final_of[each.pk]) for each in seasons if lacking[each.pk] == excused[each.pk]]
    choices = dict(Choice.objects.filter(round=round_id or "").values_list("player", "season"))
    allocation = allocate(tables_of(ready, windows), choices)

    def entrant(season: Season) -> PlannedSeason:
        waiting = tuple(code for code in lacking[season.pk] if code not in excused[season.pk])
        if not waiting and season.pk not in allocation.grants:
            waiting = (TIE,)
        grants = allocation.grants.get(season.pk, ())
        regional = final_of[season.pk]
        return PlannedSeason(
            season,
            regional,
            windows[season.pk],
            waiting,
            excused[season.pk],
            grants,
            so_far.get(season.pk),
        )

    return AwardPlan(tuple(map(entrant, seasons)), allocation)


@dataclass(frozen=True)
class LeaguePlace:
    season: Season | None = None
    """None for an extra seat, or a league that the reader may not know of."""
    rank: int | None = None


@dataclass(frozen=True)
class DoubleQualifier:
    """Someone whom more than one league's seats would reach."""

    player: Player
    keeps: LeaguePlace
    gives_up: list[LeaguePlace]


@dataclass(frozen=True)
class Qualifier:
    player: Player
    place: LeaguePlace


@dataclass(frozen=True)
class Namesakes:
    """Two qualifiers who may be one person."""

    players: list[Qualifier]
    reason: str


@dataclass(frozen=True)
class SeatCount:
    """From a regional's qualifiers to its seats at the national."""

    regional: Final
    awarded: int
    added: int

    @property
    def qualifiers(self) -> int:
        return self.awarded + self.added

    @property
    def qualifiers_per_seat(self) -> int:
        return self.regional.rules.qualifiers_per_seat

    @property
    def national_seats(self) -> int:
        return national_seats(self.qualifiers, self.regional.rules)


@dataclass(frozen=True)
class AwardPreview:
    plan: AwardPlan
    players: dict[str, Player]
    """By id, everyone whom the plan's seats can reach."""
    doubles: list[DoubleQualifier]
    namesakes: list[Namesakes]
    sums: list[SeatCount]


def preview_award(regionals: Sequence[Final], reader: Reader) -> AwardPreview:
    """For regionals of one round. Seats that it has already given count as well."""
    plan = plan_award(regionals)
    new = {
        grant.goes_to.player: LeaguePlace(each.season, grant.goes_to.rank)
        for each in plan.entrants
        for grant in each.grants
        if grant.goes_to
    }
    reached = {row.player for each in plan.entrants for row in each.window}
    seated = _seated(regionals, reached, reader) | new
    players = Player.objects.in_bulk(reached | seated.keys())

    given_up: defaultdict[str, list[LeaguePlace]] = defaultdict(list)
    for each in plan.entrants:
        for row in _passed_over(each):
            if row.player in seated:
                given_up[row.player].append(LeaguePlace(each.season, row.rank))
    doubles = [DoubleQualifier(players[pk], seated[pk], places) for pk, places in given_up.items()]
    pairs = [
        Namesakes([Qualifier(players[each.id], seated[each.id]) for each in (one, other)], reason)
        for one, other, reason in namesakes((players[pk] for pk in seated), reader)
        if one.id in new or other.id in new
    ]
    doubles.sort(key=lambda each: each.player.name)
    return AwardPreview(
        plan, players, doubles, pairs, _sums([each for each in regionals if each.national_id], plan)
    )


def _progress_of(seasons: Sequence[Season]) -> dict[str, SeasonProgress | None]:
    """A national round has too many weeks to hold at once, so they are read as a stream."""
    by_id = {each.pk: each for each in seasons}
    weeks = Week.objects.filter(season__in=by_id).order_by("season_id").iterator()
    by_season = groupby(weeks, key=lambda week: week.season_id)
    return {pk: progress(by_id[pk], list(own)) for pk, own in by_season}


def _not_ready(so_far: SeasonProgress | None) -> Iterator[str]:
    if so_far and not so_far.final:
        yield WEEKS_OPEN
    if so_far and so_far.games < so_far.min_games:
        yield TOO_FEW_GAMES


def _seated(
    regionals: Sequence[Final], reached: set[str], reader: Reader
) -> dict[str, LeaguePlace]:
    """Holders at these regionals, and any at the round's others whom the plan reaches."""
    in_round = Offer.objects.filter(final__in=regionals[0].with_rivals)
    offers = list(
        in_round.holding()
        .filter(Q(final__in=regionals) | Q(player__in=reached))
        .select_related("seat__qualification__season__league__venue__region")
    )
    known = Q(final__in=managed_by(reader)) | Q(league__in=listed_for(reader))
    shown = set(in_round.filter(known).values_list("pk", flat=True))

    def place(offer: Offer) -> LeaguePlace:
        source = offer.seat.qualification
        if source is None or offer.pk not in shown:
            return LeaguePlace()
        ranks = {row.player: row.rank for row in source.window}
        return LeaguePlace(source.season, ranks.get(offer.player_id))

    return {offer.player_id: place(offer) for offer in offers}


def _passed_over(planned: PlannedSeason) -> Iterator[RankedPlayer]:
    """Those whom a seat went past, on its way to a reserve or to lapsing."""
    chosen = [grant.goes_to for grant in planned.grants if grant.goes_to]
    lapses = len(chosen) < len(planned.grants)
    by_right = {grant.won_by for grant in planned.grants}
    for row in planned.window:
        if row not in chosen and (
            lapses or row in by_right or any(row.rank < each.rank for each in chosen)
        ):
            yield row


def _sums(regionals: Sequence[Final], plan: AwardPlan) -> list[SeatCount]:
    first = Seat.objects.filter(final__in=regionals, first_awarded=True)
    awarded = Counter(first.values_list("final", flat=True))
    added = Counter(
        each.regional.pk for each in plan.entrants for grant in each.grants if grant.goes_to
    )
    return [SeatCount(each, awarded[each.pk], added[each.pk]) for each in regionals]
