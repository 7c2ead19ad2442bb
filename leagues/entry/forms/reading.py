"""Saying how a file is to be read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django import forms

from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import Column, Excerpt, Question

OPTIONS = ("first_out_first", "month_first", "re_entries", "cells", "sheet")
SAMPLES = 3


class QuestionForm(forms.Form):
    answer = forms.ChoiceField(widget=forms.RadioSelect, error_messages={"required": "Choose one."})

    def __init__(self, *args: Any, question: Question, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.option = question.option
        answer: Any = self.fields["answer"]
        answer.label = question.wording
        answer.choices = [(choice.value, choice.label) for choice in question.choices]

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        said = {**msgspec.to_builtins(options), self.option: self.cleaned_data["answer"]}
        return msgspec.convert(said, ReadOptions, strict=False)


@dataclass(frozen=True)
class ColumnRow:
    field: forms.BoundField
    samples: list[str]


class ReadingForm(forms.Form):
    first_out_first = forms.BooleanField(
        label="In a list with no places, the first name is the first player out", required=False
    )
    month_first = forms.BooleanField(label="Dates have the month first (1/13/2027)", required=False)
    re_entries = forms.BooleanField(
        label="A name twice in one game is a re-entry",
        required=False,
        help_text="The player keeps their best place, and the places close up.",
    )
    cells = forms.ChoiceField(
        label="The numbers in a grid are",
        required=False,
        choices=[("", "Work it out"), *((each.value, each.capitalize()) for each in Cells)],
    )
    sheet = forms.CharField(
        label="Sheet",
        required=False,
        max_length=100,
        help_text="In a workbook, the name of the one to read, or * for all.",
    )

    def __init__(self, data: Any, *, options: ReadOptions, tops: Sequence[Excerpt]) -> None:
        super().__init__(data, initial={name: getattr(options, name) for name in OPTIONS})
        self.options, self.tops = options, tops
        for top in tops:
            for position, column in enumerate(top.columns, 1):
                field = _meaning_field(column, position, options.columns.get(column.key))
                self.fields.setdefault(_field_name(column.key), field)

    @property
    def tables(self) -> list[tuple[Excerpt, list[ColumnRow]]]:
        """A column that several sheets share is asked about once."""
        unasked = set(self.fields)
        tables = []
        for top in self.tops:
            rows = []
            for index, column in enumerate(top.columns):
                if (name := _field_name(column.key)) in unasked:
                    unasked.remove(name)
                    samples = [row[index] for row in top.rows if row[index]]
                    rows.append(ColumnRow(self[name], samples[:SAMPLES]))
            tables.append((top, rows))
        return tables

    @property
    def chosen(self) -> ReadOptions:
        said = self.cleaned_data
        shown = {c.key: said[_field_name(c.key)] for top in self.tops for c in top.columns}
        columns = {**self.options.columns, **shown}
        return replace(
            self.options,
            first_out_first=said["first_out_first"],
            month_first=said["month_first"],
            re_entries=said["re_entries"],
            cells=Cells(said["cells"]) if said["cells"] else None,
            sheet=said["sheet"] or None,
            columns={key: Meaning(each) for key, each in columns.items() if each},
        )


def _field_name(key: str) -> str:
    return f"column-{key.encode().hex()}"


def _meaning_field(column: Column, position: int, by_hand: Meaning | None) -> forms.Field:
    found = column.meaning and not by_hand and f"As found: {column.meaning.label}"
    return forms.ChoiceField(
        label=column.heading or f"Column {position}",
        required=False,
        initial=by_hand,
        choices=[("", found or "Work it out"), *((each.value, each.label) for each in Meaning)],
    )
