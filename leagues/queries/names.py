"""Players' and leagues' display names, with namesakes told apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from leagues.access import Reader, listed_for
from leagues.models import League, Placing, Player, RosterEntry, Venue
from leagues.rules.games import GameStatus
from leagues.rules.matching import is_full_name
from leagues.rules.people import Person, told_apart
from leagues.sheets.names import name_key
from pubpoker.shared.folding import fold
from pubpoker.shared.prepared import Given, Prepared
from pubpoker.shared.search import words_in

_LABELS = "_player_labels"
PERSON_COLUMNS = ("player", "player__name", "player__born_on", "note")
_ROSTER = Prepared(
    RosterEntry.objects.filter(league=Given("league")).order_by("pk").values_list(*PERSON_COLUMNS)
)


def people_of(league: League) -> list[Person]:
    """The roster to match names against: with its aliases, and with namesakes told apart."""
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    for player, name in league.aliases.values_list("entry__player", "name"):
        aliases[player].append(name)
    standing = Placing.objects.filter(entry=OuterRef("pk")).exclude(
        game__status=GameStatus.WITHDRAWN
    )
    unplayed = league.roster.filter(~Exists(standing), came_with_result=True)
    provisional = set(unplayed.values_list("player", flat=True))
    # In order of joining, so that a newcomer changes nobody's number.
    rows = league.roster.order_by("pk").values_list(*PERSON_COLUMNS)
    return told_apart(
        Person(pk, name, born_on, note, tuple(aliases[pk]), pk in provisional)
        for pk, name, born_on, note in rows
    )


def namesakes_in_town(league: League, names: Iterable[str]) -> list[Person]:
    """Players of these names at the town's other pubs, with no more than a visitor could find."""
    keys = set(filter(is_full_name, map(name_key, names)))
    if not (keys and league.feeds_finals and league.venue):
        return []
    town = league.venue.town
    towns = Venue.objects.filter(words_in(town, "town")).values_list("pk", "town") if town else []
    venues = [league.venue.pk, *(pk for pk, other in towns if fold(other) == fold(town))]
    leagues = League.objects.feeding_finals().filter(
        venue__in=venues, visibility=League.Visibility.PUBLIC
    )
    entries = RosterEntry.objects.filter(league__in=leagues, player__searchable=True).exclude(
        player__in=league.roster.values("player")
    )
    # Newest first, so that of a player's leagues it is their first that is kept.
    rows = entries.order_by("-pk").values_list("player", "player__name", "league__name")
    found = {
        pk: Person(pk, name, note=f"plays at {where}")
        for pk, name, where in rows
        if name_key(name) in keys
    }
    return list(found.values())


def labels_in(league: League) -> dict[str, str]:
    """Player's id → the name to show. That is "Tom B (2)" where the roster has two Tom Bs."""
    return _labels(_ROSTER.all(league=league.pk))


def page_labels(league: League) -> dict[str, str]:
    """`labels_in`, read once however often a page asks."""
    if _LABELS not in vars(league):
        vars(league)[_LABELS] = labels_in(league)
    labels: dict[str, str] = vars(league)[_LABELS]
    return labels


def labels_in_each(leagues: Iterable[str]) -> defaultdict[str, dict[str, str]]:
    """League's id → its `labels_in`, in one query."""
    rosters = defaultdict(list)
    entries = RosterEntry.objects.filter(league__in=set(leagues)).order_by("pk")
    for league, *person in entries.values_list("league", *PERSON_COLUMNS):
        rosters[league].append(person)
    return defaultdict(dict, {league: _labels(people) for league, people in rosters.items()})


def _labels(people: Iterable[Sequence[Any]]) -> dict[str, str]:
    return {person.id: person.label for person in told_apart(starmap(Person, people))}


def labels_across(players: Iterable[str], reader: Reader) -> dict[str, str]:
    """The same for players of many leagues, whose namesakes are told apart by their home league."""
    # In order of joining, so that one league's namesakes are numbered as its roster has them.
    at_home = RosterEntry.objects.filter(player=OuterRef("pk"), league=OuterRef("home_league"))
    found = Player.objects.filter(pk__in=set(players)).order_by(
        Subquery(at_home.values("pk")), "pk"
    )
    rows = list(found.values_list("pk", "name", "home_league"))
    sharing = Counter(name_key(name) for _, name, _ in rows)
    wanted = {home for _, name, home in rows if sharing[name_key(name)] > 1}
    homes = _home_notes(listed_for(reader).filter(pk__in=wanted).select_related("venue__region"))
    people = (Person(pk, name, note=homes.get(home, "")) for pk, name, home in rows)
    return {person.id: person.label for person in told_apart(people)}


def league_labels(leagues: Iterable[str]) -> dict[str, str]:
    """League's id → its name and where it is."""
    found = League.objects.filter(pk__in=leagues).select_related("venue__region")
    return {league.pk: league.label for league in found}


def _home_notes(leagues: QuerySet[League]) -> dict[str, str]:
    """A league's name, and where it is if another of these has that name too."""
    sharing = Counter(name_key(league.name) for league in leagues)
    return {
        league.pk: f"{league.name}, {league.venue.location}"
        if league.venue and sharing[name_key(league.name)] > 1
        else league.name
        for league in leagues
    }


def in_name_order(entries: Iterable[RosterEntry]) -> list[str]:
    return [each.player_id for each in sorted(entries, key=lambda e: name_key(e.player.name))]
