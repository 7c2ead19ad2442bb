"""A season's games, played and to come, and whatever higher apps add to them."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, groupby

from leagues import signals
from leagues.models import Season
from leagues.queries.tables import GameRow, SeasonPage
from leagues.rules.events import CalendarEvent
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WeekState
from pubpoker.shared.phrases import counted, listed


def events_of(season: Season) -> list[CalendarEvent]:
    """Of two with one key, such as a fixture and its result, the result is kept."""
    played = [row for row in SeasonPage(season).games if row.game.status == GameStatus.PUBLISHED]
    others = chain(*signals.calendar_events.collect(season=season))
    events = (*others, *_weeks_to_come(season, played), *_played(season, played))
    return sorted({event.key: event for event in events}.values(), key=lambda event: event.on)


def game_event(
    season: Season, on: date, *, key: str = "", path: str = "", note: str = "", days: int = 1
) -> CalendarEvent:
    league = season.league
    venue = league.venue
    return CalendarEvent(
        key=key or f"{season.pk}-{on:%Y%m%d}",
        title=f"Poker: {league.name}",
        on=on,
        path=path or season.get_absolute_url(),
        starts_at=league.starts_at,
        days=days,
        place=", ".join(filter(None, (venue.name, venue.full_address))) if venue else "",
        note=note,
        zone=season.time_zone,
    )


def _played(season: Season, played: list[GameRow]) -> Iterator[CalendarEvent]:
    for on, same_day in groupby(played, key=lambda row: row.game.played_on):
        last, *earlier = same_day
        if earlier:
            note = f"{counted(len(earlier) + 1, 'game')} played."
        else:
            note = f"Won by {listed(last.winners)}." if last.winners else "Played."
        key, path = [last, *earlier][-1].game.week_id or "", last.game.get_absolute_url()
        yield game_event(season, on, key=key, path=path, note=note)


def _weeks_to_come(season: Season, played: list[GameRow]) -> Iterator[CalendarEvent]:
    if not season.league.is_active:
        return
    night = season.league.plays_on
    if night is None and played:
        night = played[0].game.played_on.weekday()
    owed = (w for w in season.weeks.all() if w.state in (WeekState.UPCOMING, WeekState.OPEN))
    nights_played = {row.game.played_on for row in played}
    for _, (week, *others) in groupby(owed, key=lambda each: each.number):
        note = f"Week {week.number} of {season.name}."
        if others:
            note += f" {counted(len(others) + 1, 'game')} to play."
        on = week.night(night)
        if on and on not in nights_played:
            yield game_event(season, on, key=week.pk, note=note)
        else:
            note += " Ask the organiser which night."
            days = (week.ends_on - week.starts_on).days + 1
            yield game_event(season, week.starts_on, key=week.pk, note=note, days=days)
