"""Reading files for a league, the same for this week's result as for ten years of them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from leagues.entry.services.memory import remembered
from leagues.models import Draft, League
from leagues.models.drafts import File, Upload
from leagues.models.imports import Import
from leagues.queries.names import people_of
from leagues.rules.mentions import Mentions
from leagues.services.closed_drafts import close_for_erasure
from leagues.sheets.formats import file_to_keep, text_to_keep
from leagues.sheets.limits import MAX_BYTES
from leagues.sheets.names import tidy_name
from leagues.sheets.proposal import Proposal, ReadOptions
from leagues.sheets.questions import Excerpt, Question, Unclear
from leagues.sheets.reading import excerpts, open_sheets, read_files
from leagues.sheets.sheet import Sheet
from pubpoker.shared.problems import Refused
from scoring.scheme import Feature

UNRECOVERABLE = frozenset({"empty_file", "too_large", "too_many_rows", "wrong_format"})
"""Refusals that no layout could mend."""


@dataclass(frozen=True)
class FileReading:
    """With no games, the proposal's errors say why."""

    files: Sequence[File]
    options: ReadOptions
    proposal: Proposal
    is_refusal: bool = False
    question: Question | None = None

    def checked(self, check: Callable[[Proposal], Proposal]) -> "FileReading":
        """If `check` refuses a table's games, it is kept with none: another layout may pass."""
        try:
            return replace(self, proposal=check(self.proposal))
        except Refused as refused:
            if not has_table(self.files):
                raise
            return replace(self, proposal=Proposal((), refused.problems))

    def copy_to(self, upload: Upload) -> None:
        upload.packed_files = msgspec.msgpack.encode(self.files) if self.files else b""
        upload.options = msgspec.to_builtins(self.options)
        upload.asking = msgspec.to_builtins(self.question)
        upload.content, upload.saved_at = msgspec.to_builtins(self.proposal), timezone.now()


def as_sent(file: UploadedFile) -> File:
    # One byte over is enough for the reader to refuse it.
    return tidy_name(file.name or "") or "The file", file.read(MAX_BYTES + 1)


def received(file: UploadedFile) -> File:
    """Results, without their players' contact details."""
    name, data = as_sent(file)
    return name, file_to_keep(data)


def pasted(text: str) -> File:
    return "", text_to_keep(text).encode(errors="replace")


@dataclass(frozen=True)
class Reader:
    """Reads files with what a league or a final knows."""

    today: date
    knowledge: ReadOptions
    """Its names, features and currency, and the columns and layouts that it remembers."""

    def in_full(self, options: ReadOptions) -> ReadOptions:
        known = self.knowledge
        return replace(
            options,
            known_names=known.known_names,
            features=known.features,
            currency=known.currency,
            time_zone=known.time_zone,
            layouts=(*known.layouts, *options.layouts),
        )

    def read(self, files: Sequence[File], options: ReadOptions) -> FileReading:
        try:
            proposal = read_files(_named(files), self.in_full(options), today=self.today)
        except Refused as refused:
            question = refused.question if isinstance(refused, Unclear) else None
            nothing = Proposal((), refused.problems)
            return FileReading(files, options, nothing, is_refusal=True, question=question)
        return FileReading(files, options, proposal)

    def read_first(self, files: Sequence[File], options: ReadOptions) -> FileReading:
        """Refuses only what is beyond an answer, or a layout, to put right."""
        options = replace(options, columns={**self.knowledge.columns, **options.columns})
        reading = self.read(files, options)
        errors = reading.proposal.errors
        if not reading.is_refusal or reading.question:
            return reading
        is_beyond_help = any(each.code in UNRECOVERABLE for each in errors)
        if is_beyond_help or not has_table(files):
            raise Refused(*errors)
        return reading


def reader_for(league: League, features: frozenset[Feature], currency: str = "") -> Reader:
    """`currency` is a season's, which its league may since have changed."""
    known = (name for p in people_of(league) for name in (p.name, p.label, *p.aliases))
    knowledge = replace(
        remembered(league),
        known_names=tuple(known),
        features=features,
        currency=currency or league.book.currency,
        time_zone=league.time_zone,
    )
    return Reader(league.today, knowledge)


def first_reading(
    league: League,
    files: Sequence[File],
    options: ReadOptions,
    features: frozenset[Feature],
    currency: str = "",
) -> FileReading:
    return reader_for(league, features, currency).read_first(files, options)


def read(
    league: League,
    files: Sequence[File],
    options: ReadOptions,
    features: frozenset[Feature],
    currency: str = "",
) -> FileReading:
    return reader_for(league, features, currency).read(files, options)


def sheets_in(files: Sequence[File]) -> list[Sheet]:
    """Those that hold anything, of the files that can be opened."""
    sheets = []
    for name, data in _named(files):
        with suppress(Refused):
            sheets += [sheet for sheet in open_sheets(name, data) if sheet.rows]
    return sheets


def has_table(files: Sequence[File]) -> bool:
    return any(sheet.width > 1 for sheet in sheets_in(files))


def _named(files: Sequence[File]) -> Sequence[File]:
    """Among files, pasted text needs a name by which a layout or a message can point to it."""
    return [(name or "Pasted text", data) for name, data in files] if len(files) > 1 else files


def table_excerpts(
    files: Sequence[File], options: ReadOptions, features: frozenset[Feature]
) -> list[Excerpt]:
    """The first rows of each table whose columns can be set by hand."""
    try:
        found = excerpts(files, replace(options, features=features)) if files else []
    except Refused:
        return []
    return [each for each in found if len(each.columns) > 1]


@transaction.atomic
def forget_unfinished(league_id: str, mentions: Mentions, ids: Collection[str] = ()) -> None:
    """For an erasure: delete the drafts and imports that name someone, since files stay whole."""

    def names_them(upload: Upload, text: str = "") -> bool:
        answered = str(upload.answers)
        written = chain(text.splitlines(), typed_names(upload.content), cells_in(upload.files))
        return any(pk in answered for pk in ids) or mentions.found_in(written)

    drafts = Draft.objects.filter(season__league=league_id, result_path="")
    named = drafts.filter(pk__in=[each.pk for each in drafts if names_them(each, each.text)])
    close_for_erasure(named)
    imports = Import.objects.filter(league=league_id)
    for unfinished in imports.filter(state=Import.State.DRAFT):
        if names_them(unfinished):
            unfinished.delete()
    for running in imports.filter(state__in=Import.IN_PROGRESS):
        running.forget_names()  # Its job works from ids.
        running.save(update_fields=Import.HOLD_NAMES)


def typed_names(content: Mapping[str, Any]) -> Iterator[str]:
    """In a stored proposal. Someone who was picked from the roster is known by their id."""
    games = msgspec.convert(content, Proposal).games if content else ()
    return (line.name for game in games for line in game.lines if line.name and not line.player)


def cells_in(files: Sequence[File]) -> Iterator[str]:
    """Of every sheet and column, whether or not it was read, and each row as a whole."""
    for name, data in files:
        yield name
        try:
            sheets = open_sheets(name, data)
        except Refused:
            yield from data.decode(errors="replace").splitlines()
            continue
        for row in (row for sheet in sheets for row in (*sheet.rows, *sheet.lines)):
            yield from (*row.cells, row.as_typed, " ".join(row.cells))
