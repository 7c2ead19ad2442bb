"""Who is kept out of which games by a suspension or a bar."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

CANNOT_BE_ENTERED = "cannot_be_entered"


@dataclass(frozen=True)
class Ban:
    player: str
    league: str
    starts_on: date
    ends_on: date | None = None
    """Its last day. A bar has none."""
    everywhere_from: date | None = None
    """The day from which head office has extended it to every pub, and to the finals."""

    def holds(self, on: date, league: str | None, *, pub: bool) -> bool:
        if on < self.starts_on or (self.ends_on and on > self.ends_on):
            return False
        extended = self.everywhere_from is not None and on >= self.everywhere_from
        return league == self.league or (pub and extended)


def kept_out(bans: Iterable[Ban], on: date, league: str | None, *, pub: bool = True) -> set[str]:
    """`league` is the one played in or qualified from, and `pub` says that it feeds the finals."""
    return {ban.player for ban in bans if ban.holds(on, league, pub=pub)}


@dataclass(frozen=True)
class SeasonBans:
    league: str = ""
    pub: bool = False
    bans: tuple[Ban, ...] = ()
    on_record: frozenset[tuple[str, date, int]] = frozenset()
    """(player, date, game number) for results that stand, and so can still be corrected."""

    def kept_out_of(self, played_on: date, number: int) -> set[str]:
        players = kept_out(self.bans, played_on, self.league, pub=self.pub)
        return {each for each in players if (each, played_on, number) not in self.on_record}
