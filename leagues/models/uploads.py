"""Files on their way in, kept so that a question about them needs no second upload."""

from hashlib import sha256

import msgspec
from django.db import models
from django.utils import timezone

from leagues.models.leagues import League
from leagues.sheets.proposal import Proposal, ReadOptions
from leagues.sheets.questions import Question
from pubpoker.ids import Identified

File = tuple[str, bytes]
"""Its name, which is empty for pasted text, and its content."""


def fingerprint_of(*values: object) -> str:
    """A preview's page posts this back, so that only what was seen is published."""
    return sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


class StoredProposal(Identified):
    """Games as they were written, with the answers so far about their names."""

    content = models.JSONField(default=dict)
    answers = models.JSONField(default=dict, help_text="Who each doubtful name is.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def proposal(self) -> Proposal:
        return msgspec.convert(self.content, Proposal)


class Upload(StoredProposal):
    """What a draft and an import share. All of it holds names, so it goes once it is published."""

    packed_files = models.BinaryField(default=b"")
    options = models.JSONField(default=dict, help_text="How the organiser said to read them.")
    asking = models.JSONField(null=True, help_text="What must be answered before they can be read.")

    class Meta:
        abstract = True

    @property
    def files(self) -> list[File]:
        packed = self.packed_files
        return msgspec.msgpack.decode(packed, type=list[File]) if packed else []

    @property
    def read_options(self) -> ReadOptions:
        return msgspec.convert(self.options, ReadOptions)

    @property
    def question(self) -> Question | None:
        return msgspec.convert(self.asking, Question | None)

    def forget_names(self) -> None:
        self.packed_files, self.options, self.asking = b"", {}, None
        self.content, self.answers = {}, {}


class ColumnMemory(models.Model):
    """What a league has said that its files' columns mean."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    meanings = models.JSONField(default=dict, help_text="By the column's key.")

    class Meta:
        verbose_name_plural = "column memories"

    def __str__(self) -> str:
        return f"the columns of league {self.pk}"
