"""Players who may be one person, as when two pubs each add them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from leagues.models import Placing, Player
from leagues.sheets.names import name_key, similar_keys


def namesakes(players: Iterable[Player]) -> list[tuple[Player, Player]]:
    """Pairs with like names, unless their birth dates differ or they have met in a game."""
    pairs = [
        (one, other)
        for one, other in _alike(players)
        if not (one.born_on and other.born_on) or one.born_on == other.born_on
    ]
    placings = Placing.objects.filter(entry__player__in={each for pair in pairs for each in pair})
    games: defaultdict[str, set[str]] = defaultdict(set)
    for player, game in placings.values_list("entry__player", "game"):
        games[player].add(game)
    return [(one, other) for one, other in pairs if games[one.pk].isdisjoint(games[other.pk])]


def _alike(players: Iterable[Player]) -> Iterator[tuple[Player, Player]]:
    earlier: dict[str, list[Player]] = {}
    for player in sorted(players, key=lambda each: (each.name, each.pk)):
        key = name_key(player.name)
        for near in (key, *similar_keys(key, earlier)):
            yield from ((each, player) for each in earlier.get(near, ()))
        earlier.setdefault(key, []).append(player)
