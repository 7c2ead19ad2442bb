"""Links that leave the site: absolute addresses, and tokens that stand in for signing in."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter
from typing import Generic, TypeVar

from django.conf import settings
from django.core.signing import BadSignature, Signer, TimestampSigner
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

SEPARATOR = "."


def absolute(path: str) -> str:
    """A link that works from mail. It never depends on a request's Host header."""
    return f"{settings.SITE_URL}{path}"


def id_in(token: str) -> str:
    """The id that a token claims to be for, unverified."""
    return token.partition(SEPARATOR)[0]


@dataclass(frozen=True)
class RowSigner(Generic[Row]):
    """Makes and checks one kind of token. A token is a row's signed id, and is stored nowhere."""

    salt: Callable[[Row], str]
    """Changing what this returns for a row revokes the tokens that were sent for it."""
    lifetime: timedelta | None = None
    id_field: str = "pk"

    def sign(self, row: Row) -> str:
        return self._signer(row).sign(attrgetter(self.id_field.replace("__", "."))(row))

    def find(self, token: str, rows: QuerySet[Row]) -> Row | None:
        """None if the token is forged, expired or revoked, or is for none of those rows."""
        row = rows.filter(**{self.id_field: id_in(token)}).first()
        return row if row and self.is_valid(token, row) else None

    def is_valid(self, token: str, row: Row) -> bool:
        limit = {"max_age": self.lifetime} if self.lifetime else {}
        try:
            self._signer(row).unsign(token, **limit)
        except BadSignature:
            return False
        return True

    def _signer(self, row: Row) -> Signer:
        kind = TimestampSigner if self.lifetime else Signer
        return kind(salt=self.salt(row), sep=SEPARATOR)
