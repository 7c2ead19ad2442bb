"""Short random ids, so that no address gives away a row number or can be guessed."""

from django.db import models
from django.utils.crypto import get_random_string

from pubpoker.shared.models import QuickModel

ID_LENGTH = 10
# No vowels, so no words, and none of the characters that are misread for one another.
_ALPHABET = "bcdfghjkmnpqrstvwxyz23456789"


def new_id() -> str:
    return get_random_string(ID_LENGTH, _ALPHABET)


class Identified(QuickModel):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)

    class Meta:
        abstract = True
