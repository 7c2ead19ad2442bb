"""One game's names, a cell each, where the cell's position gives the place."""

from collections.abc import Sequence
from dataclasses import dataclass

from leagues.sheets.amounts import is_absence, is_amount
from leagues.sheets.chat import plain_name, split_score
from leagues.sheets.draft import Details, Draft
from leagues.sheets.knockouts import split_collector
from leagues.sheets.places import Place, parse_place
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.words import LISTED, could_be_name


@dataclass(frozen=True, slots=True)
class Finisher:
    where: str
    text: str
    place: Place | None


def are_finishers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not _is_empty(cell)]
    names = [
        cell
        for cell in filled
        if could_be_name(cell) and not (is_amount(cell) or parse_place(cell))
    ]
    return 2 * len(names) > len(filled)


def add_finishers(draft: Draft, finishers: Sequence[Finisher], options: ReadOptions) -> None:
    known = options.known_names
    in_order = sorted(finishers, key=lambda each: each.place.number if each.place else 0)
    while in_order and _is_empty(in_order[-1].text) and in_order[-1].text not in known:
        in_order.pop()
    covered = 0
    for each in in_order:
        if each.text in known:
            draft.add(each.where, each.text, each.place)
        elif not _is_empty(each.text):
            text, collector = split_collector(each.text, known) or (each.text, "")
            name = plain_name(text, exact=False)
            if (scored := split_score(name)) and scored.set_apart and scored.amount >= 10:
                name = scored.name
            draft.add(each.where, name, each.place, Details(collector))
            covered = len(LISTED.split(name)) - 1
        elif covered:  # Those who share a place cover the next one too.
            covered -= 1
        elif each.place:
            draft.add(each.where, "", each.place)


def _is_empty(cell: str) -> bool:
    is_initial = len(cell) == 1 and cell.isupper() and cell != "X"
    return cell == "0" or (is_absence(cell) and not is_initial)
