"""What the entry page starts from."""

from dataclasses import dataclass
from datetime import date

from leagues.models import Game, League, Season, Week
from leagues.queries.players import roster
from leagues.rules.weeks import DAY, WeekState
from leagues.sheets.proposal import Line
from pubpoker.phrases import counted, day


@dataclass(frozen=True)
class Choice:
    """A name to tap."""

    id: str
    name: str
    regular: bool
    active: bool
    hint: str
    """Enough to tell two people of one name apart."""


def choices(league: League) -> list[Choice]:
    """A regular has played at least a quarter as often, lately, as the keenest player."""
    entries = roster(league)
    keenest = max((entry.recent_games for entry in entries), default=0)
    return [
        Choice(
            id=entry.player_id,
            name=entry.player.name,
            regular=4 * entry.recent_games >= keenest,
            active=entry.active,
            hint=f"{counted(entry.games, 'game')}, last on {day(entry.last_played)}"
            if entry.last_played
            else "no games yet",
        )
        for entry in entries
    ]


def week_to_enter(season: Season, number: str) -> Week | None:
    """The week asked for, or else the latest that is open."""
    weeks = list(season.weeks.all())
    asked = [week for week in weeks if str(week.number) == number]
    return next(iter(asked or [w for w in reversed(weeks) if w.state == WeekState.OPEN]), None)


def likely_date(season: Season, week: Week) -> date:
    """The league's usual night in that week, and never a day that is still to come."""
    weekday = season.league.plays_on
    if weekday is None:
        latest = Game.objects.filter(season__league=season.league_id).last()
        weekday = latest.played_on.weekday() if latest else None
    if weekday is None:
        return min(week.ends_on, season.today)
    return min(week.starts_on + weekday * DAY, season.today)


def lines_of(game: Game) -> list[Line]:
    return [
        Line(
            placing.entry.player.name if placing.entry else None,
            placing.place or placing.position,
            player=placing.entry.player_id if placing.entry else None,
        )
        for placing in game.placings.select_related("entry__player")
    ]
