"""Likely duplicates for the board. Finding them reads every player, so a job does that."""

from dataclasses import dataclass

from django.core.cache import cache

from leagues.identity.queries.duplicates import likeliest_across
from leagues.models import DistinctPair, Player

_KEY = "likely-duplicates"

IdPair = tuple[str, str, str]
"""Two players' ids, and why they are alike."""


@dataclass(frozen=True)
class LikelyPair:
    one: Player
    other: Player
    reason: str


def find_duplicates() -> int:
    """Only ids are kept, and losing them costs nothing but the wait for the next run."""
    pairs = [(each.one.id, each.other.id, each.reason) for each in likeliest_across()]
    cache.set(_KEY, pairs, timeout=None)
    return len(pairs)


def open_duplicates() -> list[IdPair]:
    """Those last found, less any that have since been merged, erased or told apart."""
    pairs: list[IdPair] = cache.get(_KEY, [])
    ids = {pk for *both, _ in pairs for pk in both}
    players = Player.objects.filter(pk__in=ids, merged_into=None, erased_on=None)
    present = set(players.order_by().values_list("pk", flat=True))
    distinct = DistinctPair.objects.filter(one__in=present).values_list("one", "other")
    apart = set(map(frozenset, distinct))
    return [
        (one, other, reason)
        for one, other, reason in pairs
        if {one, other} <= present and frozenset((one, other)) not in apart
    ]


def with_players(pairs: list[IdPair]) -> list[LikelyPair]:
    players = Player.objects.select_related("home_league__venue__region")
    found = players.in_bulk({pk for *both, _ in pairs for pk in both})
    return [
        LikelyPair(found[one], found[other], reason)
        for one, other, reason in pairs
        if one in found and other in found
    ]
