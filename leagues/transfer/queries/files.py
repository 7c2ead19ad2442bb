"""A league's standings, games, nights and roster as files."""

from collections.abc import Callable
from itertools import groupby

from django.http import HttpResponse

from leagues.access import Reader
from leagues.models import Game, League, Night, Season
from leagues.nights.queries import played_nights, summarise
from leagues.queries import players, tables
from leagues.queries.games import SheetRow, score_sheet
from leagues.queries.names import labels_in, people_of
from leagues.queries.seasons import bounty_board, counted_placings, standings
from leagues.queries.tables import DROPPED
from leagues.rules.figures import figures_of
from leagues.rules.weeks import WeekState
from leagues.transfer.queries.workbook import (
    UNNAMED,
    PrivateColumns,
    _own_cells,
    _own_columns,
    league_workbook,
    results_table,
)
from pubpoker.shared.exports import Cell, Rows, Table, download
from pubpoker.shared.phrases import currency_sign, in_units
from scoring.scheme import Feature


def standings_table(season: Season, with_money: bool) -> Table:
    page = tables.SeasonPage(season)
    weeks = [row.week for row in page.weeks if row.week.state == WeekState.PUBLISHED]
    labels, by_chips = labels_in(season.league), Feature.CHIPS in season.book.features
    scored = counted_placings().filter(game__season=season, game__week__isnull=False)
    earned = {
        (player, week): points
        for player, week, points in scored.values_list("entry__player", "game__week", "points")
    }
    guests = page.guests
    figures = figures_of(season.book, with_money=with_money).beyond_points
    rows: Rows = (
        [
            each.rank,
            labels[each.player_id],
            *(earned.get((each.player_id, week.pk)) for week in weeks),
            *([each.player_id in guests, each.chips] if by_chips else []),
            each.played,
            each.points,
            *(figure.number(each) for figure in figures),
            each.tie_note,
        ]
        for each in standings(season)
    )
    between = [
        f"Week {number} game {turn}" if week.turns > 1 else f"Week {number}"
        for number, games in groupby(weeks, key=lambda week: week.number)
        for turn, week in enumerate(games, 1)
    ]
    if by_chips:
        between += ["Guest", "Chips"]
    totals = ["Games", "Points", *(figure.column for figure in figures)]
    return Table("Standings", ["Rank", "Player", *between, *totals, "Note"], rows)


def bounties_table(season: Season) -> Table:
    board, labels = bounty_board(season), labels_in(season.league)
    rows: Rows = ([labels[each.player.pk], each.bounty, each.played, each.points] for each in board)
    return Table("Bounties", ["Player", "Bounty", "Games", "Points"], rows)


def nights_table(season: Season, only: Night | None = None) -> Table:
    played = [only] if only else list(played_nights(season))
    labels, currency = labels_in(season.league), season.book.currency
    rows: Rows = (
        [
            summary.night.played_on,
            row.standing.rank,
            labels[row.entry.player_id],
            row.standing.points,
            row.standing.chips,
            in_units(row.pence, currency),
        ]
        for summary in summarise(played)
        for row in summary.rows
    )
    winnings = f"Winnings ({currency_sign(currency)})"
    return Table("Nights", ["Date", "Rank", "Player", "Points", "Chips", winnings], rows)


SEASON_TABLES: dict[str, Callable[[Season, bool], Table]] = {
    "standings": standings_table,
    "results": lambda season, money: results_table(season.league, [season], with_money=money),
    "bounties": lambda season, money: bounties_table(season),
    "nights": lambda season, money: nights_table(season),
}
"""Each is given the season, and whether the reader may see its money."""


def game_table(game: Game, *, with_money: bool) -> Table:
    labels, features = labels_in(game.league), game.season.book.features
    knockouts, stacks = Feature.KNOCKOUTS in features, Feature.CHIPS in features
    drops, currency = game.season.drops_games, game.season.book.currency
    own = _own_columns(game.placings.all(), [game.season], with_money=with_money)

    def cells(row: SheetRow) -> list[Cell]:
        placing = row.placing
        amounts = [placing.spent_pence, placing.won_pence] if with_money else []
        return [
            game.played_on,
            placing.place,
            labels[placing.entry.player_id] if placing.entry else UNNAMED,
            *([row.collector] if knockouts else []),
            *([placing.chips, "; ".join(placing.hands)] if stacks else []),
            *_own_cells(own, placing, game),
            *(in_units(each, currency) for each in amounts),
            placing.points if placing.entry else None,
            *([placing.dropped or None] if drops else []),
        ]

    between = ["Knocked out by"] if knockouts else []
    if stacks:
        between += ["Chips", "Hands"]
    between += [column.heading for column in own]
    if with_money:
        between += [f"Money in ({currency})", f"Money out ({currency})"]
    headings = ["Date", "Place", "Player", *between, "Points", *([DROPPED] if drops else [])]
    return Table("Game", headings, map(cells, score_sheet(game)))


def roster_table(league: League, reader: Reader) -> Table:
    entries = list(players.roster(league))
    people = {person.id: person for person in people_of(league)}
    private = PrivateColumns(league, reader)
    rows: Rows = (
        [
            people[entry.player_id].label,
            entry.games,
            entry.last_played,
            entry.active,
            entry.guest,
            *private.cells(entry.player, people[entry.player_id]),
        ]
        for entry in entries
    )
    headings = ["Player", "Games", "Last played", "Active", "Guest", *private.headings]
    return Table("Roster", headings, rows)


def season_file(
    season: Season, table: str, filetype: str, *, with_money: bool = False
) -> HttpResponse:
    name = f"{season.league} {season.name} {table}"
    return download(name, filetype, SEASON_TABLES[table](season, with_money))


def game_file(game: Game, filetype: str, *, with_money: bool = False) -> HttpResponse:
    number = f"game {game.number}" if game.numbered else ""
    table = game_table(game, with_money=with_money)
    return download(f"{game.league} {game.played_on} {number}", filetype, table)


def night_file(night: Night, filetype: str) -> HttpResponse:
    table = nights_table(night.season, night)
    return download(f"{night.league} {night.played_on}", filetype, table)


def roster_file(league: League, reader: Reader, filetype: str) -> HttpResponse:
    return download(f"{league} roster", filetype, roster_table(league, reader))


def league_file(league: League, reader: Reader) -> HttpResponse:
    return download(f"{league} {league.today}", "xlsx", *league_workbook(league, reader))
