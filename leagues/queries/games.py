"""One game: who finished where, and what has happened to it since."""

from collections.abc import Iterable
from dataclasses import dataclass

from leagues.models import CorrectionRequest, Game, GameVersion, Player
from leagues.rules.changes import describe_changes
from leagues.rules.overrides import PUBLIC_WORDS
from scoring.results import Result


@dataclass(frozen=True)
class Happening:
    version: GameVersion
    changes: list[str]

    @property
    def rules_set_aside(self) -> list[str]:
        return [PUBLIC_WORDS[code] for code in self.version.overridden]


def history(game: Game) -> list[Happening]:
    """Every version, oldest first, with how it differs from the one before."""
    versions = list(game.versions.select_related("actor"))
    results = [version.result for version in versions]
    names = _names(results)
    return [
        Happening(version, describe_changes(before, after, names))
        for version, before, after in zip(versions, [results[0], *results], results, strict=False)
    ]


def requested_changes(
    requests: Iterable[CorrectionRequest],
) -> list[tuple[CorrectionRequest, list[str]]]:
    """What each waiting request would do to its game."""
    requests = list(requests)
    versions = GameVersion.objects.filter(game__in=[request.game_id for request in requests])
    current = {version.game_id: version.result for version in versions.order_by("number")}
    names = _names([*current.values(), *filter(None, (request.result for request in requests))])
    return [
        (request, describe_changes(current[request.game_id], wanted, names))
        if (wanted := request.result)
        else (request, ["Withdraw the game"])
        for request in requests
    ]


def _names(results: Iterable[Result]) -> dict[str, str]:
    ids = {finish.player for result in results for finish in result.finishes}
    return dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
