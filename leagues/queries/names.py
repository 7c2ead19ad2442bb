"""What a league calls its players."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Case, Value, When

from leagues.access import Reader, listed_for
from leagues.models import League, Player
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


def labels_across(players: Iterable[str], reader: Reader) -> dict[str, str]:
    """The same for players of many leagues, whose namesakes are told apart by their home league."""
    rows = Player.objects.filter(pk__in=set(players)).annotate(
        home=Case(
            When(home_league__in=listed_for(reader), then="home_league__name"), default=Value("")
        )
    )
    people = (
        Person(pk, name, note=home) for pk, name, home in rows.values_list("pk", "name", "home")
    )
    return {person.id: person.label for person in told_apart(people)}


def _roster(league: League, aliases: Mapping[str, list[str]]) -> list[Person]:
    # In order of joining, so that a newcomer changes nobody's number.
    rows = league.roster.order_by("pk").values_list(
        "player", "player__name", "player__born_on", "note"
    )
    return told_apart(Person(*row, tuple(aliases.get(row[0], ()))) for row in rows)
