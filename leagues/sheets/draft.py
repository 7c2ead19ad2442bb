"""What a reader or parser fills in: placings as written, not yet dated, sorted or checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from leagues.sheets.dates import WrittenDate, find_date
from leagues.sheets.director.setup import Setup
from leagues.sheets.limits import MAX_OTHER_LINES, MAX_PLAYERS, MAX_ROWS
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import Place
from leagues.sheets.proposal import Line, Total
from leagues.sheets.refusals import too_many_other_lines, too_many_players, too_many_rows
from leagues.sheets.sheet import Row
from leagues.sheets.words import is_cell_error, quoted
from pubpoker.shared.problems import Problem
from scoring.results import Away, Extras, GameExtras, Move, extras_of

_GAME = re.compile(r"\b(?:week|wk|game|round|event|match) ?#?\d{1,3}\b", re.IGNORECASE)
_ANOTHER_DAY = re.compile(
    r"\b(?:next|see you|export|print|generat|creat|updat|download|saved|deadline|season (?:start"
    r"|end))",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class WrittenExtras(Extras):
    """What only some rule books want to know of a placing."""

    collector: str = ""
    aliases: tuple[str, ...] = ()
    """The player's names in other columns, by which another row may give them as its collector."""
    dead_chips: int = 0
    points: Decimal | None = None
    """To be kept as they are."""
    written_points: Decimal | None = None
    winnings: Decimal | None = None
    moved: Move | None = None
    away: Away | None = None
    game: GameExtras | None = None
    tied: bool = False
    """With the entry above, in a list that has no places."""
    set_apart: bool = False
    """By a blank row above it."""


NO_DETAILS = WrittenExtras()


@dataclass(frozen=True, slots=True)
class WrittenPlacing:
    where: str
    name: str
    """Empty where a place has no name beside it, and in a row of dead chips."""
    place: Place | None
    """None in a list whose order is the result."""
    played_on: WrittenDate | None
    game: str
    """Whatever else tells one game from another, such as "week 3"."""
    details: WrittenExtras = NO_DETAILS
    season: str = ""

    @property
    def game_key(self) -> tuple[WrittenDate | None, str, str]:
        return (self.played_on, self.game, self.season)

    def as_line(self, place: int) -> Line:
        details = self.details
        extras = extras_of(details)
        extras["written_points"] = details.written_points
        extras["winnings"] = details.winnings
        extras["chips"] = details.chips or None
        return Line(self.name, place, self.where, points=details.points, **extras)


@dataclass
class Draft:
    entries: list[WrittenPlacing] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    exact: bool = False
    """Laid out as the site itself writes a game, so that "Bo & Cy" may well be one name."""
    names: set[str] = field(default_factory=set)
    """Those that the layout vouches for, each as one player's."""
    doubts: list[str] = field(default_factory=list)
    """While there are any, the draft is a question and not a result."""
    used: dict[str, Meaning] = field(default_factory=dict)
    """What each row was taken to be, by its `where`. `IGNORE` is one that a warning names."""
    titles: list[str] = field(default_factory=list)
    years: range = range(0)
    """Those that a title or a name gives, for dates that have none."""
    totals: list[Total] = field(default_factory=list)
    shape: str = ""
    holding: str = ""
    """Places or points, where it could have been either."""
    season: str = ""
    month_first: bool | None = None
    """What its format suggests, should no date show it."""
    setup: Setup | None = None
    _played_on: WrittenDate | None = None
    _game: str = ""
    _players: int = 0
    _other_lines: int = 0

    @property
    def has_places(self) -> bool:
        return any(entry.place for entry in self.entries)

    @property
    def has_results(self) -> bool:
        """Holds more than a list of names would."""
        return self.has_places or any(e.details.chips or e.details.points for e in self.entries)

    @property
    def in_game(self) -> bool:
        """True if the present game has an entry."""
        last = self.entries[-1] if self.entries else None
        return last is not None and last.game_key == (self._played_on, self._game, self.season)

    def present_game(self) -> Iterator[int]:
        """The indexes of its entries, latest first."""
        for index in reversed(range(len(self.entries))):
            entry = self.entries[index]
            if (entry.played_on, entry.game) != (self._played_on, self._game):
                return
            yield index

    def add(
        self, where: str, name: str, place: Place | None, details: WrittenExtras = NO_DETAILS
    ) -> None:
        # Counting as we go refuses a huge game without reading the rest of it.
        self._players = (self._players if self.in_game else 0) + bool(name)
        if self._players > MAX_PLAYERS:
            raise too_many_players(where)
        if is_cell_error(name):
            self.error(where, "bad_name", f"{name} is a formula's error. Type the player's name.")
        self.used[where] = Meaning.PLAYER
        self.entries.append(
            WrittenPlacing(where, name, place, self._played_on, self._game, details, self.season)
        )
        if len(self.entries) > 2 * MAX_ROWS:
            raise too_many_rows()

    def begin_game(self, played_on: WrittenDate | None, game: str, season: str = "") -> None:
        """As `start_game`, but nothing carries over."""
        self._played_on, self._game, self.season = played_on, game, season

    def start_game(self, played_on: WrittenDate | None, game: str) -> None:
        """Say which game the entries from here on belong to. What is not said carries over."""
        if self.in_game:
            new_week = game != self._game and game.startswith(("week", "wk"))
            if played_on and played_on != self._played_on:
                self._game = ""
            if new_week:  # A second game may be on the same night, but a new week is not.
                self._played_on = None
        self._played_on = played_on or self._played_on
        self._game = game or self._game

    def read_heading(self, row: Row, text: str = "") -> bool:
        """Take any date or game number from a line that is not a placing. True if it had one."""
        text = text or row.text
        self._other_lines += 1
        if self._other_lines > MAX_OTHER_LINES:
            raise too_many_other_lines()
        if _ANOTHER_DAY.search(text):
            return False
        if not self.entries:
            self.titles.append(text)
        played_on, game = find_date(text), _GAME.search(text)
        self.start_game(played_on, game[0].lower() if game else "")
        if played_on or game:
            self.used[row.where] = Meaning.DATE if played_on else Meaning.GAME
        return bool(played_on or game)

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
