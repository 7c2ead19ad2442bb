"""What a save and a summary both come down to."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from leagues.sheets.dates import WrittenDate
from leagues.sheets.director.setup import Setup
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.refusals import too_many_players
from leagues.sheets.sheet import Sheet
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused


@dataclass(eq=False)
class Entrant:
    name: str
    where: str
    place: int = 0
    rebuys: int = 0
    addons: int = 0
    exits: list[list["Entrant"]] = field(default_factory=list, repr=False)
    """The collectors of each time that they went out."""
    out_at: int | None = None
    """Orders their last exit among the others'. None while they are in."""
    extra_knockouts: Decimal = Decimal(0)
    bonus: Decimal = Decimal(0)
    winnings: Decimal | None = None


@dataclass
class SavedTournament:
    kind: str
    entrants: list[Entrant] = field(default_factory=list)
    started: datetime | WrittenDate | None = None
    """A save has an instant, and a summary the date on the computer's clock."""
    titles: list[str] = field(default_factory=list)
    month_first: bool = False
    """Its dates look like the program's own American ones."""
    read: set[str] = field(default_factory=set)
    """The `where` of each line that was understood."""
    warnings: list[Problem] = field(default_factory=list)
    setup: Setup | None = None


@dataclass(frozen=True, kw_only=True)
class TournamentSheet(Sheet):
    """It needs no layout. Its lines are there to be searched for names, and listed if unread."""

    tournament: SavedTournament


def give_places(entrants: Sequence[Entrant], ranks: Mapping[Entrant, int]) -> None:
    """Last out first. `ranks` parts those who went out together, who otherwise tie."""
    if len(entrants) > MAX_PLAYERS:
        raise too_many_players(entrants[MAX_PLAYERS].where)
    if not entrants:
        detail = (
            "Nobody has bought in, so this is a template of The Tournament Director, or a "
            "tournament that has not started. Send one that has ended."
        )
        raise Refused(Problem("unfinished", detail))
    still_in = [each.name for each in entrants if each.out_at is None]
    if len(still_in) > 1:
        names = listed(still_in) if len(still_in) < 6 else f"{len(still_in)} players"
        detail = (
            f"This tournament is unfinished: {names} are still in. Finish it in The Tournament "
            "Director, and send it again."
        )
        raise Refused(Problem("unfinished", detail))
    keys = [
        (each.out_at is not None, -(each.out_at or 0), ranks.get(each, MAX_PLAYERS))
        for each in entrants
    ]
    in_order = sorted(keys)
    for entrant, key in zip(entrants, keys, strict=True):
        entrant.place = bisect_left(in_order, key) + 1
