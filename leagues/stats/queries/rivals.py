"""How a player has fared against others, in the ranked games that both played."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from leagues.models import League, Player
from leagues.queries.seasons import counted_placings
from leagues.sheets.names import name_key
from leagues.stats.queries.careers import Career, Outing, career_of
from leagues.stats.rules.careers import Tally, finishing_key, tally
from pubpoker.shared.search import words_in

MOST_LISTED = 50


@dataclass(frozen=True)
class Rival:
    player: Player
    tally: Tally


@dataclass(frozen=True)
class Meeting:
    own: Outing
    theirs: Outing


@dataclass(frozen=True)
class HeadToHead:
    own: Career
    theirs: Career
    meetings: list[Meeting]
    """Newest first."""

    @property
    def tally(self) -> Tally:
        pairs = ((each.own.placing, each.theirs.placing) for each in self.meetings)
        return tally(
            (finishing_key(a.place, a.given_points), finishing_key(b.place, b.given_points))
            for a, b in pairs
        )

    @property
    def knockouts(self) -> int:
        """Times that the first player knocked the other out."""
        return sum(_knocked_out(each.own, each.theirs) for each in self.meetings)

    @property
    def knocked_out(self) -> int:
        return sum(_knocked_out(each.theirs, each.own) for each in self.meetings)


def rivals_of(player: Player, leagues: QuerySet[League], search: str = "") -> list[Rival]:
    """Those they have met most or, with a search, anyone in these leagues who has that name.

    Anyone who hides from search is left out.
    """
    counted = counted_placings().filter(entry__league__in=leagues)
    together = counted.filter(game__in=counted.filter(entry__player=player).values("game"))
    keys: defaultdict[str, dict[str, tuple[float, Decimal]]] = defaultdict(dict)
    for who, game, place, given in together.values_list(
        "entry__player", "game", "place", "given_points"
    ):
        keys[who][game] = finishing_key(place, given)
    own = keys.pop(player.pk, {})

    findable = Player.objects.filter(searchable=True)
    people = findable.filter(pk__in=together.values("entry__player"))
    if search:
        called = words_in(search, "name")
        named = findable.filter(called, roster_entries__league__in=leagues)
        first = named.values("pk").distinct()[:MOST_LISTED]
        people = people.filter(called) | Player.objects.filter(pk__in=first)
    rivals = [
        Rival(each, tally((own[game], key) for game, key in keys[each.pk].items()))
        for each in people.exclude(pk=player.pk)
    ]
    return sorted(rivals, key=lambda each: (-each.tally.games, name_key(each.player.name)))


def head_to_head(player: Player, rival: Player, leagues: QuerySet[League]) -> HeadToHead:
    own, theirs = career_of(player, leagues), career_of(rival, leagues)
    by_game = {each.placing.game_id: each for each in theirs.outings}
    both = (each for each in own.outings if each.placing.game_id in by_game)
    return HeadToHead(own, theirs, [Meeting(each, by_game[each.placing.game_id]) for each in both])


def _knocked_out(hunter: Outing, victim: Outing) -> bool:
    return victim.placing.knocked_out_by_id == hunter.placing.entry_id
