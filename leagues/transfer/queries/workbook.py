"""A whole league as a workbook that can be imported again."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import QuerySet

from leagues import access, signals
from leagues.access import Reader
from leagues.models import Game, League, Placing, Player, RosterEntry, Season, Standing
from leagues.queries.names import people_of
from leagues.queries.tables import DROPPED
from leagues.rules.figures import figures_of
from leagues.rules.games import GameStatus
from leagues.rules.people import Person
from leagues.sheets.extras import OWN_COLUMNS, OwnColumn
from leagues.sheets.names import name_key
from leagues.transfer.rules.manifest import NEXT_SEASON, RULE_BOOK
from pubpoker.shared.exports import Cell, Rows, Table
from scoring.results import GAME_EXTRAS, Extras, GameExtras, extras_of, game_extras_of
from scoring.scheme import Feature

UNNAMED = "?"
VALUE_LENGTH = 250
"""A longer setting goes on in the next row, because cells are cut when they are read."""
_OF_A_PLACING = ["Place", "Player", "Points", "Given points", "Knocked out by"]
EXTRA_COLUMNS = {"chips": "Chips", "hands": "Hands", "won_draw": "Won draw"}
_OF_A_GAME = ["Dead chips", "Moved", "Move announced", "Moved from", "Away announced"]
_PLAIN = extras_of(Extras()) | game_extras_of(GameExtras())


class PrivateColumns:
    """Organisers get aliases, and the details of the players whom their own leagues added."""

    def __init__(self, league: League, reader: Reader) -> None:
        homes = access.run_by(reader).filter(home_players__roster_entries__league=league)
        self._homes = set(homes.values_list("pk", flat=True).distinct())
        entitled = access.power_over(league, reader).organises
        self.headings = ["Aliases", "Birth date", "E-mail", "Phone"] if entitled else []

    def hides_from_search(self, player: Player) -> bool:
        return player.home_league_id in self._homes and not player.searchable

    def cells(self, player: Player, person: Person) -> list[Cell]:
        if not self.headings:
            return []
        details: list[Cell] = [player.born_on, player.email, player.phone]
        shown = details if player.home_league_id in self._homes else [None] * len(details)
        return [" | ".join(person.aliases), *shown]


def league_workbook(league: League, reader: Reader) -> list[Table]:
    seasons = list(league.seasons.select_related("round").order_by("starts_on"))
    titles = _titles(seasons)
    with_money = access.may_see_money(league, reader)
    people = {person.id: person for person in people_of(league)}
    games: Rows = (
        [titles[game.season_id], game.played_on, game.number, game.is_history]
        for game in _published(seasons)
    )
    calendar: Rows = (
        [titles[each.pk], each.starts_on, each.ends_on, each.rules, each.first_week, each.title]
        for each in seasons
    )
    rules: Rows = (
        [titles[each.pk], *cells]
        for each in seasons
        for cells in _settings(each.parameters, with_money=with_money)
    )
    to_come = _settings(league.book.stored_parameters(), with_money=with_money)
    further = signals.workbook_sheets.collect(league=league, reader=reader)
    return [
        _standings(seasons, people, with_money=with_money),
        results_table(league, seasons, with_money=with_money),
        _players(league, seasons, people, PrivateColumns(league, reader)),
        Table(
            "Seasons", ["Season", "Starts", "Ends", "Rule book", "First week", "Title"], calendar
        ),
        Table("Games", ["Season", "Date", "Game", "History"], games),
        Table("Rules", ["Season", "Setting", "Value"], rules),
        Table(NEXT_SEASON, ["Setting", "Value"], [[RULE_BOOK, league.rules], *to_come]),
        *(each for sheets in further for each in sheets),
    ]


def results_table(league: League, seasons: Sequence[Season], *, with_money: bool = False) -> Table:
    """Every placing of every published game. The heading "Given points" marks it as ours."""
    titles = _titles(seasons)
    games = {game.pk: game for game in _published(seasons)}
    labels = {person.id: _written(person) for person in people_of(league)}
    names = {entry: labels[player] for entry, player in league.roster.values_list("pk", "player")}
    placings = Placing.objects.filter(game__season__in=seasons, game__status=GameStatus.PUBLISHED)
    in_order = placings.order_by("game__played_on", "game__number", "position").defer("breakdown")

    drops = any(season.drops_games for season in seasons)
    own = _own_columns(placings, seasons, with_money=with_money)

    def cells(placing: Placing) -> list[Cell]:
        game = games[placing.game_id]
        return [
            titles[game.season_id],
            game.played_on,
            game.number,
            placing.place,
            names[placing.entry_id] if placing.entry_id else UNNAMED,
            placing.points if placing.entry_id else None,
            placing.given_points,
            names[placing.knocked_out_by_id] if placing.knocked_out_by_id else None,
            placing.chips or None,
            "; ".join(placing.hands),
            placing.won_draw or None,
            *(_occasion(game) if placing.position == 1 else [None] * len(_OF_A_GAME)),
            *_own_cells(own, placing, game),
            *([placing.dropped or None] if drops else []),
        ]

    headings = ["Season", "Date", "Game", *_OF_A_PLACING, *EXTRA_COLUMNS.values(), *_OF_A_GAME]
    headings += [column.heading for column in own]
    return Table(
        "Results", [*headings, DROPPED] if drops else headings, map(cells, in_order.iterator())
    )


def _own_columns(
    placings: QuerySet[Placing], seasons: Sequence[Season], *, with_money: bool = False
) -> list[OwnColumn]:
    """Of the columns that an own scheme adds, those with something in them."""
    if not any(Feature.BONUSES in season.book.features for season in seasons):
        return []

    def is_used(field: str) -> bool:
        path = f"game__{field}" if field in GAME_EXTRAS else field
        return placings.exclude(**{path: _PLAIN[field]}).exists()

    shown = (each for each in OWN_COLUMNS if with_money or each.features != {Feature.MONEY})
    return [column for column in shown if is_used(column.field)]


def _own_cells(columns: Sequence[OwnColumn], placing: Placing, game: Game) -> list[Cell]:
    values = extras_of(placing) | game_extras_of(game)
    return [None if values[c.field] == _PLAIN[c.field] else values[c.field] for c in columns]


def _published(seasons: Sequence[Season]) -> QuerySet[Game]:
    return Game.objects.filter(season__in=seasons, status=GameStatus.PUBLISHED)


def _titles(seasons: Sequence[Season]) -> dict[str, str]:
    uses = Counter(name_key(season.name) for season in seasons)
    return {
        each.pk: each.name if uses[name_key(each.name)] == 1 else f"{each.name} ({each.starts_on})"
        for each in seasons
    }


def _written(person: Person) -> str:
    return f"{UNNAMED} ({person.id})" if person.label == UNNAMED else person.label


def _occasion(game: Game) -> list[Cell]:
    result = game.result_of(())
    moved, away = result.moved, result.away
    return [
        game.dead_chips or None,
        *([moved.reason.value, moved.announced_on, moved.was_on] if moved else [None] * 3),
        away.announced_on if away else None,
    ]


def _standings(
    seasons: Sequence[Season], people: Mapping[str, Person], *, with_money: bool
) -> Table:
    """A figure that only some seasons have, such as profit in dollars, is empty for the rest."""
    titles, figures = _titles(seasons), {}
    for season in seasons:
        book = season.book
        shown = figures_of(book, with_money=with_money and Feature.MONEY in book.features)
        figures[season.pk] = {each.column: each for each in shown.beyond_points}
    columns = list(dict.fromkeys(column for own in figures.values() for column in own))
    order = {season: position for position, season in enumerate(reversed(list(titles)))}
    ranked = sorted(
        Standing.objects.filter(season__in=titles),
        key=lambda row: (order[row.season_id], row.rank, name_key(people[row.player_id].name)),
    )

    def cells(row: Standing) -> list[Cell]:
        own, name = figures[row.season_id], people[row.player_id].label
        more = (own[column].number(row) if column in own else None for column in columns)
        return [titles[row.season_id], row.rank, name, row.played, row.points, *more]

    headings = ["Season", "Rank", "Player", "Games", "Points", *columns]
    return Table("Standings", headings, map(cells, ranked))


def _players(
    league: League, seasons: Sequence[Season], people: Mapping[str, Person], private: PrivateColumns
) -> Table:
    def starts(entry: RosterEntry, *, guest: bool) -> str:
        return " | ".join(str(s.starts_on) for s in seasons if entry.guest_in.get(s.pk) is guest)

    rows: Rows = (
        [
            _written(people[entry.player_id]),
            entry.player.name,
            entry.note,
            entry.player_id,
            entry.guest,
            entry.active,
            *private.cells(entry.player, people[entry.player_id]),
            starts(entry, guest=True),
            starts(entry, guest=False),
            private.hides_from_search(entry.player) or None,
        ]
        for entry in league.roster.select_related("player").order_by("pk")
    )
    headings = ["Player", "Name", "Note", "Id", "Guest", "Active", *private.headings]
    headings += ["Was a guest in", "Was a member in", "Hides from search"]
    return Table("Players", headings, rows)


def _settings(parameters: Mapping[str, object], *, with_money: bool) -> Iterator[list[Cell]]:
    for setting, value in parameters.items():
        if setting == "money" and not with_money:
            continue
        # A space at either end of a cell would be trimmed.
        text = json.dumps(value, separators=(",", ":")).replace(" ", r"\u0020")
        for start in range(0, len(text), VALUE_LENGTH):
            yield [setting, text[start : start + VALUE_LENGTH]]
