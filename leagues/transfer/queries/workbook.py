"""A whole league as one workbook, laid out so that an import brings it back as it was."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import QuerySet

from leagues import access
from leagues.access import Reader
from leagues.models import Game, League, Placing, Player, RosterEntry, Season, Standing
from leagues.queries.names import people_of
from leagues.queries.tables import DROPPED
from leagues.rules.games import GameStatus
from leagues.rules.people import Person
from leagues.sheets.names import name_key
from leagues.sheets.shapes.exported import EXTRA_COLUMNS
from pubpoker.shared.exports import Cell, Rows, Table

UNNAMED = "?"
VALUE_LENGTH = 250
"""A longer setting goes on in the next row, because cells are cut when they are read."""

_OF_A_PLACING = ["Place", "Player", "Points", "Given points", "Knocked out by"]
_EXTRAS = [column.heading for column in EXTRA_COLUMNS.values()]
_OF_A_GAME = ["Dead chips", "Moved", "Move announced", "Moved from", "Away announced"]


class PrivateColumns:
    """Organisers get aliases, and the details of the players whom their own leagues added."""

    def __init__(self, league: League, reader: Reader) -> None:
        homes = access.run_by(reader).filter(home_players__roster_entries__league=league)
        self._homes = set(homes.values_list("pk", flat=True).distinct())
        entitled = access.power_over(league, reader).organises
        self.headings = ["Aliases", "Birth date", "E-mail", "Phone"] if entitled else []

    def cells(self, player: Player, person: Person) -> list[Cell]:
        if not self.headings:
            return []
        details: list[Cell] = [player.born_on, player.email, player.phone]
        shown = details if player.home_league_id in self._homes else [None] * len(details)
        return [" | ".join(person.aliases), *shown]


def league_workbook(league: League, reader: Reader) -> list[Table]:
    seasons = list(league.seasons.select_related("round").order_by("starts_on"))
    titles = _titles(seasons)
    people = {person.id: person for person in people_of(league)}
    games: Rows = (
        [titles[game.season_id], game.played_on, game.number, game.is_history]
        for game in _published(seasons)
    )
    calendar: Rows = (
        [titles[each.pk], each.starts_on, each.ends_on, each.rules, each.first_week]
        for each in seasons
    )
    return [
        _standings(titles, people),
        results_table(league, seasons),
        _players(league, seasons, people, PrivateColumns(league, reader)),
        Table("Seasons", ["Season", "Starts", "Ends", "Rule book", "First week"], calendar),
        Table("Games", ["Season", "Date", "Game", "History"], games),
        Table("Rules", ["Season", "Setting", "Value"], _settings(seasons, titles)),
    ]


def results_table(league: League, seasons: Sequence[Season]) -> Table:
    """Every placing of every published game. The heading "Given points" marks it as ours."""
    titles = _titles(seasons)
    games = {game.pk: game for game in _published(seasons)}
    labels = {person.id: _written(person) for person in people_of(league)}
    names = {entry: labels[player] for entry, player in league.roster.values_list("pk", "player")}
    placings = Placing.objects.filter(game__season__in=seasons, game__status=GameStatus.PUBLISHED)
    in_order = placings.order_by("game__played_on", "game__number", "position").defer("breakdown")

    drops = any(season.drops_games for season in seasons)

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
            *(column.write(getattr(placing, name)) for name, column in EXTRA_COLUMNS.items()),
            *(_occasion(game) if placing.position == 1 else [None] * len(_OF_A_GAME)),
            *([placing.dropped or None] if drops else []),
        ]

    headings = ["Season", "Date", "Game", *_OF_A_PLACING, *_EXTRAS, *_OF_A_GAME]
    return Table(
        "Results", [*headings, DROPPED] if drops else headings, map(cells, in_order.iterator())
    )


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


def _standings(titles: Mapping[str, str], people: Mapping[str, Person]) -> Table:
    order = {season: position for position, season in enumerate(reversed(list(titles)))}
    standings = sorted(
        Standing.objects.filter(season__in=titles),
        key=lambda row: (order[row.season_id], row.rank, name_key(people[row.player_id].name)),
    )
    rows: Rows = (
        [titles[row.season_id], row.rank, people[row.player_id].label, row.played, row.points]
        for row in standings
    )
    return Table("Standings", ["Season", "Rank", "Player", "Games", "Points"], rows)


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
        ]
        for entry in league.roster.select_related("player").order_by("pk")
    )
    headings = ["Player", "Name", "Note", "Id", "Guest", "Active", *private.headings]
    return Table("Players", [*headings, "Was a guest in", "Was a member in"], rows)


def _settings(seasons: Sequence[Season], titles: Mapping[str, str]) -> Iterator[list[Cell]]:
    for season in seasons:
        for setting, value in season.parameters.items():
            # A space at either end of a cell would be trimmed.
            text = json.dumps(value, separators=(",", ":")).replace(" ", r"\u0020")
            for start in range(0, len(text), VALUE_LENGTH):
                yield [titles[season.pk], setting, text[start : start + VALUE_LENGTH]]
