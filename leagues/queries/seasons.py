"""Which season is in play, how far it has got, and its standings and bounties."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, TypedDict

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Cast
from django_stubs_ext import WithAnnotations

from leagues.models import League, Placing, Player, Round, Season, Standing, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WeekState, monday_of
from leagues.sheets.names import name_key
from pubpoker.shared.prepared import Given, GivenIds, Prepared
from scoring import casa
from scoring.ranking import PRECISION

_IS_PUBLIC = Q(season__league__visibility=League.Visibility.PUBLIC)
_SEASONS = Prepared(
    Season.objects.filter(league=Given("league"))
    .select_related("round")
    .annotate(has_standings=Exists(Standing.objects.filter(season=OuterRef("pk"))))
)
_STANDINGS = Prepared(
    Standing.objects.filter(season=Given("season")).select_related("player").defer("tally")
)


class HasStandings(TypedDict):
    has_standings: bool


ListedSeason = WithAnnotations[Season, HasStandings]


@dataclass(frozen=True)
class SeasonProgress:
    games: int
    min_games: int
    unsettled: int

    @property
    def final(self) -> bool:
        return not self.unsettled

    @property
    def short(self) -> bool:
        """It can no longer reach the games that its seats need."""
        return self.games + self.unsettled < self.min_games


def seasons_of(league: League) -> list[ListedSeason]:
    """The latest first."""
    return _SEASONS.of(league=league)


def current_season(league: League) -> Season | None:
    return season_in_play(seasons_of(league), league.today)


def season_in_play(seasons: Sequence[Season], today: date) -> Season | None:
    """Among `seasons_of` a league, the latest to have started or else the first to come."""
    started = [each for each in seasons if each.starts_on <= today]
    return next(iter(started or reversed(seasons)), None)


def season_before(season: Season, seasons: Iterable[ListedSeason]) -> Season | None:
    """The latest earlier one that has standings, among `seasons_of` its league."""
    earlier = (each for each in seasons if each.starts_on < season.starts_on)
    return next((each for each in earlier if each.has_standings), None)


def standings(season: Season) -> list[Standing]:
    """Those who share a rank are listed in name order."""
    rows = _STANDINGS.of(season=season)
    return sorted(rows, key=lambda row: (row.rank, name_key(row.player.name)))


def counted_placings() -> QuerySet[Placing]:
    """Those of published, ranked games."""
    return Placing.objects.filter(game__status=GameStatus.PUBLISHED, game__unranked_because="")


def progress(season: Season, weeks: Sequence[Week]) -> SeasonProgress | None:
    """None for a season with no set weeks."""
    if season.book.weekly is None:
        return None
    states = [week.state for week in weeks]
    return SeasonProgress(
        games=states.count(WeekState.PUBLISHED),
        min_games=season.book.weekly.min_games,
        unsettled=states.count(WeekState.OPEN) + states.count(WeekState.UPCOMING),
    )


def counted_standings(round_id: str) -> QuerySet[Standing]:
    return Standing.objects.filter(_IS_PUBLIC, season__round=round_id)


def totals_by_player(standings: QuerySet[Standing]) -> QuerySet[Any, tuple[str, Decimal, int]]:
    sums = standings.values("player").annotate(total=Sum("points"), games=Sum("played"))
    return sums.values_list("player", "total", "games")


# Without the cast, SQLite with no statistics seeks each player in every season of the round.
_ROUND_TOTALS = Prepared(
    totals_by_player(
        Standing.objects.alias(round=Cast("season__round", CharField())).filter(
            _IS_PUBLIC, player__in=GivenIds("players"), round=Given("round")
        )
    )
)


def round_totals_of(players: Iterable[str], round_id: str) -> list[tuple[str, Decimal, int]]:
    return _ROUND_TOTALS.all(players=players, round=round_id)


def next_start(league: League) -> date:
    """The day after its latest season. Set weeks start no earlier than this one."""
    latest, today = league.seasons.first(), league.today
    earliest = monday_of(today) if league.book.weekly else date(today.year, 1, 1)
    if league.feeds_finals and (begun := Round.objects.filter(starts_on__lte=today).first()):
        earliest = max(earliest, begun.starts_on)
    return max(earliest, latest.ends_on + DAY if latest else date.min)


@dataclass(frozen=True)
class Bounty:
    player: Player
    bounty: Decimal
    points: Decimal
    played: int


def bounty_board(season: Season) -> list[Bounty]:
    """Everyone in the table or still coming, highest first. Empty for a book with no bounties."""
    parameters = season.book.bounties
    if parameters is None:
        return []
    coming = Player.objects.filter(
        roster_entries__league=season.league_id, roster_entries__active=True
    )
    records = {player: (Decimal(0), 0) for player in coming}
    for standing in season.standings.select_related("player"):
        records[standing.player] = standing.points, standing.played
    board = (
        Bounty(player, casa.bounty(points, played, parameters).quantize(PRECISION), points, played)
        for player, (points, played) in records.items()
    )
    return sorted(board, key=lambda each: (-each.bounty, name_key(each.player.name)))


def bounties_on(entrants: Sequence[str], season: Season) -> dict[str, tuple[Decimal, Decimal]]:
    """Each one's bounty, and the points that it gives its collector in this field."""
    parameters = season.book.bounties
    if parameters is None:
        return {}
    board = {each.player.pk: each.bounty for each in bounty_board(season)}
    fresh = casa.bounty(Decimal(0), 0, parameters)
    bounties = {player: board.get(player, fresh) for player in entrants}
    scale = casa.bounty_scale(list(bounties.values()), parameters)
    return {player: (bounty, bounty * scale) for player, bounty in bounties.items()}
