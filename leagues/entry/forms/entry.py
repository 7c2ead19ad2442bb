"""The three ways to enter a result. Each ends in a `Proposal`, and so in the same preview."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any, ClassVar

import msgspec
from django import forms

from leagues.entry.services.uploads import FileReading, pasted, received
from leagues.models import Draft
from leagues.models.drafts import File
from leagues.sheets.formats import text_to_keep
from leagues.sheets.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from leagues.sheets.names import tidy_name, without_re_entry
from leagues.sheets.proposal import Line, Proposal, ProposedGame, ReadOptions
from leagues.sheets.words import is_unnamed
from pubpoker.ids import ID_LENGTH
from pubpoker.pages.forms import DateInput, sometimes_needed
from scoring.results import Away, Move, MoveReason

FileReader = Callable[[Sequence[File], ReadOptions], FileReading]

GARBLED = "The order did not arrive whole. Try again."


class Tap(msgspec.Struct):
    place: Annotated[int, msgspec.Meta(ge=1, le=MAX_PLAYERS)]
    player: Annotated[str, msgspec.Meta(pattern=rf"^\w{{{ID_LENGTH}}}$")] | None = None
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)] | None = None
    by: Annotated[int, msgspec.Meta(ge=0)] | None = None
    """The index of the tap of whoever knocked them out."""

    @property
    def written(self) -> str | None:
        """A typed name is read as it would be in a pasted list."""
        name = tidy_name(self.name or "")
        if not self.player:
            name = "" if is_unnamed(name) else without_re_entry(name)
        return name or None


class DateForm(forms.Form):
    """The date that a link to the entry page asks for."""

    date = forms.DateField()


class EntryForm(forms.Form):
    way: ClassVar[Draft.Way]

    played_on = sometimes_needed(forms.DateField(label="Played on", widget=DateInput))
    version = forms.IntegerField(
        required=False, min_value=1, max_value=10**6, widget=forms.HiddenInput
    )

    def read(self, reader: FileReader) -> FileReading:
        raise NotImplementedError


class TapForm(EntryForm):
    way = Draft.Way.TAP

    order = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean_order(self) -> list[Tap]:
        try:
            taps = msgspec.json.decode(self.cleaned_data["order"] or "[]", type=list[Tap])
        except msgspec.DecodeError as error:
            raise forms.ValidationError(GARBLED) from error
        if not 0 < len(taps) <= MAX_PLAYERS:
            raise forms.ValidationError(f"Tap the names of up to {MAX_PLAYERS:,} players first.")
        in_order = all(above.place <= below.place for above, below in pairwise(taps))
        if not in_order or any((tap.by or 0) >= len(taps) for tap in taps):
            raise forms.ValidationError(GARBLED)
        return taps

    def read(self, reader: FileReader) -> FileReading:
        lines = tuple(
            Line(
                tap.written,
                tap.place,
                player=tap.player,
                knocked_out_by=tap.by,
            )
            for tap in self.cleaned_data["order"]
        )
        return FileReading((), ReadOptions(), Proposal((ProposedGame(None, lines),)))


class WrittenForm(EntryForm):
    first_out_first = forms.BooleanField(
        label="The first name is the first player out",
        required=False,
        help_text="For a list with no places. Otherwise the winner comes first.",
    )
    month_first = forms.BooleanField(label="Dates have the month first (1/13/2027)", required=False)

    def read(self, reader: FileReader) -> FileReading:
        options = ReadOptions(
            first_out_first=self.cleaned_data["first_out_first"],
            month_first=self.cleaned_data["month_first"],
        )
        return reader([self.written()], options)

    def written(self) -> File:
        raise NotImplementedError


class PasteForm(WrittenForm):
    way = Draft.Way.PASTE

    text = forms.CharField(
        label="The result",
        strip=False,
        help_text="One player to a line, with or without places. Put ? for someone unnamed.",
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "autocapitalize": "words"}),
        error_messages={"required": "Paste or type the players, one to a line."},
    )

    def clean_text(self) -> str:
        return text_to_keep(self.cleaned_data["text"])

    def written(self) -> File:
        return pasted(self.cleaned_data["text"])


class UploadForm(WrittenForm):
    way = Draft.Way.UPLOAD

    file = forms.FileField(
        label="The file",
        allow_empty_file=True,  # The reader says so, in the same words as the API and the command.
        help_text="A spreadsheet, text, a web page or a Tournament Director save, up to 5 MB.",
        error_messages={"required": "Choose a file."},
    )

    def written(self) -> File:
        return received(self.cleaned_data["file"])


FORMS: dict[str, type[EntryForm]] = {form.way: form for form in (TapForm, PasteForm, UploadForm)}


def as_taps(lines: Iterable[Line]) -> list[dict[str, Any]]:
    return [
        {"place": line.place, "player": line.player, "name": line.name, "by": line.knocked_out_by}
        for line in lines
    ]


class MoveForm(forms.Form):
    reason = forms.ChoiceField(
        label="Moved from its usual day",
        required=False,
        choices=[
            ("", "No"),
            (MoveReason.EVENT, "For a club event"),
            (MoveReason.HOLIDAY, "For a public holiday"),
            (MoveReason.POLL, "By a poll of the regulars"),
            (MoveReason.OTHER, "For another reason"),
        ],
    )
    announced_on = sometimes_needed(forms.DateField(label="Move announced on", widget=DateInput))
    was_on = forms.DateField(
        label="Moved from", required=False, widget=DateInput, help_text="If that was another week."
    )
    away_announced_on = forms.DateField(
        label="Out of town, announced on", required=False, widget=DateInput
    )

    prefix = "move"

    @staticmethod
    def initial_for(game: ProposedGame) -> dict[str, Any]:
        moved = vars(game.moved) if game.moved else {}
        return {**moved, "away_announced_on": game.away and game.away.announced_on}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("reason") and not given.get("announced_on") and not self.errors:
            detail = "Say when the move was announced or proposed."
            self.add_error("announced_on", forms.ValidationError(detail, "required"))
        elif (given.get("announced_on") or given.get("was_on")) and not given.get("reason"):
            self.add_error("reason", "Say why it was moved, or clear the dates of the move.")
        return given

    @property
    def is_filled(self) -> bool:
        return any(field.value() for field in self)

    def noted_on(self, options: ReadOptions) -> ReadOptions:
        given = self.cleaned_data
        moved = away = None
        if given["reason"]:
            moved = Move(MoveReason(given["reason"]), given["announced_on"], given["was_on"])
        if given["away_announced_on"]:
            away = Away(given["away_announced_on"])
        return replace(options, moved=moved, away=away)
