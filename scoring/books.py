"""The schemes on offer, and a scheme together with one league's numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import msgspec

from scoring import pub
from scoring.results import Result, ScoredSeason
from scoring.scheme import Parameters, Scheme

SCHEMES: dict[str, Scheme[Any]] = {scheme.key: scheme for scheme in (pub.SCHEME,)}


@dataclass(frozen=True)
class Book:
    scheme: Scheme[Any]
    parameters: Parameters

    def score_season(self, games: Sequence[Result]) -> ScoredSeason:
        return self.scheme.score_season(games, self.parameters)

    def stored_parameters(self) -> dict[str, Any]:
        """Every number spelled out, so that a later change of default rewrites no season."""
        return msgspec.json.decode(msgspec.json.encode(asdict(self.parameters)), type=dict)


def open_book(key: str, parameters: Mapping[str, Any] | None = None) -> Book:
    """The scheme called `key`, with its defaults wherever `parameters` is silent."""
    scheme = SCHEMES[key]
    return Book(scheme, msgspec.convert(parameters or {}, type(scheme.defaults)))
