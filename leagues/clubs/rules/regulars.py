"""Who is a regular player, and so has a vote in a poll."""

from collections.abc import Mapping
from dataclasses import dataclass

from pubpoker.shared.phrases import counted, ordinal
from scoring.casa import CasaParameters


@dataclass(frozen=True)
class Attendance:
    """One season's matches that count."""

    held: int
    played: Mapping[str, int]


@dataclass(frozen=True)
class Standing:
    """Where one player stands against the two tests."""

    played: int
    held: int
    last_season: bool
    """The matches are last season's, as this one has had too few."""
    rank: int | None
    parameters: CasaParameters

    @property
    def by_attendance(self) -> bool:
        return self.held > 0 and 100 * self.played >= self.parameters.regular_percent * self.held

    @property
    def by_rank(self) -> bool:
        return self.rank is not None and self.rank <= self.parameters.regular_ranks

    @property
    def regular(self) -> bool:
        return self.by_attendance or self.by_rank

    @property
    def reason(self) -> str:
        matches = counted(self.held, "match", "matches")
        played = (
            f"Played {self.played} of {'last' if self.last_season else 'this'} season's {matches}"
        )
        share = f"{self.parameters.regular_percent}%"
        top = f"the top {self.parameters.regular_ranks}"
        ranked = f"Ranked {ordinal(self.rank)}, in {top}." if self.rank and self.by_rank else ""
        if self.by_attendance:
            return f"{played}, which is {share} or more. {ranked}".strip()
        if not self.held:
            return ranked or "No match has counted yet."
        return ranked or f"{played}, which is under {share}, and is not in {top}."


def standing_of(
    player: str,
    present: Attendance,
    previous: Attendance | None,
    ranks: Mapping[str, int],
    parameters: CasaParameters,
) -> Standing:
    tested = previous if previous and present.held < parameters.regular_matches else present
    played = tested.played.get(player, 0)
    return Standing(played, tested.held, tested is previous, ranks.get(player), parameters)
