"""What the front page shows. It is the same for every reader, so it holds only public leagues."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from leagues import access
from leagues.models import Game, League, Placing, Round, RoundTotal, Season
from leagues.queries.names import labels_in_each
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WEEK
from leagues.stats.queries.round_tables import RoundRow, RoundTable, started_rounds
from leagues.stats.queries.schedule import in_play, next_games

GAMES_SHOWN = 6
WINS_SHOWN = 6
LEADERS_SHOWN = 5


@dataclass(frozen=True)
class Listing:
    league: League
    on: date
    in_play: bool

    @property
    def is_tonight(self) -> bool:
        return self.in_play or self.on == self.league.today


class _Slot(NamedTuple):
    """Enough of a listing to put it in order."""

    league: str
    on: date
    starts_at: time
    is_tonight: bool


@dataclass(frozen=True)
class Win:
    game: Game
    winners: list[str]


@dataclass(frozen=True)
class WhatsOn:
    tonight: list[Listing]
    """Games in play come first."""
    later: list[Listing]
    """The next to come, in whatever room tonight's leave."""
    more_tonight: int
    wins: list[Win]
    round: Round | None
    """The latest with a result."""
    leaders: list[RoundRow]


def public_leagues() -> QuerySet[League]:
    return access.listed_for(AnonymousUser())


def runs_pubs() -> bool:
    """As far as a visitor can tell."""
    return public_leagues().exclude(status=League.Status.LEFT).filter(venue__isnull=False).exists()


def whats_on() -> WhatsOn:
    listings, on_tonight = _listings(public_leagues())
    tonight = [each for each in listings if each.is_tonight]
    round_ = (
        started_rounds().filter(Exists(RoundTotal.objects.filter(round=OuterRef("pk")))).first()
    )
    return WhatsOn(
        tonight=tonight,
        later=[each for each in listings if not each.is_tonight],
        more_tonight=on_tonight - len(tonight),
        wins=_latest_wins(),
        round=round_,
        leaders=RoundTable(round_)[:LEADERS_SHOWN] if round_ else [],
    )


def _listings(leagues: QuerySet[League]) -> tuple[list[Listing], int]:
    """The first few, and how many there are tonight in all."""
    playing = in_play()
    zones = leagues.order_by().values_list("time_zone", flat=True).distinct()
    today = {zone: timezone.localdate(timezone=ZoneInfo(zone)) for zone in zones}
    # On a large site, tonight's games fill the list and most leagues need not be read.
    likely, found = leagues.filter(_may_play(today, playing)), []
    if likely.count() >= GAMES_SHOWN:
        found = _slots(likely, today, playing, within=DAY)
    if sum(each.is_tonight for each in found) < GAMES_SHOWN:
        found = _slots(leagues, today, playing, within=2 * WEEK - DAY)
    first = found[:GAMES_SHOWN]
    whole = League.objects.select_related("venue__region").in_bulk(each.league for each in first)
    shown = [Listing(whole[each.league], each.on, each.league in playing) for each in first]
    return shown, sum(each.is_tonight for each in found)


def _may_play(today: dict[str, date], playing: set[str]) -> Q:
    """`today` is by time zone. A league outside the rounds may have a fixture on any day."""
    wanted = Q(pk__in=playing) | Q(pk__in=Season.objects.filter(round=None).values("league"))
    for zone, on in today.items():
        wanted |= Q(time_zone=zone, plays_on=on.weekday())
    return wanted


def _slots(
    leagues: QuerySet[League], today: dict[str, date], playing: set[str], within: timedelta
) -> list[_Slot]:
    """Games in play, and then the soonest."""
    rows = leagues.filter(time_zone__in=today).values_list("pk", "time_zone", "starts_at")
    dates = next_games([pk for pk, _, _ in rows], within)
    found = [
        _Slot(pk, on, starts_at or time.max, is_tonight=on == today[zone])
        for pk, zone, starts_at in rows
        if (on := today[zone] if pk in playing else dates.get(pk))
    ]
    return sorted(found, key=lambda each: (each.league not in playing, each.on, each.starts_at))


def _latest_wins() -> list[Win]:
    won = Placing.objects.filter(place=1, entry__isnull=False)
    is_public = public_leagues().filter(seasons=OuterRef("season"))
    latest = Game.objects.filter(
        Exists(won.filter(game=OuterRef("pk"))), Exists(is_public), status=GameStatus.PUBLISHED
    )
    ids = latest.order_by("-played_on", "-number", "pk").values_list("pk", flat=True)[:WINS_SHOWN]
    order = list(ids)
    games = Game.objects.select_related("season__league").in_bulk(order)
    labels = labels_in_each(game.season.league_id for game in games.values())
    winners = defaultdict(list)
    for pk, player in won.filter(game__in=order).values_list("game", "entry__player"):
        winners[pk].append(labels[games[pk].season.league_id][player])
    return [Win(games[pk], winners[pk]) for pk in order]
