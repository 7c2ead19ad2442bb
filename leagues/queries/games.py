"""One game: who finished where, and what has happened to it since."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from leagues.models import CorrectionRequest, Game, GameVersion, Placing, Player
from leagues.queries.names import labels_in, labels_in_each
from leagues.rules.changes import describe_changes
from leagues.rules.overrides import PUBLIC_WORDS
from scoring.casa import BOUNTY
from scoring.results import Result


@dataclass(frozen=True)
class HistoryEntry:
    version: GameVersion
    changes: list[str]

    @property
    def rules_set_aside(self) -> list[str]:
        return [PUBLIC_WORDS[code] for code in self.version.overridden]


@dataclass(frozen=True)
class SheetRow:
    placing: Placing
    collector: str
    """The name of whoever knocked them out."""
    bounties: list[tuple[str, Decimal]]
    """Whose they collected, and what each was worth."""


def score_sheet(game: Game) -> list[SheetRow]:
    placings = list(game.placings.select_related("entry__player"))
    entries = [placing.entry for placing in placings if placing.entry]
    by_player = labels_in(game.league)
    by_entry = {entry.pk: by_player[entry.player_id] for entry in entries}

    def row(placing: Placing) -> SheetRow:
        own = {placing.entry.player_id: "their own"} if placing.entry else {}
        taken = [part for part in placing.parts if part.label == BOUNTY]
        names = [
            own.get(p.player or "") or by_player.get(p.player or "", "someone unnamed")
            for p in taken
        ]
        collector = by_entry.get(placing.knocked_out_by_id or 0, "")
        return SheetRow(
            placing, collector, list(zip(names, (p.points for p in taken), strict=True))
        )

    return [row(placing) for placing in placings]


def history(game: Game) -> list[HistoryEntry]:
    """Every version, oldest first, with how it differs from the one before."""
    versions = list(game.versions.select_related("actor"))
    results = [version.result for version in versions]
    names = _names(results) | labels_in(game.league)
    return [
        HistoryEntry(version, describe_changes(before, after, names))
        for version, before, after in zip(versions, [results[0], *results], results, strict=False)
    ]


def requested_changes(
    requests: Iterable[CorrectionRequest],
) -> list[tuple[CorrectionRequest, list[str]]]:
    """What each request would have done to its game as that stood when it was made."""
    requests = list(requests)
    versions = GameVersion.objects.filter(game__in=[request.game_id for request in requests])
    by_game = defaultdict(list)
    for version in versions.order_by("number"):
        by_game[version.game_id].append(version)
    stood = {request: _as_at(by_game[request.game_id], request.asked_at) for request in requests}
    names = _names([*stood.values(), *filter(None, (request.result for request in requests))])
    labels = labels_in_each(request.league.pk for request in requests)
    return [
        (request, describe_changes(stood[request], wanted, names | labels[request.league.pk]))
        if (wanted := request.result)
        else (request, ["Withdraw the game"])
        for request in requests
    ]


def _as_at(versions: Sequence[GameVersion], when: datetime) -> Result:
    return next((each for each in reversed(versions) if each.at <= when), versions[0]).result


def _names(results: Iterable[Result]) -> dict[str, str]:
    ids = {finish.player for result in results for finish in result.finishes}
    # A newcomer who was corrected out of their only game is no longer a player.
    removed = dict.fromkeys(filter(None, ids), "A name entered by mistake")
    return removed | dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
