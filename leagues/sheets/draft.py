"""The reading of one sheet: its placings as written, not yet dated, sorted or checked."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from leagues.sheets import refusals
from leagues.sheets.dates import WrittenDate, find_date
from leagues.sheets.director.setup import Setup
from leagues.sheets.labels import game_number
from leagues.sheets.limits import MAX_OTHER_LINES, MAX_PLAYERS, MAX_ROWS
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import Place
from leagues.sheets.proposal import Line, ReadOptions, Total
from leagues.sheets.sheet import Row, Sheet
from leagues.sheets.tables.table import Table
from leagues.sheets.words import is_cell_error, quoted
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

_GAME = re.compile(r"\b(?:week|wk|game|round|event|match) ?#?\d{1,3}\b", re.IGNORECASE)
_ANOTHER_DAY = re.compile(
    r"\b(?:next|see you|export|print|generat|creat|updat|download|saved|deadline|season (?:start"
    r"|end))",
    re.IGNORECASE,
)
_OF_A_LINE = [each.name for each in fields(Line)]

GameKey = tuple[WrittenDate | None, str, str]
"""A date, whatever else tells one game from another, such as "week 3", and a season."""


@dataclass(frozen=True)
class WrittenPlacing(Line):
    """A line, with what is needed only until its game is known. Its place is 0 if none is given."""

    name: str
    """Empty where a place has no name beside it, and in a row of dead chips."""
    played_on: WrittenDate | None = None
    game: str = ""
    season: str = ""
    shared: bool = False
    """Its place is written as a tie. With no place, it ties with the entry above."""
    set_apart: bool = False
    """By a blank row above it."""
    collector: str = ""
    aliases: tuple[str, ...] = ()
    """The player's names in other columns, by which another row may give them as its collector."""
    dead_chips: int = 0
    of_game: Mapping[str, Any] = field(default_factory=dict)
    """Fields of its `ProposedGame`, such as a weight or a move."""

    @property
    def game_key(self) -> GameKey:
        return (self.played_on, self.game, self.season)

    def as_line(self) -> Line:
        written = {name: getattr(self, name) for name in _OF_A_LINE}
        written.update(name=self.name or None, chips=self.chips or None)
        return Line(**written)


class Draft:
    def __init__(self, sheet: Sheet, options: ReadOptions) -> None:
        self.original = self.sheet = sheet
        """The second gains any columns that were set by hand, and has its posts unfolded."""
        self.options, self.known = options, set(options.known_names)
        self.by_night = Feature.NIGHTS in options.features
        self.table: Table | None = None
        """None for a list."""
        self.stated = False
        """The user said what its columns mean."""
        self.refusal: Refused | None = None
        """Why it is unfinished. It may be a question."""
        self.entries: list[WrittenPlacing] = []
        self.totals: list[Total] = []
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.doubts: list[str] = []
        """While there are any, the draft is a question and not a result."""
        self.exact = False
        """Laid out as the site itself writes a game, so that "Bo & Cy" may well be one name."""
        self.names: set[str] = set()
        """Those that the layout vouches for, each as one player's."""
        self.used: dict[str, Meaning] = {}
        """What each row was taken to be, by its `where`. `IGNORE` is one that a warning names."""
        self.titles: list[str] = []
        self.years = range(0)
        """Those that a title or a name gives, for dates that have none."""
        self.shape = self.holding = ""
        """What it is in words, and "places" or "points" where it could have held either."""
        self.month_first: bool | None = None
        """What its format suggests, should no date show it."""
        self.setup: Setup | None = None
        self.game_key: GameKey = (None, "", "")
        """That of the entries from here on."""
        self._players = self._other_lines = 0

    @property
    def has_results(self) -> bool:
        """Holds more than a list of names would."""
        return any(entry.place or entry.chips or entry.points for entry in self.entries)

    @property
    def in_game(self) -> bool:
        """True if the present game has an entry."""
        return bool(self.entries) and self.entries[-1].game_key == self.game_key

    @property
    def rows(self) -> Sequence[Row]:
        """Those that were there to be read, which for a list are its lines."""
        return self.table.sheet.rows if self.table else self.sheet.lines

    def meaning_of(self, row: Row) -> Meaning:
        return self.used.get(row.where, Meaning.IGNORE)

    def by_game(self) -> list[list[WrittenPlacing]]:
        games = defaultdict(list)
        for entry in self.entries:
            games[entry.game_key].append(entry)
        return list(games.values())

    def add(self, where: str, name: str, place: Place | None = None, **details: Any) -> None:
        """`details` are any other fields of a `WrittenPlacing`."""
        # Counting as we go refuses a huge game without reading the rest of it.
        self._players = (self._players if self.in_game else 0) + bool(name)
        if self._players > MAX_PLAYERS:
            raise refusals.too_many_players(where)
        if is_cell_error(name):
            self.error(where, "bad_name", f"{name} is a formula's error. Type the player's name.")
        self.used[where] = Meaning.PLAYER
        details["played_on"], details["game"], details["season"] = self.game_key
        if place:
            details["shared"] = place.shared
        self.entries.append(WrittenPlacing(name, place.number if place else 0, where, **details))
        if len(self.entries) > 2 * MAX_ROWS:
            raise refusals.too_many_rows()

    def start_game(self, played_on: WrittenDate | None, game: str, season: str = "") -> None:
        """Say which game the entries from here on belong to. What is not said carries over."""
        last_day, last_game, last_season = self.game_key
        is_new_day = self.in_game and played_on and played_on != last_day
        # A second game may be on the same night, but a new week is not.
        is_new_week = self.in_game and game != last_game and game.startswith(("week", "wk"))
        self.game_key = (
            played_on if played_on or is_new_week else last_day,
            game if game or is_new_day else last_game,
            season or last_season,
        )

    def read_heading(self, row: Row, text: str = "") -> bool:
        """Take any date or game number from a line that is not a placing. True if it had one."""
        text = text or row.text
        self._other_lines += 1
        if self._other_lines > MAX_OTHER_LINES:
            detail = f"Over {MAX_OTHER_LINES:,} lines here are not placings. Send just the results."
            raise Refused(Problem("no_result", detail))
        if _ANOTHER_DAY.search(text):
            return False
        if not self.entries:
            self.titles.append(text)
        played_on, game = find_date(text), _GAME.search(text)
        self.start_game(played_on, game[0].lower() if game else "")
        if played_on or game:
            self.used[row.where] = Meaning.DATE if played_on else Meaning.GAME
        return bool(played_on or game)

    def read_game_title(self, row: Row, text: str) -> bool:
        """Follow a heading such as "Game two" or "Second game". False if the text is not one."""
        label = text.lower().rstrip(":")
        if found := bool((label.startswith("g") or label.endswith("game")) and game_number(label)):
            self.start_game(None, label)
            self.used[row.where] = Meaning.GAME
        return found

    def doubt(self, where: str, detail: str) -> None:
        self.doubts.append(f"{where}: {detail}")

    def error(self, where: str, code: str, detail: str, attr: str | None = None) -> None:
        self.used.setdefault(where, Meaning.IGNORE)
        self.errors.append(Problem(code, f"{where}: {detail}", attr))

    def warn(self, where: str, code: str, detail: str, attr: str | None = None) -> None:
        self.used.setdefault(where, Meaning.IGNORE)
        self.warnings.append(Problem(code, f"{where}: {detail}", attr))

    def skip(self, row: Row, cure: str = "If it is a placing, give it a place and a name.") -> None:
        self.warn(row.where, "skipped", f"{quoted(row.as_typed or row.text)} was left out. {cure}")
