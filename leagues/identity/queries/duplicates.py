"""Players who may be one person, and what is known of each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import combinations, islice

from django.db.models import Count, Max, Q, QuerySet

from leagues.identity.rules import (
    ACROSS_LEAGUES,
    STRONG_ACROSS_LEAGUES,
    WITHIN_A_LEAGUE,
    Candidate,
    Likeness,
    likely_pairs,
)
from leagues.models import League, Placing, Player, RosterEntry
from leagues.models.identity import DistinctPair
from leagues.rules.games import GameStatus
from leagues.sheets.names import name_key
from pubpoker.shared.search import words_in

MAX_SUGGESTED = 200
_BATCH = 2000


@dataclass(frozen=True)
class Profile:
    """Enough to judge who someone is."""

    player: Player
    leagues: list[League]
    games: int
    last_played: date | None

    @property
    def league_ids(self) -> list[str]:
        return [league.pk for league in self.leagues]

    @property
    def league_labels(self) -> list[str]:
        return [league.label for league in self.leagues]


@dataclass(frozen=True)
class LikelyDuplicate:
    kept: Profile
    """Whichever has played more."""
    duplicate: Profile
    reason: str
    in_one_league: bool
    """Neither belongs to another, so its organisers can merge them."""


def suggested_in(league: League) -> list[LikelyDuplicate]:
    """The likeliest pairs on a roster. Another league's players are known by name alone."""
    on_roster = RosterEntry.objects.filter(player__roster_entries__league=league)
    own = set(league.home_players.values_list("pk", flat=True))
    candidates = [
        each if each.id in own else Candidate(each.id, each.key, each.leagues)
        for each in _candidates(on_roster)
    ]
    pairs = likely_pairs(candidates, WITHIN_A_LEAGUE)
    ours = (each for each in pairs if each.one.id in own or each.other.id in own)
    return _suggestions(ours, League.objects.filter(pk=league.pk))


def suggested_across(search: str = "") -> list[LikelyDuplicate]:
    """The likeliest pairs that no organiser can merge."""
    entries = RosterEntry.objects.filter(words_in(search, "player__name"))
    pairs = likely_pairs(_candidates(entries), ACROSS_LEAGUES)
    return _suggestions((each for each in pairs if not _in_one_league(each)), League.objects.all())


def likeliest_across() -> list[Likeness]:
    """The head of that list: the pairs with more in common than a name."""
    pairs = likely_pairs(_candidates(RosterEntry.objects.all()), STRONG_ACROSS_LEAGUES)
    return list(islice(_still_open(p for p in pairs if not _in_one_league(p)), MAX_SUGGESTED))


def kept_apart(players: Collection[str]) -> set[frozenset[str]]:
    """The pairs among these ids that were in one game, or that someone has said are two people."""
    games = _games_of(players)
    met = (pair for pair in combinations(games, 2) if games[pair[0]] & games[pair[1]])
    return _distinct(players) | set(map(frozenset, met))


def profiles(players: Iterable[Player], leagues: QuerySet[League]) -> list[Profile]:
    """As far as `leagues` show them."""
    players = list(players)
    published = Q(placings__game__status=GameStatus.PUBLISHED)
    entries = RosterEntry.objects.filter(player__in=players, league__in=leagues).annotate(
        games=Count("placings", filter=published),
        last=Max("placings__game__played_on", filter=published),
    )
    rows = defaultdict(list)
    for entry in entries.select_related("league__venue__region").order_by("-games", "pk"):
        rows[entry.player_id].append(entry)
    return [
        Profile(
            player,
            [row.league for row in rows[player.pk]],
            sum(row.games for row in rows[player.pk]),
            max((row.last for row in rows[player.pk] if row.last), default=None),
        )
        for player in players
    ]


def _candidates(entries: QuerySet[RosterEntry]) -> list[Candidate]:
    rows = entries.values_list(
        "player",
        "league",
        "player__home_league",
        "player__name",
        "player__born_on",
        "player__email",
        "player__phone",
    )
    regions = dict(League.objects.values_list("pk", "venue__region"))
    key_of, set_of = cache(name_key), cache(frozenset[str])
    found: dict[str, Candidate] = {}
    for player, league, home, name, born_on, email, phone in rows.iterator():
        leagues = found[player].leagues | {league} if player in found else set_of((league, home))
        found[player] = Candidate(
            player, key_of(name), leagues, regions.get(home), born_on, email, phone
        )
    return list(found.values())


def _in_one_league(pair: Likeness) -> bool:
    return len(pair.one.leagues | pair.other.leagues) == 1


def _suggestions(pairs: Iterator[Likeness], leagues: QuerySet[League]) -> list[LikelyDuplicate]:
    chosen = list(islice(_still_open(pairs), MAX_SUGGESTED))
    players = Player.objects.filter(pk__in=_ids(chosen))
    known = {each.player.pk: each for each in profiles(players, leagues)}

    def suggestion(pair: Likeness) -> LikelyDuplicate:
        both = known[pair.one.id], known[pair.other.id]
        kept, duplicate = sorted(both, key=lambda each: (-each.games, -len(each.player.name)))
        return LikelyDuplicate(kept, duplicate, pair.reason, _in_one_league(pair))

    return [suggestion(pair) for pair in chosen]


def _still_open(pairs: Iterator[Likeness]) -> Iterator[Likeness]:
    while batch := list(islice(pairs, _BATCH)):
        distinct = _distinct(_ids(batch))
        games = _games_of(_ids(each for each in batch if each.one.leagues & each.other.leagues))
        for pair in batch:
            one, other = pair.one.id, pair.other.id
            if frozenset((one, other)) not in distinct and games[one].isdisjoint(games[other]):
                yield pair


def _ids(pairs: Iterable[Likeness]) -> set[str]:
    return {each.id for pair in pairs for each in (pair.one, pair.other)}


def _distinct(players: Collection[str]) -> set[frozenset[str]]:
    return set(
        map(frozenset, DistinctPair.objects.filter(one__in=players).values_list("one", "other"))
    )


def _games_of(players: Collection[str]) -> defaultdict[str, set[str]]:
    games: defaultdict[str, set[str]] = defaultdict(set)
    placings = Placing.objects.filter(entry__player__in=players).order_by()
    for player, game in placings.values_list("entry__player", "game"):
        games[player].add(game)
    return games
