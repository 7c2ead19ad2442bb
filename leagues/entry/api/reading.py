"""How a file is to be read, and what was made of it. Drafts and imports share these."""

from dataclasses import replace
from typing import Any

import msgspec
from rest_framework import serializers

from leagues.entry.services.uploads import MAX_COLUMNS_REMEMBERED
from leagues.sheets.limits import MAX_CELL_LENGTH
from leagues.sheets.meanings import Cells, Meaning
from leagues.sheets.proposal import ReadOptions
from leagues.sheets.questions import Choice, Column, Excerpt, Question
from leagues.sheets.totals import Difference
from pubpoker.api.serializers import DerivedSerializer

MEANINGS = [(each.value, each.label) for each in Meaning]


class ReadOptionsSerializer(serializers.Serializer[Any]):
    first_out_first = serializers.BooleanField(required=False)
    month_first = serializers.BooleanField(required=False)
    re_entries = serializers.BooleanField(required=False)
    sheet = serializers.CharField(
        max_length=100, required=False, allow_null=True, help_text="Its name, or `*` for all."
    )
    cells = serializers.ChoiceField([each.value for each in Cells], required=False, allow_null=True)


class MeaningSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=2 * MAX_CELL_LENGTH, trim_whitespace=False)
    meaning = serializers.ChoiceField(
        MEANINGS, allow_null=True, help_text="Null has it worked out again."
    )


class RereadingSerializer(ReadOptionsSerializer):
    """Whatever is left out stays as it was. The league remembers `columns` for its next file."""

    columns = serializers.ListSerializer[Any](
        child=MeaningSerializer(), max_length=MAX_COLUMNS_REMEMBERED, required=False
    )


def take_options(sent: dict[str, Any], before: ReadOptions) -> ReadOptions:
    """Remove from `sent` all that it says of the reading, and lay that over `before`."""
    said = {name: sent.pop(name) for name in ReadOptionsSerializer().get_fields() if name in sent}
    columns = {**before.columns, **{e["key"]: e["meaning"] for e in sent.pop("columns", ())}}
    options = msgspec.convert({**msgspec.to_builtins(before), **said}, ReadOptions)
    return replace(options, columns={key: Meaning(each) for key, each in columns.items() if each})


class ColumnSerializer(DerivedSerializer[Column]):
    meaning = serializers.ChoiceField(MEANINGS, allow_null=True)


class ExcerptSerializer(DerivedSerializer[Excerpt]):
    """The first rows of one table."""

    columns = ColumnSerializer(many=True)


class TablesSerializer(serializers.Serializer[Any]):
    options = ReadOptionsSerializer()
    tables = ExcerptSerializer(many=True)


class ReadingChoiceSerializer(DerivedSerializer[Choice]):
    pass


class ReadingQuestionSerializer(DerivedSerializer[Question]):
    """To answer, send one choice's `value` as `option` to `reading/`."""

    choices = ReadingChoiceSerializer(many=True)
    excerpts = ExcerptSerializer(many=True)


class DifferenceSerializer(DerivedSerializer[Difference]):
    """A total in the file that is not what its games come to."""
