"""What a reader makes of a file: games of names, not yet matched to any roster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from leagues.sheets.amounts import in_pence
from leagues.sheets.director.setup import Setup
from leagues.sheets.layout import Layout
from leagues.sheets.meanings import Cells, Meaning
from pubpoker.shared.problems import Problem
from scoring.results import (
    Away,
    Extras,
    Finish,
    GameExtras,
    Move,
    Result,
    extras_of,
    game_extras_of,
)
from scoring.scheme import Feature

EVERY = "*"
"""Every sheet, or every division. No workbook allows this in a sheet's name."""


@dataclass(frozen=True)
class ReadOptions:
    """Answers to what a file cannot say for itself."""

    first_out_first: bool = False
    month_first: bool = False
    re_entries: bool = False
    sheet: str | None = None
    """A sheet's name, or `EVERY`."""
    without: tuple[str, ...] = ()
    """The `source` of each sheet to leave out."""
    cells: Cells | None = None
    columns: Mapping[str, Meaning] = field(default_factory=dict)
    """Set by hand, by `Column.key`. Any column that is not here is worked out as usual."""
    layouts: tuple[Layout, ...] = ()
    """Stated or remembered. A sheet that has none is worked out as usual."""
    division: str | None = None
    """The one whose rows to keep, or `EVERY`."""
    as_guessed: bool = False
    """The answer to a reading that was in doubt: it is right."""
    moved: Move | None = None
    away: Away | None = None
    """These two come from the entry form, and are for the one game that the file holds."""
    known_names: tuple[str, ...] = ()
    """Names to take as they stand, however much they look like a score, a pair or a blank."""
    features: frozenset[Feature] = frozenset()
    """The rule book's, which say whether columns of knockouts, chips and hands are wanted."""
    currency: str = "GBP"
    """That of a column of winnings."""
    time_zone: str = "UTC"
    """Which gives the day of a game that is dated by an instant."""


@dataclass(frozen=True)
class Line(Extras):
    """One placing as it was written."""

    name: str | None
    """None for a player whose name nobody knows."""
    place: int
    """Where chips decide the places, this is only the order in which it was written."""
    where: str = ""
    """Where to find it again, such as "Row 7", for messages."""
    player: str | None = None
    """The player's id, when they were picked from the roster and not typed."""
    knocked_out_by: int | None = None
    """The index of the collector's line in the same game."""
    points: Decimal | None = None
    """Given by history that kept its points, and never worked out again."""
    written_points: Decimal | None = None
    """Those beside its place, which are only compared with ours."""
    winnings: Decimal | None = None
    """Its prize, if that was written in whole units."""
    unplaced: bool = False
    """Only the points were kept, so `place` is no more than their order."""


@dataclass(frozen=True)
class ProposedGame(GameExtras):
    played_on: date | None
    lines: tuple[Line, ...]
    """Winner first."""
    number: int | None = None
    """Counts one date's games from 1, if it was said."""
    dead_chips: int = 0
    moved: Move | None = None
    away: Away | None = None
    week: int | None = None
    """For a game with no date: its week of the season, from 1."""
    season: str = ""
    """What the file calls its season, if it holds several."""
    sheet: int = 0
    """Counts the sheets and files that were read together."""
    re_entries: bool = False
    """Two of its lines may be one player, who then keeps the better place."""
    has_rebuys: bool = False
    """So a re-entry counts as one."""
    stated: tuple[str, ...] = ()
    """The extras that were filled in by hand, and so are meant even where they are empty."""

    def in_currency(self, currency: str) -> "ProposedGame":
        """For an import, whose games are read before each one's season is known."""
        if not any(line.winnings for line in self.lines):
            return self
        prizes = in_pence((line.winnings for line in self.lines), currency)
        lines = (replace(line, prize_pence=p) for line, p in zip(self.lines, prizes, strict=True))
        return replace(self, lines=tuple(lines))

    def as_result(self, players: Sequence[str | None]) -> Result:
        """`players` gives the key of the player on each line."""
        finishes = tuple(
            Finish(
                player,
                None if line.unplaced else line.place,
                given_points=line.points,
                knocked_out_by=None
                if line.knocked_out_by is None
                else players[line.knocked_out_by],
                **extras_of(line),
            )
            for line, player in zip(self.lines, players, strict=True)
        )
        return Result(
            self.played_on,
            finishes,
            self.number,
            self.dead_chips,
            self.moved,
            self.away,
            **game_extras_of(self),
        )


@dataclass(frozen=True)
class Total:
    """A player's points for a season, as the file itself adds them up."""

    name: str
    points: Decimal
    where: str
    season: str = ""
    best: int | None = None
    """How many of their games it counts, if its heading says."""


@dataclass(frozen=True)
class Proposal:
    games: tuple[ProposedGame, ...]
    errors: tuple[Problem, ...] = ()
    """Rows that could not be read. While there are any, nothing may be published."""
    warnings: tuple[Problem, ...] = ()
    understood: tuple[str, ...] = ()
    """How it was read, in a sentence for each sheet or file."""
    totals: tuple[Total, ...] = ()
    left_out: tuple[str, ...] = ()
    """Sentences that name every row, column and sheet that was not read."""
    only_season: str = ""
    """What the file calls its season, if it holds one."""
    setup: Setup | None = None
    """The formula and blinds of the latest Director's save among the files."""

    @property
    def has_figures(self) -> bool:
        """Points or totals, to compare with ours."""
        lines = (line for game in self.games for line in game.lines)
        return bool(self.totals) or any(line.written_points is not None for line in lines)
