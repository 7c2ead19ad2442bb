"""The columns of a game that ends on chips: stacks, hands, the host's draw and dead chips."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from leagues.sheets import refusals
from leagues.sheets.cards import split_hands
from leagues.sheets.chips import means_dead_chips, parse_chips
from leagues.sheets.draft import Details, Draft
from leagues.sheets.headers import Role, columns_of
from leagues.sheets.sheet import Row
from leagues.sheets.words import is_total, quoted

_YES = re.compile(r"y(?:es)?|x|1|true|won|winner|[✓✔☑✅]\ufe0f?", re.IGNORECASE)
_NO = re.compile(r"[-–—0]?|no?|false|lost|n/a", re.IGNORECASE)
_AT_THE_END = re.compile(r"final|end|left|remain|clos|finish", re.IGNORECASE)


@dataclass(frozen=True)
class StackColumns:
    chips: int
    hands: Sequence[int]
    draws: Sequence[int]
    dead: int | None

    def read(self, row: Row, draft: Draft) -> Details:
        return Details(
            chips=read_chips(row.cell(self.chips), row, draft),
            hands=tuple(hand for column in self.hands for hand in split_hands(row.cell(column))),
            won_draw=any(_won_draw(row.cell(column), row, draft) for column in self.draws),
            dead_chips=read_chips(row.cell(self.dead), row, draft),
        )


def find_stack_columns(header: Row, body: Sequence[Row]) -> StackColumns:
    return StackColumns(
        _chips_column(header, body),
        columns_of(Role.HAND, header),
        columns_of(Role.DRAW, header),
        next(iter(columns_of(Role.DEAD_CHIPS, header)), None),
    )


def read_chips(text: str, row: Row, draft: Draft) -> int:
    if (chips := parse_chips(text)) is None:
        detail = f"{quoted(text)} is not a number of chips. Write it as 4,500, or as out."
        draft.error(row.where, "bad_chips", detail)
    return chips or 0


def _won_draw(text: str, row: Row, draft: Draft) -> bool:
    if not (_YES.fullmatch(text) or _NO.fullmatch(text)):
        detail = f"{quoted(text)} does not say if they won the draw. Put yes, or leave it empty."
        draft.error(row.where, "bad_draw", detail)
    return bool(_YES.fullmatch(text))


def _chips_column(header: Row, body: Sequence[Row]) -> int:
    players = [
        row
        for row in body
        if row.cells != header.cells
        and not any(means_dead_chips(cell) or is_total(cell) for cell in row.cells)
    ]
    stacks = {c: {row.cell(c) for row in players} for c in columns_of(Role.CHIPS, header)}
    filled = [column for column, cells in stacks.items() if any(cells)]
    if not filled:
        raise refusals.no_chips()
    differing = [column for column in filled if len(stacks[column]) > 1 or len(players) == 1]
    if not differing:
        raise refusals.starting_stacks(header.where, header.cell(filled[0]))
    final = [column for column in differing if _AT_THE_END.search(header.cell(column))]
    if len(likely := final or differing) > 1:
        raise refusals.which_chips(header.where, [header.cell(column) for column in likely])
    return likely[0]
