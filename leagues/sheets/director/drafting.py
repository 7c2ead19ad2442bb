"""A tournament as a draft, with as much of it as the league's rules use."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from leagues.sheets import refusals
from leagues.sheets.amounts import in_pence
from leagues.sheets.director.dating import played_on
from leagues.sheets.director.tournament import Entrant, TournamentSheet
from leagues.sheets.draft import Draft
from leagues.sheets.extras import OWN_COLUMNS
from leagues.sheets.knockouts import in_hundredths
from leagues.sheets.meanings import Meaning
from leagues.sheets.places import Place
from leagues.sheets.proposal import ReadOptions
from pubpoker.shared.phrases import listed
from scoring.scheme import Feature

_HUNDREDTH = Decimal("0.01")
_WORDS = {
    "rebuys": "rebuys",
    "addons": "add-ons",
    "knockouts": "knockouts",
    "bonus": "adjustments to points",
    "prize_pence": "winnings",
}
_ABOUT_MONEY = ("chop", "prize_left_out")


def read_tournament(sheet: TournamentSheet, draft: Draft) -> None:
    if draft.by_night:
        raise refusals.no_chips()
    tournament, options, features = sheet.tournament, draft.options, draft.options.features
    entrants = sorted(tournament.entrants, key=lambda each: each.place)
    draft.exact, draft.shape, draft.setup = True, tournament.kind, tournament.setup
    draft.names = {each.name for each in entrants if each.name}
    draft.used = dict.fromkeys(tournament.read, Meaning.EVENT)
    draft.warnings += [
        each
        for each in tournament.warnings
        if Feature.MONEY in features or each.code not in _ABOUT_MONEY
    ]
    draft.start_game(played_on(sheet, options, draft), "")

    extras = _extras(entrants, options.currency)
    wanted = {each.field for each in OWN_COLUMNS if each.features.intersection(features)}
    for index, entrant in enumerate(entrants):
        given = {field: values[index] for field, values in extras.items() if field in wanted}
        if "prize_pence" in given:
            given["winnings"] = entrant.winnings
        given["collector"] = _collector(entrant, options, draft)
        draft.add(entrant.where, entrant.name or "?", Place(entrant.place), **given)
    if unused := [_WORDS[field] for field in extras if field not in wanted]:
        draft.shape += f" (its {listed(unused)} are left out, as these rules make no use of them)"


def _extras(entrants: Sequence[Entrant], currency: str) -> dict[str, list[Any]]:
    """Each field that anyone has, with everyone's value."""
    found: dict[str, list[Any]] = {
        "rebuys": [each.rebuys for each in entrants],
        "addons": [each.addons for each in entrants],
        "knockouts": _knockouts(entrants),
        "bonus": [each.bonus.quantize(_HUNDREDTH) for each in entrants],
        "prize_pence": in_pence([each.winnings for each in entrants], currency),
    }
    return {field: values for field, values in found.items() if any(values)}


def _last_collectors(entrant: Entrant) -> list[Entrant]:
    """Correcting a rank can leave a collector below their victim, where none may stand."""
    collectors = entrant.exits[-1] if entrant.exits and entrant.place > 1 else []
    return [each for each in collectors if each is not entrant and each.place <= entrant.place]


def _collector(entrant: Entrant, options: ReadOptions, draft: Draft) -> str:
    names = [each.name for each in _last_collectors(entrant)]
    needs_one = Feature.KNOCKOUTS in options.features
    if len(names) > 1 and needs_one and Feature.KNOCKOUT_COUNTS not in options.features:
        detail = f"{listed(names)} shared the knockout of {entrant.name}, so it has no collector."
        draft.warn(entrant.where, "shared_knockout", detail)
    return names[0] if len(names) == 1 else ""


def _knockouts(entrants: Sequence[Entrant]) -> list[Decimal]:
    """Counts, if naming one collector for each player does not tell the whole story."""
    counts = defaultdict(Decimal, {each: each.extra_knockouts for each in entrants})
    named = defaultdict[Entrant, Decimal](Decimal)
    for entrant in entrants:
        for collectors in entrant.exits:
            for collector in collectors:
                counts[collector] += Decimal(1) / len(collectors)
        if len(last := _last_collectors(entrant)) == 1:
            named[last[0]] += 1
    if all(counts[each] == named[each] for each in entrants):
        return []
    return [in_hundredths(max(counts[each], Decimal(0))) for each in entrants]
