"""The table as it would be after one more game. Nothing is stored."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from leagues import signals
from leagues.models import Player, Season
from leagues.queries.games import read_games
from leagues.queries.qualifying import short_of_games
from leagues.rules.games import GameStatus
from leagues.rules.qualifying import last_ranks
from leagues.sheets.names import name_key
from leagues.stats.rules import hypothetical_result
from pubpoker.shared.problems import Problem, Refused
from scoring.custom.checks import FORMULA_FAILED
from scoring.results import Result, ScoredStanding
from scoring.scheme import Feature

_NOT_ASKED_FOR = {
    "knockouts": Feature.KNOCKOUTS,
    "rebuys": Feature.REBUYS,
    "add-ons": Feature.ADDONS,
    "chips": Feature.CHIP_COUNTS,
    "deal": Feature.MONEY,
    "bonus": Feature.BONUSES,
    "penalty": Feature.BONUSES,
}


@dataclass(frozen=True)
class WhatIfRow:
    player: Player
    standing: ScoredStanding
    shares_rank: bool
    climb: int | None
    """None for someone who is not in the real table."""
    place: int | None
    gain: Decimal
    is_above_line: bool
    """Ranked as high as the last qualifying place."""
    has_too_few_games: bool
    is_passed_over: bool
    """They could not take a seat. The public is not told why."""

    @property
    def is_qualifying(self) -> bool:
        return self.is_above_line and not (self.has_too_few_games or self.is_passed_over)


def assumes_no(season: Season) -> list[str]:
    """What a real game of this season can have, and an imagined one lacks."""
    return [word for word, feature in _NOT_ASKED_FOR.items() if feature in season.book.features]


def table_after(season: Season, places: Mapping[str, int], players: int) -> list[WhatIfRow]:
    """`places` is by player, and `players` is the size of the field."""
    if not season.book.has_what_if:
        detail = "This season's points need more than a finishing order."
        raise Refused(Problem("needs_more_than_places", detail))
    people = Player.objects.filter(roster_entries__league=season.league_id).in_bulk()
    if places.keys() - people.keys():
        raise Refused(Problem("not_on_roster", "Name only this league's players.", "placings"))
    game = hypothetical_result(places, players)
    scored = season.book.score_season([*_results(season), game])
    if failure := scored.games[-1].flag:
        raise Refused(Problem(FORMULA_FAILED, failure, "players"))
    after = scored.standings
    before = {each.player_id: each for each in season.standings.all()}
    ranks = Counter(each.rank for each in after)
    short = short_of_games(season, {each.player: each.played for each in after}, games_ahead=1)
    last_place, barred = _line(season, before, after, short)

    def row(standing: ScoredStanding) -> WhatIfRow:
        was = before.get(standing.player)
        return WhatIfRow(
            people[standing.player],
            standing,
            ranks[standing.rank] > 1,
            was.rank - standing.rank if was else None,
            places.get(standing.player),
            standing.points - (was.points if was else 0),
            standing.rank <= last_place,
            standing.player in short,
            standing.player in barred,
        )

    return sorted(
        map(row, after), key=lambda each: (each.standing.rank, name_key(each.player.name))
    )


def _line(
    season: Season, before: Collection[str], after: Sequence[ScoredStanding], short: Collection[str]
) -> tuple[int, set[str]]:
    """The lowest rank that would qualify, and those who could not take a seat."""
    if not season.round_id:
        return 0, set()

    def ranks_of(players: Collection[str]) -> dict[str, int]:
        return {each.player: each.rank for each in after if each.player in players}

    [(pass_down, barred)] = signals.passing_down.collect(season=season)
    barred.intersection_update(before)  # Or a visitor could test anyone on the roster for a ban.
    seats = season.places_for(len(after))
    last_place, _ = last_ranks(seats, pass_down, ranks_of(short), ranks_of(barred))
    return last_place, barred


def _results(season: Season) -> list[Result]:
    return [game.result for game in read_games(season.games.filter(status=GameStatus.PUBLISHED))]
