"""A player's record across leagues, and against other players. Only ranked games count."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from leagues.models import Game, League, Placing, Player, Season
from leagues.queries.players import SeasonRecord, record
from leagues.queries.seasons import counted_placings
from leagues.queries.tables import FORM_GAMES, RecentResult
from leagues.rules.games import GameStatus
from leagues.sheets.names import name_key
from leagues.stats.rules import FinishesAbove, Streak, finishing_key, streak, tally
from pubpoker.shared.search import words_in

BEST_FINISHES = 3


MOST_LISTED = 50


@dataclass(frozen=True)
class Appearance:
    season: Season
    placing: Placing
    players: int

    @property
    def podium(self) -> bool:
        return RecentResult(True, self.placing.place).podium


@dataclass(frozen=True)
class Career:
    seasons: list[SeasonRecord]
    """Newest first."""
    appearances: list[Appearance]
    """Newest first."""
    attending: Streak
    """Games of one league in a row."""

    @property
    def games_played(self) -> int:
        return len(self.appearances)

    @property
    def seasons_played(self) -> int:
        return len(self.seasons)

    @property
    def travels(self) -> bool:
        """They have played in more than one league."""
        return len({each.standing.season.league_id for each in self.seasons}) > 1

    @property
    def wins(self) -> int:
        return sum(each.placing.place == 1 for each in self.appearances)

    @property
    def podiums(self) -> int:
        return sum(each.podium for each in self.appearances)

    @property
    def winning(self) -> Streak:
        return streak(each.placing.place == 1 for each in reversed(self.appearances))

    @property
    def placing(self) -> Streak:
        """Top-three finishes in a row."""
        return streak(each.podium for each in reversed(self.appearances))

    @property
    def recent(self) -> list[Appearance]:
        return self.appearances[:FORM_GAMES]

    @property
    def best(self) -> list[Appearance]:
        """The highest places, and of those the biggest fields."""
        placed = [each for each in self.appearances if each.placing.place]
        return sorted(placed, key=lambda each: (each.placing.place, -each.players))[:BEST_FINISHES]

    @property
    def finishes(self) -> dict[int, int]:
        """Place → times, best first."""
        places = (each.placing.place for each in self.appearances)
        return dict(sorted(Counter(filter(None, places)).items()))


@dataclass(frozen=True)
class Rival:
    player: Player
    tally: FinishesAbove


@dataclass(frozen=True)
class Meeting:
    own: Appearance
    theirs: Appearance


@dataclass(frozen=True)
class HeadToHead:
    own: Career
    theirs: Career
    meetings: list[Meeting]
    """Newest first."""

    @property
    def tally(self) -> FinishesAbove:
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


def played_in(leagues: QuerySet[League], *players: Player) -> QuerySet[League]:
    """By id, or else each query would list every league that the reader can see."""
    theirs = leagues.filter(roster__player__in=players).order_by().values_list("pk", flat=True)
    return League.objects.filter(pk__in=list(theirs))


def career_of(player: Player, leagues: QuerySet[League]) -> Career:
    seasons = record(player, leagues)
    appearances = [
        Appearance(each.standing.season, placing, placing.players)  # type: ignore[attr-defined]
        for each in seasons
        for placing in each.placings
        if placing.game.ranked
    ]
    appearances.sort(key=lambda each: (each.placing.game.played_on, each.placing.game.number))
    return Career(seasons, appearances[::-1], _attending(appearances))


def rivals_of(player: Player, leagues: QuerySet[League], search: str = "") -> list[Rival]:
    """Those they have met most or, with a search, anyone in these leagues who has that name.

    Anyone who hides from search is left out.
    """
    counted = counted_placings().filter(entry__league__in=played_in(leagues, player))
    together = counted.filter(game__in=counted.filter(entry__player=player).values("game"))
    keys: defaultdict[str, dict[str, tuple[float, Decimal]]] = defaultdict(dict)
    for who, game, place, given in together.values_list(
        "entry__player", "game", "place", "given_points"
    ):
        keys[who][game] = finishing_key(place, given)
    own = keys.pop(player.pk, {})

    findable = Player.objects.filter(searchable=True)
    people = findable.filter(pk__in=list(keys))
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
    leagues = played_in(leagues, player, rival)
    own, theirs = career_of(player, leagues), career_of(rival, leagues)
    by_game = {each.placing.game_id: each for each in theirs.appearances}
    both = (each for each in own.appearances if each.placing.game_id in by_game)
    return HeadToHead(own, theirs, [Meeting(each, by_game[each.placing.game_id]) for each in both])


def _attending(appearances: list[Appearance]) -> Streak:
    played = {each.placing.game_id for each in appearances}
    games = Game.objects.filter(
        season__league__in={each.season.league_id for each in appearances},
        status=GameStatus.PUBLISHED,
        unranked_because="",
    )
    by_league: defaultdict[str, list[bool]] = defaultdict(list)
    for league, game in games.values_list("season__league", "pk"):
        by_league[league].append(game in played)
    return streak(*by_league.values())


def _knocked_out(hunter: Appearance, victim: Appearance) -> bool:
    return victim.placing.knocked_out_by_id == hunter.placing.entry_id
