"""What a league calls its players."""

from collections import defaultdict
from collections.abc import Mapping

from leagues.models import League
from leagues.rules.people import Person, told_apart

_LABELS = "_player_labels"


def people_of(league: League) -> list[Person]:
    """The roster to match names against: with its aliases, and with namesakes told apart."""
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    for player, name in league.aliases.values_list("entry__player", "name"):
        aliases[player].append(name)
    return _roster(league, aliases)


def labels_in(league: League) -> dict[str, str]:
    """Player's id → the name to show. That is "Tom B (2)" where the roster has two Tom Bs."""
    return {person.id: person.label for person in _roster(league, {})}


def page_labels(league: League) -> dict[str, str]:
    """`labels_in`, read once however often a page asks."""
    if _LABELS not in vars(league):
        vars(league)[_LABELS] = labels_in(league)
    labels: dict[str, str] = vars(league)[_LABELS]
    return labels


def _roster(league: League, aliases: Mapping[str, list[str]]) -> list[Person]:
    # In order of joining, so that a newcomer changes nobody's number.
    rows = league.roster.order_by("pk").values_list(
        "player", "player__name", "player__born_on", "note"
    )
    return told_apart(Person(*row, tuple(aliases.get(row[0], ()))) for row in rows)
