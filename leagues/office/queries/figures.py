"""Head office's view of a round: who comes, who is new, and how promptly each pub uploads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from statistics import median_low
from typing import TypeVar

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from leagues.models import (
    Company,
    Game,
    GameVersion,
    Placing,
    Region,
    Round,
    Season,
    Standing,
    Week,
)
from leagues.office.rules import FALLING, STOPPED_AFTER, Sizes, sizes_of, weeks_idle
from leagues.rules.games import GameStatus
from leagues.rules.weeks import monday_of, week_number, week_start
from pubpoker.shared.exports import Rows, Table
from pubpoker.shared.folding import matches

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class GameFigures:
    season: str
    on: date
    players: int
    new_players: int
    days_to_upload: int | None
    """None for history, which was never due."""


@dataclass(frozen=True)
class Turnout:
    played: list[GameFigures]

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def attendance(self) -> int:
        return sum(each.players for each in self.played)

    @property
    def new_players(self) -> int:
        return sum(each.new_players for each in self.played)

    @property
    def days_to_upload(self) -> int | None:
        days = [each.days_to_upload for each in self.played if each.days_to_upload is not None]
        return median_low(days) if days else None


@dataclass(frozen=True)
class WeekFigures(Turnout):
    number: int
    starts_on: date


@dataclass(frozen=True)
class RegionFigures(Turnout):
    region: Region


@dataclass(frozen=True)
class PubFigures(Turnout):
    season: Season
    voided: int
    weeks_idle: int
    """Since its last game."""

    @cached_property
    def sizes(self) -> Sizes | None:
        return sizes_of([each.players for each in self.played])

    @property
    def trend(self) -> int | None:
        return self.sizes.trend if self.sizes else None

    @property
    def size_before(self) -> int | None:
        """With too few games to compare, its usual size."""
        if self.sizes:
            return round(self.sizes.before)
        return round(self.attendance / self.games) if self.games else None

    @property
    def size_now(self) -> int | None:
        return round(self.sizes.now) if self.sizes else None

    @property
    def has_stopped(self) -> bool:
        return self.weeks_idle >= STOPPED_AFTER


class RoundFigures:
    """A new player is one whose first game on the site is in this round, and counts there alone."""

    def __init__(
        self,
        round_: Round,
        region: Region | None = None,
        week: int | None = None,
        *,
        among: QuerySet[Region],
    ) -> None:
        """`among` are the regions that the reader may see."""
        self.round, self.region, self.week = round_, region, week
        self._company = Company.current()
        regions = among.filter(pk=region.pk) if region else among
        self._seasons = round_.seasons.filter(region__in=regions)

    @cached_property
    def total(self) -> Turnout:
        return Turnout(self._played)

    @cached_property
    def weeks(self) -> list[WeekFigures]:
        """Those that have begun."""
        by_monday = self._grouped(lambda game: monday_of(game.on))
        starts_on, ends_on, today = self.round.starts_on, self.round.ends_on, self._company.today
        begun = week_number(today, starts_on, ends_on) if today >= starts_on else 0
        firsts = (week_start(number, starts_on) for number in range(1, begun + 1))
        return [
            WeekFigures(by_monday[monday_of(each)], n, each) for n, each in enumerate(firsts, 1)
        ]

    @cached_property
    def regions(self) -> list[RegionFigures]:
        region_of = {each.season.pk: each.season.region_id for each in self.pubs}
        games = self._grouped(lambda game: region_of.get(game.season))
        regions = Region.objects.filter(pk__in=self._seasons.values("region"))
        return [RegionFigures(games[each.pk], each) for each in regions]

    @cached_property
    def pubs(self) -> list[PubFigures]:
        """The best attended first."""
        games = self._grouped(lambda game: game.season)
        void = Week.objects.void(timezone.now()).filter(season__in=self._seasons)
        voided = Counter(void.values_list("season", flat=True))
        seasons = self._seasons.select_related("league__venue", "region").order_by("league__name")
        pubs = (
            PubFigures(games[each.pk], each, voided[each.pk], self._idle(games[each.pk]))
            for each in seasons
        )
        return sorted(pubs, key=lambda pub: -pub.attendance)

    @cached_property
    def falling(self) -> list[PubFigures]:
        """Those that have stopped come first, and then the steepest falls."""
        falling = (pub for pub in self.pubs if pub.has_stopped or (pub.trend or 0) <= FALLING)
        return sorted(falling, key=lambda pub: (not pub.has_stopped, pub.trend or 0))

    @cached_property
    def slowest(self) -> list[PubFigures]:
        return sorted(self.pubs, key=lambda pub: (-pub.voided, -(pub.days_to_upload or 0)))

    def _idle(self, games: list[GameFigures]) -> int:
        if self.week or not games:
            return 0
        return weeks_idle(games[-1].on, ends_on=self.round.ends_on, today=self._company.today)

    def _grouped(self, key: Callable[[GameFigures], Key]) -> defaultdict[Key, list[GameFigures]]:
        groups = defaultdict(list)
        for game in self._played:
            groups[key(game)].append(game)
        return groups

    @cached_property
    def _played(self) -> list[GameFigures]:
        games = Game.objects.filter(season__in=self._seasons, status=GameStatus.PUBLISHED)
        if self.week:
            games = games.filter(week__number=self.week)
        sent = GameVersion.objects.filter(game=OuterRef("pk"), number=1).values("at")
        sizes = Placing.objects.filter(game=OuterRef("pk")).order_by().values("game")
        rows = games.annotate(
            size=Subquery(sizes.annotate(size=Count("position")).values("size")),
            sent=Subquery(sent),
        ).values_list("pk", "season", "played_on", "size", "sent", "is_history")
        debuts, zone = self._debuts(), self._company.zone
        return [
            GameFigures(
                season,
                on,
                size,
                debuts[game],
                None if history else (sent.astimezone(zone).date() - on).days,
            )
            for game, season, on, size, sent, history in rows
        ]

    def _debuts(self) -> Counter[str]:
        """How many people played their first game in each."""
        before = Standing.objects.filter(
            player=OuterRef("entry__player"), season__starts_on__lt=self.round.starts_on
        )
        placings = Placing.objects.filter(
            ~Exists(before),
            entry__isnull=False,
            game__season__round=self.round,
            game__status=GameStatus.PUBLISHED,
        )
        latest_first = placings.order_by("-game__played_on", "game")
        return Counter(dict(latest_first.values_list("entry__player", "game")).values())


_TURNOUT = ["Games", "Attendance", "New players", "Days to upload"]


def weeks_table(figures: RoundFigures) -> Table:
    rows: Rows = [[each.number, each.starts_on, *_turnout(each)] for each in figures.weeks]
    return Table("Weeks", ["Week", "From", *_TURNOUT], rows)


def regions_table(figures: RoundFigures) -> Table:
    rows: Rows = [[each.region.name, *_turnout(each)] for each in figures.regions]
    return Table("Regions", ["Region", *_TURNOUT], rows)


def pubs_table(title: str, pubs: Iterable[PubFigures]) -> Table:
    rows: Rows = [
        [
            each.season.league.name,
            each.season.league.venue.town if each.season.league.venue else "",
            str(each.season.region),
            *_turnout(each),
            each.voided,
            each.trend,
        ]
        for each in pubs
    ]
    return Table(title, ["League", "Town", "Region", *_TURNOUT, "Weeks void", "Trend (%)"], rows)


def falling_table(figures: RoundFigures) -> Table:
    table = pubs_table("Falling numbers", figures.falling)
    rows: Rows = [
        [*row, each.size_before, each.size_now, each.weeks_idle]
        for row, each in zip(table.rows, figures.falling, strict=True)
    ]
    added = ["Size before", "Size now", "Weeks since a game"]
    return Table(table.title, [*table.headings, *added], rows)


def _turnout(each: Turnout) -> list[int | None]:
    return [each.games, each.attendance, each.new_players, each.days_to_upload]


FIGURE_TABLES: dict[str, Callable[[RoundFigures], Table]] = {
    "weeks": weeks_table,
    "regions": regions_table,
    "pubs": lambda figures: pubs_table("Pubs", figures.pubs),
    "falling": falling_table,
    "uploads": lambda figures: pubs_table("Slowest to upload", figures.slowest),
}
"""By the names that addresses give them. The finals add their own."""


def figure_table(name: str, figures: RoundFigures, search: str = "") -> Table:
    """One of `FIGURE_TABLES`, with only the rows that the search finds."""
    table = FIGURE_TABLES[name](figures)
    found = [row for row in table.rows if matches(search, *(str(c) for c in row if c is not None))]
    return replace(table, rows=found)
