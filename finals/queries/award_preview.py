"""What is worth knowing about an award before it is made. The page and the API both show this."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from django.db.models import Q

from finals.access import managed_by
from finals.models import Final, Offer, Seat
from finals.queries.namesakes import namesakes
from finals.rules.prizes import national_seats
from finals.rules.qualifying import Grant, Row
from leagues.access import Reader, listed_for
from leagues.models import Player, Season


class Planned(Protocol):
    """A season in an award's plan. It has no grants while it waits."""

    @property
    def season(self) -> Season: ...
    @property
    def regional(self) -> Final: ...
    @property
    def window(self) -> tuple[Row, ...]: ...
    @property
    def grants(self) -> tuple[Grant, ...]: ...


@dataclass(frozen=True)
class LeaguePlace:
    season: Season | None = None
    """None for an extra seat, or a league that the reader may not know of."""
    rank: int | None = None


@dataclass(frozen=True)
class Double:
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
class Sum:
    """From a regional's qualifiers to its seats at the national."""

    regional: Final
    awarded: int
    added: int

    @property
    def qualifiers(self) -> int:
        return self.awarded + self.added

    @property
    def qualifiers_per_seat(self) -> int:
        return self.regional.championship.rules.qualifiers_per_seat

    @property
    def national_seats(self) -> int:
        return national_seats(self.qualifiers, self.regional.championship.rules)


@dataclass(frozen=True)
class AwardPreview:
    players: dict[str, Player]
    """By id, everyone whom the plan's seats can reach."""
    doubles: list[Double]
    namesakes: list[Namesakes]
    sums: list[Sum]


def preview_award(
    regionals: Sequence[Final], plan: Sequence[Planned], reader: Reader
) -> AwardPreview:
    """For regionals of one round. Seats that it has already given count as well."""
    new = {
        grant.goes_to.player: LeaguePlace(each.season, grant.goes_to.rank)
        for each in plan
        for grant in each.grants
        if grant.goes_to
    }
    reached = {row.player for each in plan for row in each.window}
    seated = _seated(regionals, reached, reader) | new
    players = Player.objects.in_bulk(reached | seated.keys())

    given_up: defaultdict[str, list[LeaguePlace]] = defaultdict(list)
    for each in plan:
        for row in _passed_over(each):
            if row.player in seated:
                given_up[row.player].append(LeaguePlace(each.season, row.rank))
    doubles = [Double(players[pk], seated[pk], places) for pk, places in given_up.items()]
    pairs = [
        Namesakes([Qualifier(players[each.id], seated[each.id]) for each in (one, other)], reason)
        for one, other, reason in namesakes((players[pk] for pk in seated), reader)
        if one.id in new or other.id in new
    ]
    doubles.sort(key=lambda each: each.player.name)
    return AwardPreview(players, doubles, pairs, _sums(regionals, plan))


def _seated(
    regionals: Sequence[Final], reached: set[str], reader: Reader
) -> dict[str, LeaguePlace]:
    """Holders at these regionals, and any at the round's others whom the plan reaches."""
    offers = list(
        Offer.objects.holding()
        .filter(Q(final__in=regionals) | Q(player__in=reached), round=regionals[0].round_id)
        .select_related("seat__qualification__season__league__venue__region")
    )
    known = Q(final__in=managed_by(reader)) | Q(league__in=listed_for(reader))
    shown = set(
        Offer.objects.filter(known, round=regionals[0].round_id).values_list("pk", flat=True)
    )

    def place(offer: Offer) -> LeaguePlace:
        source = offer.seat.qualification
        if source is None or offer.pk not in shown:
            return LeaguePlace()
        ranks = {row.player: row.rank for row in source.window}
        return LeaguePlace(source.season, ranks.get(offer.player_id))

    return {offer.player_id: place(offer) for offer in offers}


def _passed_over(planned: Planned) -> Iterator[Row]:
    """Those whom a seat went past, on its way to a reserve or to lapsing."""
    chosen = [grant.goes_to for grant in planned.grants if grant.goes_to]
    lapses = len(chosen) < len(planned.grants)
    by_right = {grant.won_by for grant in planned.grants}
    for row in planned.window:
        if row not in chosen and (
            lapses or row in by_right or any(row.rank < each.rank for each in chosen)
        ):
            yield row


def _sums(regionals: Sequence[Final], plan: Sequence[Planned]) -> list[Sum]:
    first = Seat.objects.filter(final__in=regionals, first_awarded=True)
    awarded = Counter(first.values_list("final", flat=True))
    added = Counter(each.regional.pk for each in plan for grant in each.grants if grant.goes_to)
    return [Sum(each, awarded[each.pk], added[each.pk]) for each in regionals]
