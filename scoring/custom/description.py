"""A league's own scheme in sentences. They are public, so they leave out the money."""

from collections.abc import Iterator

from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.phrases import points as shown
from scoring.custom.parameters import CustomParameters
from scoring.custom.presets import PRESETS
from scoring.custom.standings import LABELS
from scoring.formula.inputs import INPUTS
from scoring.formula.source import without_comments

LOG_NOTE = "“log” is the natural logarithm. For a spreadsheet's LOG, write log10."


def describe(parameters: CustomParameters) -> list[str]:
    return [*_points(parameters), *describe_ranking(parameters)]


def _points(parameters: CustomParameters) -> Iterator[str]:
    extras = {
        "for each player beaten": parameters.per_player_beaten,
        "for each knockout": parameters.per_knockout,
        "for attending": parameters.attendance,
        f"for {parameters.set_bonus_for}": parameters.set_bonus,
    }
    if parameters.places:
        yield f"Places score {listed([shown(each) for each in parameters.places])}."
    yield from (p.sentence for p in PRESETS if p.parameters.get("formula") == parameters.formula)
    for label, text in parameters.expressions:
        lines = (line.strip(" \t;") for line in without_comments(text).splitlines())
        yield f"{label or 'The formula'}: {'; '.join(filter(None, lines))}."
    if meanings := list(_meanings(parameters)):
        yield f"Here {'; '.join(meanings)}."
    if any("log" in formula.calls for _, formula in parameters.terms):
        yield LOG_NOTE
    if added := [f"{shown(points)} {reason}" for reason, points in extras.items() if points]:
        yield f"Players get {listed(added)}."
    if parameters.best:
        yield f"A total is the best {counted(parameters.best, 'game')} of the season."
    shared = "split its points" if parameters.ties == "split" else "each get its full points"
    yield f"Players who share a place {shared}."


def _meanings(parameters: CustomParameters) -> Iterator[str]:
    """Of the names that the formula uses."""
    for each in INPUTS:
        names = {formula.spellings.get(each.name, "") for _, formula in parameters.terms}
        for name in sorted(names - {""}):
            yield f"“{name}” is {each.meaning[0].lower()}{each.meaning[1:]}"


def describe_ranking(parameters: CustomParameters) -> Iterator[str]:
    if parameters.rank_by != "points":
        yield f"The standings are ranked by {LABELS[parameters.rank_by]}."
    if parameters.tie_breaks:
        order = ", then ".join(LABELS[each] for each in parameters.tie_breaks)
        yield f"Players who are level are separated by {order}."
    if parameters.min_games > 1:
        yield f"Anyone with fewer than {parameters.min_games} games ranks below the rest."
