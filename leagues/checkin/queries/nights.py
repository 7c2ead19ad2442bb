"""Finding tonight's check-in and its games, and what other apps ask about them."""

from django.db.models import QuerySet

from leagues import access
from leagues.checkin.models import Arrival, CheckIn, current_night
from leagues.live.adapters.lookups import TOURNAMENTS
from leagues.live.models import Tournament
from leagues.models import League, Player
from pubpoker.shared.exports import Rows, Table
from pubpoker.shared.prepared import Given, Prepared

CHECK_INS = CheckIn.objects.select_related("league")
ARRIVALS = Arrival.objects.select_related("check_in__league", "player")
_ARRIVAL = Prepared(ARRIVALS.filter(check_in=Given("check_in"), pk=Given("pk")))
_OF_A_NIGHT = Prepared(CheckIn.objects.filter(league=Given("league"), night=Given("night")))
_GAMES = Prepared(
    TOURNAMENTS.filter(
        season__league=Given("league"),
        started_at__gte=Given("starts_at"),
        started_at__lt=Given("ends_at"),
    )
)


def tonight(league: League) -> CheckIn | None:
    return next(iter(_OF_A_NIGHT.of(league=league, night=current_night(league))), None)


def arrival_at(check_in: CheckIn, pk: str) -> Arrival | None:
    return _ARRIVAL.first(check_in=check_in.pk, pk=pk)


def may_be_led_to(arrival: Arrival, reader: access.Reader) -> bool:
    """Without the code. Anyone can pick a name, so that must not find someone who hides."""
    player = arrival.player
    return player is None or player.searchable or access.is_player(player, reader)


def games_of(check_in: CheckIn) -> list[Tournament]:
    """Those drawn that night, latest first."""
    return _GAMES.all(
        league=check_in.league_id, starts_at=check_in.starts_at, ends_at=check_in.ends_at
    )


def game_in_play(check_in: CheckIn) -> Tournament | None:
    latest = next(iter(games_of(check_in)), None)
    return latest if latest and not (latest.published_at or latest.play.ended_at) else None


def dealt_in(check_in: CheckIn) -> set[str]:
    return {player for game in games_of(check_in) for player in game.play.entrants}


def open_path(league: League, **_: object) -> str:
    """For the poster and the TV, whose own links outlast the night."""
    check_in = tonight(league)
    if check_in and check_in.is_open and not check_in.code_replaced:
        return check_in.get_absolute_url()
    return ""


def awaiting_seats(league: League, **_: object) -> set[str]:
    """Those accepted tonight who have not been in a game yet."""
    if (check_in := tonight(league)) is None:
        return set()
    accepted = check_in.arrivals.filter(accepted=True).values_list("player", flat=True)
    return set(accepted) - dealt_in(check_in)


def arrivals_table(player: Player, leagues: QuerySet[League], **_: object) -> Table:
    arrivals = ARRIVALS.filter(player=player, check_in__league__in=leagues)
    rows: Rows = [[each.league.name, each.check_in.night, each.accepted] for each in arrivals]
    return Table("Check-ins", ["League", "Night", "Accepted"], rows)
