"""Blinds, breaks, the stack and the size of a table. Rows are added with no script."""

from dataclasses import asdict, replace

from django import forms
from django.http import QueryDict

from leagues.nights.forms import ChipsField
from pubpoker.shared.problems import Refused
from scoring.formats import MAX_LEVELS, MAX_MINUTES, TABLE_SIZES, Level, Structure

BREAK = {"small_blind": "", "big_blind": "", "ante": "", "minutes": "10"}
AS_THE_STACK = "Empty gives the starting stack."
EVERYONE, BIG_BLIND = "everyone", "big_blind"


class LevelForm(forms.Form):
    small_blind = ChipsField()
    big_blind = ChipsField()
    ante = ChipsField()
    minutes = forms.IntegerField(error_messages={"required": "Give the minutes."})

    @property
    def is_break(self) -> bool:
        return not (self.data["small_blind"] or self.data["big_blind"])

    @property
    def level(self) -> Level:
        return Level(**{name: value or 0 for name, value in self.cleaned_data.items()})


class StructureForm(forms.Form):
    starting_chips = ChipsField(label="Starting stack")
    table_size = forms.IntegerField(
        label="Players to a table", min_value=TABLE_SIZES[0], max_value=TABLE_SIZES[-1]
    )
    rebuy_chips = ChipsField(label="Chips for a rebuy", help_text=AS_THE_STACK)
    addon_chips = ChipsField(label="Chips for an add-on", help_text=AS_THE_STACK)
    antes = forms.ChoiceField(
        required=False,
        widget=forms.RadioSelect,
        choices=[("", "None"), (EVERYONE, "Everyone pays one"), (BIG_BLIND, "Big-blind ante")],
        help_text="With a big-blind ante, leave every ante empty to make each one big blind.",
    )
    every_level = forms.IntegerField(
        label="Make every level this many minutes",
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
    )

    def __init__(self, data: QueryDict | None, *, structure: Structure, fixed_stack: bool) -> None:
        initial = {
            "starting_chips": str(structure.starting_chips),
            "table_size": structure.table_size,
            "rebuy_chips": structure.rebuy_chips,
            "addon_chips": structure.addon_chips,
        }
        if structure.has_antes:
            initial["antes"] = BIG_BLIND if structure.big_blind_ante else EVERYONE
        super().__init__(data, initial=initial)
        self.fields["starting_chips"].required = True
        self.fields["starting_chips"].disabled = fixed_stack
        rows = _sent_rows(data) if data else list(map(_as_row, structure.levels))
        self.rearranged = data is not None and _rearrange(rows, data)
        self.rows = [LevelForm(row) for row in rows]

    @property
    def numbered_rows(self) -> list[tuple[int | None, LevelForm]]:
        numbers = iter(range(1, len(self.rows) + 1))
        return [(None if row.is_break else next(numbers), row) for row in self.rows]

    def clean_antes(self) -> str:
        antes: str = self.cleaned_data["antes"]
        given = any(row.data["ante"] for row in self.rows)
        if antes == EVERYONE and not given and not self.rearranged:
            detail = "Give an ante for at least one level, or choose None."
            raise forms.ValidationError(detail, "no_antes")
        return antes

    def is_valid(self) -> bool:
        """Adding or removing a row only shows the form again."""
        return super().is_valid() and not self.rearranged and all(r.is_valid() for r in self.rows)

    @property
    def structure(self) -> Structure:
        given, levels = self.cleaned_data, [row.level for row in self.rows]
        if minutes := given["every_level"]:
            levels = [each if each.is_break else replace(each, minutes=minutes) for each in levels]
        big_blind_ante = given["antes"] == BIG_BLIND
        if not given["antes"]:
            levels = [replace(each, ante=0) for each in levels]
        elif big_blind_ante and not any(each.ante for each in levels):
            levels = [replace(each, ante=each.big_blind) for each in levels]
        return Structure(
            tuple(levels),
            given["starting_chips"],
            given["table_size"],
            big_blind_ante,
            given["rebuy_chips"],
            given["addon_chips"],
        )

    def show(self, refused: Refused) -> None:
        for problem in refused.problems:
            name, _, index = (problem.attr or "").partition(".")
            if index:
                detail = problem.detail.partition(": ")[2].capitalize()
                self.rows[int(index)].add_error(None, forms.ValidationError(detail, problem.code))
            else:
                error = forms.ValidationError(problem.detail, problem.code)
                self.add_error(name if name in self.fields else None, error)


def _as_row(level: Level) -> dict[str, str]:
    return {name: str(value or "") for name, value in asdict(level).items()}


def _sent_rows(data: QueryDict) -> list[dict[str, str]]:
    sent = {name: data.getlist(name)[: MAX_LEVELS + 1] for name in BREAK}
    sent["ante"] = sent["ante"] or [""] * len(sent["minutes"])
    columns = zip(*sent.values(), strict=False)
    return [dict(zip(BREAK, map(str.strip, row), strict=True)) for row in columns]


def _rearrange(rows: list[dict[str, str]], data: QueryDict) -> bool:
    """Do what a row's button asked, if one was pressed."""
    positions = {str(index): index for index in range(len(rows))}
    if (index := positions.get(data.get("remove", ""))) is not None:
        del rows[index]
    elif (index := positions.get(data.get("break_after", ""))) is not None:
        rows.insert(index + 1, BREAK)
    elif "add_level" in data:
        rows.append(_doubled(rows[-1] if rows else BREAK))
    else:
        return False
    return True


def _doubled(row: dict[str, str]) -> dict[str, str]:
    last = LevelForm(row)
    if last.is_break or not last.is_valid():
        return _as_row(Level(15, 25, 50))
    level = last.level
    return _as_row(Level(level.minutes, 2 * level.small_blind, 2 * level.big_blind, 2 * level.ante))
