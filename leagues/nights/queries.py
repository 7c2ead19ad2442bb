"""House nights: each one's games, ranking and pot, and who is in line for the trophy."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from leagues import signals
from leagues.models import Game, Night, Placing, RosterEntry, Season, Standing
from leagues.queries.names import in_name_order, page_labels
from leagues.queries.players import guests_of
from leagues.queries.seasons import standings
from leagues.rules.games import GameStatus
from leagues.rules.weeks import SMALL_HOURS
from leagues.sheets.proposal import Line, ProposedGame
from scoring import results
from scoring.books import SCHEMES, open_book
from scoring.house.parameters import HouseParameters
from scoring.house.pot import score_night

_BOOKS_WITH_NIGHTS = [key for key in SCHEMES if open_book(key).nights]
NIGHTS: QuerySet[Night] = Night.objects.filter(season__rules__in=_BOOKS_WITH_NIGHTS).select_related(
    "season__league"
)


@dataclass(frozen=True)
class NightGame:
    game: Game
    placings: list[Placing]
    """The biggest stack first, and those who went out last."""

    @property
    def result(self) -> results.Result:
        return self.game.result_of(self.placings)

    @property
    def out_with_nothing(self) -> list[Placing]:
        """Those who ended with no chips, no points and no winning hand."""
        return [each for each in self.placings if not (each.place or each.points or each.hands)]


@dataclass(frozen=True)
class NightRow:
    entry: RosterEntry
    standing: results.ScoredStanding
    pence: int
    shares_rank: bool
    placings: list[Placing]
    """The games behind the total."""
    guest: bool


@dataclass(frozen=True)
class NightSummary:
    night: Night
    games: list[NightGame]
    """Those that are published, in the order played."""
    pot_pence: int
    rows: list[NightRow]
    """Winner first, and in name order where a rank is shared."""

    @property
    def parameters(self) -> HouseParameters:
        return night_parameters(self.night.season)

    @property
    def currency(self) -> str:
        return self.night.season.book.currency

    @property
    def buy_in_pence(self) -> int:
        return _pot_parameters(self.night).buy_in_pence

    @property
    def is_history(self) -> bool:
        """Its pot was paid out before the site knew of it."""
        imported = all(each.game.is_history or each.game.imported_in_id for each in self.games)
        return bool(self.games) and imported and self.night.paid_under is None

    @property
    def winners(self) -> list[str]:
        labels = page_labels(self.night.league)
        return [labels[row.entry.player_id] for row in self.rows if row.standing.rank == 1]

    @property
    def is_full(self) -> bool:
        return len(self.games) >= self.parameters.max_games

    @property
    def next_number(self) -> int:
        """The one after the latest or, if that is too many, one that a withdrawal has freed."""
        season, played_on = self.night.season, self.night.played_on
        taken = {each.game.number for each in self.games}
        taken.update(*signals.unpublished_games.collect(season=season, on=played_on))
        following = max(taken, default=0) + 1
        freed = set(range(1, following)) - taken
        return min(freed) if freed and following > self.parameters.max_games else following


def night_parameters(season: Season) -> HouseParameters:
    """For a season that has `Feature.NIGHTS`."""
    parameters = season.book.nights
    if parameters is None:
        raise TypeError(f"There are no nights in {season}.")
    return parameters


def played_nights(season: Season) -> QuerySet[Night]:
    """In date order. A night outlasts its games when they are withdrawn, but is then left out."""
    return season.nights.filter(games__status=GameStatus.PUBLISHED).distinct()


def summarise(nights: Sequence[Night]) -> list[NightSummary]:
    """One query, however many nights. Each needs its season already fetched."""
    placings = Placing.objects.filter(game__night__in=nights, game__status=GameStatus.PUBLISHED)
    by_game: defaultdict[Game, list[Placing]] = defaultdict(list)
    for each in placings.select_related("game", "entry__player").order_by(
        "game__number", "position"
    ):
        by_game[each.game].append(each)
    by_night: defaultdict[str | None, list[NightGame]] = defaultdict(list)
    for game, rows in by_game.items():
        by_night[game.night_id].append(NightGame(game, rows))
    return [_summary(night, by_night[night.pk]) for night in nights]


def summary_of(night: Night) -> NightSummary:
    """A night that is not stored yet has no games."""
    return _summary(night, []) if night._state.adding else summarise([night])[0]


def trophy_leaders(season: Season) -> list[Standing]:
    """The best-placed member, or several who share a rank. A guest cannot win the trophy."""
    guests = guests_of(season)
    members = [row for row in standings(season) if row.player_id not in guests]
    return [row for row in members if row.rank == members[0].rank]


def _summary(night: Night, games: list[NightGame]) -> NightSummary:
    entries: dict[str, RosterEntry] = {}
    played: defaultdict[str, list[Placing]] = defaultdict(list)
    for placing in (placing for game in games for placing in game.placings):
        if placing.entry:
            entries[placing.entry.player_id] = placing.entry
            played[placing.entry.player_id].append(placing)
    order = [*night.name_order, *in_name_order(entries.values())]
    scored = partial(score_night, [game.result for game in games], name_of=order.index)
    table = scored(night_parameters(night.season))
    pot = scored(_pot_parameters(night)) if night.paid_under else table
    prizes = {payout.standing.player: payout.pence for payout in pot.rows}
    ranks = Counter(payout.standing.rank for payout in table.rows)
    rows = [
        NightRow(
            entries[payout.standing.player],
            payout.standing,
            prizes[payout.standing.player],
            shares_rank=ranks[payout.standing.rank] > 1,
            placings=played[payout.standing.player],
            guest=entries[payout.standing.player].is_guest_in(night.season_id),
        )
        for payout in table.rows
    ]
    return NightSummary(night, games, pot.pot_pence, rows)


def _pot_parameters(night: Night) -> HouseParameters:
    """Once money has changed hands, rescoring the season leaves the pot as it was."""
    if night.paid_under is None:
        return night_parameters(night.season)
    return msgspec.convert(night.paid_under, HouseParameters)


def likely_night(season: Season) -> date:
    """Tonight, which runs on into the small hours, or else the season's nearest day."""
    tonight = timezone.localdate(timezone.now() - SMALL_HOURS, season.zone)
    return max(season.starts_on, min(tonight, season.ends_on))


def night_so_far(season: Season, played_on: date) -> NightSummary:
    stored = season.nights.filter(played_on=played_on).first()
    return summary_of(stored or Night(season=season, played_on=played_on))


def next_game(so_far: NightSummary) -> ProposedGame:
    """A blank game for whoever played the one before."""
    latest = so_far.games[-1].placings if so_far.games else []
    lines = tuple(
        Line(each.entry.player.name, each.position, player=each.entry.player_id)
        for each in latest
        if each.entry
    )
    return ProposedGame(so_far.night.played_on, lines, so_far.next_number)
