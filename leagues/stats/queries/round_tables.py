"""A round's national and regional tables, which add up its public leagues' standings."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

import msgspec
from django.db.models import F, QuerySet

from leagues.models import Company, Placing, Region, Round, RoundTotal
from leagues.queries.seasons import counted_standings, totals_by_player
from leagues.rules.games import GameStatus
from leagues.sheets.names import name_key
from scoring.ranking import PRECISION, countback, rank
from scoring.results import Part, Tally

# Stored totals add rounded standings, and as floats on SQLite, so level ones can differ by a hair.
_HAIR = Decimal("1e-6")
_SPARE = 20
"""Rows read past a page's end. They usually hold all who are level with its last."""


@dataclass(frozen=True)
class Pub:
    season: str
    name: str


@dataclass(frozen=True)
class RoundRow:
    rank: int
    shares_rank: bool
    player: str
    name: str
    points: Decimal
    played: int
    tie_note: str
    leagues: list[Pub]


def started_rounds() -> QuerySet[Round]:
    return Round.objects.filter(starts_on__lte=Company.current().today)


class RoundTable:
    """Slice it for some of its rows. Only those, and anyone level with them, are read."""

    def __init__(self, round_: Round, region: Region | None = None) -> None:
        self._standings = counted_standings(round_.pk)
        if region:
            # By id, or PostgreSQL reads every region's standings to find this one's.
            seasons = round_.seasons.filter(region=region).order_by().values_list("pk", flat=True)
            self._standings = self._standings.filter(season__in=list(seasons))
            self._totals = totals_by_player(self._standings)
        else:
            stored = RoundTotal.objects.filter(round=round_).annotate(total=F("points"))
            self._totals = stored.values_list("player", "total", "played")

    def __getitem__(self, window: slice) -> list[RoundRow]:
        start, size = window.start or 0, window.stop - (window.start or 0)
        rows = list(self._totals.order_by("-total")[start : window.stop + _SPARE])
        if not rows:
            return []
        top, bottom = rows[0][1] + _HAIR, rows[:size][-1][1] - _HAIR
        above = self._totals.filter(total__gt=top).count() if start else 0
        band = [row for row in rows if row[1] >= bottom]
        if above < start or len(band) == size + _SPARE:
            band = list(self._totals.filter(total__range=(bottom, top)))
        return self._ranked(band, above)[start - above :][:size]

    def _ranked(self, band: list[tuple[str, Decimal, int]], above: int) -> list[RoundRow]:
        totals = {player: total.quantize(PRECISION) for player, total, _ in band}
        played = {player: games for player, _, games in band}
        names, pubs, rounded = {}, defaultdict(list), set()
        theirs = self._standings.filter(player__in=totals).order_by("-points", "season")
        for player, name, points, *pub in theirs.values_list(
            "player", "player__name", "points", "season", "season__league__name"
        ):
            names[player] = name
            pubs[player].append(Pub(*pub))
            if points % 1:
                rounded.add(player)
        totals |= _exact_totals({each: pubs[each] for each in rounded if len(pubs[each]) > 1})
        on = Counter(totals.values())
        level = {player: pubs[player] for player, total in totals.items() if on[total] > 1}
        places = _places_of(level)
        tallies = {p: Tally(total, played[p], places=places[p]) for p, total in totals.items()}
        standings = rank(tallies, countback(tallies))
        sharing = Counter(each.rank for each in standings)
        rows = [
            RoundRow(
                above + each.rank,
                sharing[each.rank] > 1,
                each.player,
                names.get(each.player, ""),
                each.points,
                each.played,
                each.tie_note,
                pubs[each.player],
            )
            for each in standings
        ]
        return sorted(rows, key=lambda row: (row.rank, name_key(row.name), row.player))


def _placings_of(players: dict[str, list[Pub]]) -> QuerySet[Placing]:
    return Placing.objects.filter(
        entry__player__in=players,
        game__season__in={pub.season for pubs in players.values() for pub in pubs},
        game__status=GameStatus.PUBLISHED,
    ).order_by()


def _exact_totals(players: dict[str, list[Pub]]) -> dict[str, Decimal]:
    """From the unrounded terms behind each score: two rounded thirds would fall short of ⅔."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    rows = _placings_of(players).values_list("entry__player", "breakdown")
    for player, breakdown in rows:
        sums[player] += sum(part.points for part in msgspec.convert(breakdown, list[Part]))
    return {player: total.quantize(PRECISION) for player, total in sums.items()}


def _places_of(players: dict[str, list[Pub]]) -> defaultdict[str, Counter[int]]:
    places: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for player, place in _placings_of(players).values_list("entry__player", "place"):
        if place:
            places[player][place] += 1
    return places
