"""A grid's cells, whichever way round it is: are they places or points, and who was absent?"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from leagues.sheets import refusals
from leagues.sheets.amounts import Notation, is_absence, is_amount
from leagues.sheets.draft import Details, Draft
from leagues.sheets.headers import Role, role_of
from leagues.sheets.labels import Label
from leagues.sheets.meanings import Cells
from leagues.sheets.places import Place, parse_place
from leagues.sheets.proposal import ReadOptions, Total
from leagues.sheets.shapes.places_or_points import Evidence, decide
from leagues.sheets.shapes.series import Series, fill_field
from leagues.sheets.words import has_letters, is_chatter, is_total, is_unnamed, quoted
from scoring.scheme import Feature

_REMARK = re.compile(r"(?<=.)(?:[*†]+| ?\(.*\))$")
_SUMMARY = re.compile(
    r"\b(?:totals?|average|avg|pot|prizes?|kitty|attendance|turnout|field|check(?:sum)?|max|min"
    r"|highest|lowest|winner|rake|fees?|entries|(?:no|number)\.? (?:of|playing))\b",
    re.IGNORECASE,
)
_MOST_HOUSE_POINTS = 100


@dataclass(frozen=True, slots=True)
class Mark:
    where: str
    name: str
    text: str


@dataclass
class GridGame:
    label: Label
    marks: list[Mark] = field(default_factory=list)
    """One for each player, even those whose cell is empty."""
    points: list[str] = field(default_factory=list)
    """Beside each mark, where a game has a column of places and another of points."""
    players: str = ""
    """How many played, if the file says."""


def is_mark(cell: str) -> bool:
    return is_amount(cell) or bool(_place(cell))


def are_marks(cells: Sequence[str]) -> bool:
    """True even if some are not, since those are reported one by one."""
    filled = [cell for cell in cells if not is_absence(cell)]
    return 2 * sum(map(is_mark, filled)) >= len(filled)


def is_player(name: str) -> bool:
    """False of the totals and notes that share a grid's row or column of names."""
    labelled = role_of(name) not in (None, Role.NICKNAME) or is_total(name) or _SUMMARY.search(name)
    return is_unnamed(name) or (has_letters(name) and not (labelled or is_chatter(name)))


def read_grid(
    draft: Draft,
    games: Sequence[GridGame],
    totals: Sequence[Mark],
    titles: Sequence[str],
    options: ReadOptions,
) -> Draft:
    games = [game for game in games if any(_scored(mark.text) for mark in game.marks)]
    if not games:
        raise refusals.no_result()
    texts = [text for game in games for text in (*(m.text for m in game.marks), *game.points)]
    notation = Notation.of([*texts, *(total.text for total in totals)])
    for total in totals:
        if (points := notation.read(total.text)) is not None and not is_unnamed(total.name):
            draft.totals.append(Total(total.name, points, total.where))
    cells = options.cells or _judge(draft, games, notation, titles, options)
    draft.holding = str(cells)
    # Where absence is shown in another way, a nought is someone who played and scored nothing.
    # So it always is where games end on chips: most score nothing, and each pays a buy-in.
    noughts_played = Feature.NIGHTS in options.features or any(map(is_absence, texts))
    draft.names.update(m.name for m in games[0].marks if not is_unnamed(m.name))
    series = Series(draft)
    for game in games:
        series.begin(game.label)
        start = len(draft.entries)
        for mark, beside in zip(game.marks, game.points or [""] * len(game.marks), strict=True):
            if cells is Cells.PLACES:
                _read_place(draft, mark)
            else:
                _read_points(draft, mark, beside, notation, noughts=noughts_played)
        if cells is Cells.PLACES:
            fill_field(draft, start, game.players)
    return draft


def _judge(
    draft: Draft,
    games: Sequence[GridGame],
    notation: Notation,
    titles: Sequence[str],
    options: ReadOptions,
) -> Cells:
    def value(text: str) -> Decimal | None:
        place = _place(text)
        return notation.read(text) or (Decimal(place.number) if place else None)

    values = [[(m.name, v) for m in game.marks if (v := value(m.text))] for game in games]
    if Feature.NIGHTS in options.features:  # Its games have no finishing order.
        if any(amount > _MOST_HOUSE_POINTS for game in values for _, amount in game):
            raise refusals.OtherShape("a grid of chips, which does not say who started each game")
        return Cells.POINTS
    evidence = Evidence(
        values,
        {mark.text for game in games for mark in game.marks if _scored(mark.text)},
        {game.label.measure for game in games},
        {total.name: total.points for total in draft.totals},
        titles,
    )
    return decide(evidence)


def _scored(text: str) -> bool:
    return is_mark(text) and any(each not in "0.," for each in text.split(maxsplit=1)[0])


def _place(text: str) -> Place | None:
    return parse_place(text) or parse_place(_REMARK.sub("", text))


def _read_place(draft: Draft, mark: Mark) -> None:
    if place := _place(mark.text):
        draft.add(mark.where, mark.name, place)
    elif not is_absence(mark.text) and Notation().read(mark.text) != 0:
        detail = f"{quoted(mark.text)} is not a place. Give {quoted(mark.name)} one, or leave it"
        draft.error(mark.where, "bad_place", f"{detail} empty.")


def _read_points(
    draft: Draft, mark: Mark, beside: str, notation: Notation, *, noughts: bool
) -> None:
    text, place = (beside, _place(mark.text)) if beside else (mark.text, None)
    points = notation.read(text)
    if points is None and not is_absence(text):
        detail = f"{quoted(text)} is not a number of points. Give {quoted(mark.name)} one, or"
        draft.error(mark.where, "bad_points", f"{detail} leave it empty.")
    elif points or (points is not None and (place or (noughts and not beside))):
        draft.add(mark.where, mark.name, place, Details(points=points))
