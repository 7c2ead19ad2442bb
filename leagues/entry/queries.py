"""What the entry page starts from."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from leagues.models import Draft, Game, League, Season, Week
from leagues.queries.names import labels_in
from leagues.queries.players import roster, season_bans
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY, WEEK, WeekState, monday_of, sunday_of
from leagues.sheets.proposal import Line, ProposedGame
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import counted, day
from scoring.results import extras_of, game_extras_of


@dataclass(frozen=True)
class RosterChoice:
    """A name to tap."""

    id: str
    name: str
    regular: bool
    active: bool
    hint: str
    """Enough to tell two people of one name apart."""


def choices(league: League) -> list[RosterChoice]:
    """A regular has played at least a quarter as often, lately, as the keenest player."""
    entries, labels = roster(league), labels_in(league)
    keenest = max((entry.recent_games for entry in entries), default=0)
    return [
        RosterChoice(
            id=entry.player_id,
            name=labels[entry.player_id],
            regular=4 * entry.recent_games >= keenest,
            active=entry.active,
            hint=f"{counted(entry.games, 'game')}, last on {day(entry.last_played)}"
            if entry.last_played
            else "no games yet",
        )
        for entry in entries
    ]


def days_kept_out(season: Season, number: int = 1) -> dict[str, list[date]]:
    """For each suspended or barred player, the season's days so far on which they cannot play."""
    bans, days = season_bans(season), defaultdict(list)
    for offset in range((min(season.today, season.ends_on) - season.starts_on).days + 1):
        when = season.starts_on + offset * DAY
        for player in bans.kept_out_of(when, number):
            days[player].append(when)
    return days


def unfinished_draft(
    author: User, season: Season, played_on: date | None, corrects: Game | None
) -> Draft | None:
    """The author's latest draft of the game that they are about to enter afresh."""
    drafts = author.drafts.filter(season=season, corrects=corrects, result_path="")
    if corrects or played_on is None:
        return drafts.first()
    monday = monday_of(played_on)
    weekly = season.book.weekly
    if weekly and weekly.games_a_week == 1:
        return drafts.filter(played_on__range=(monday, sunday_of(monday))).first()
    return drafts.filter(played_on=played_on).first()


def week_to_enter(season: Season, number: str) -> Week | None:
    """The week asked for, or else the latest that is open. Of its games, the first still owed."""
    weeks = list(season.weeks.all())
    open_ = [week for week in weeks if week.state == WeekState.OPEN]
    asked = [week for week in weeks if str(week.number) == number]
    latest = [week for week in open_ if week.number == open_[-1].number]
    return first_owed(asked or latest)


def first_owed(weeks: Iterable[Week]) -> Week | None:
    def is_settled(week: Week) -> tuple[bool, bool]:
        return week.state != WeekState.OPEN, week.state == WeekState.PUBLISHED

    return min(weeks, key=is_settled, default=None)


def usual_night(league: League) -> int | None:
    if league.plays_on is not None:
        return league.plays_on
    latest = Game.objects.filter(season__league=league).last()
    return latest.played_on.weekday() if latest else None


def first_night(season: Season, games: Iterable[ProposedGame]) -> date:
    """When its week 1 would usually be played, to date these games by their weeks.

    A short week 1 may lack the usual night. A file that has a week 1 then means the next.
    """
    start, weekday = season.starts_on, usual_night(season.league)
    if weekday is None:
        weekday = season.book.moves.match_day if season.book.moves else start.weekday()
    night = start + (weekday - start.weekday()) % 7 * DAY
    if season.book.weekly and monday_of(night) > start:
        was_played = season.weeks.filter(number=1, outcome=Week.Outcome.PUBLISHED).exists()
        if was_played or all(game.week != 1 for game in games):
            return night - WEEK
    return night


def nights_played(league: League, first_night: date) -> dict[date, list[date]]:
    """By Monday, the date of each game in a set week, or else the first in that week.

    Where two seasons share the week of `first_night`, it is the later one's.
    """
    games = Game.objects.filter(season__league=league, status=GameStatus.PUBLISHED)
    games = games.exclude(week__isnull=False, season__ends_on__lt=sunday_of(first_night))
    played: dict[date, list[date]] = {}
    for on, week in games.values_list("played_on", "week"):
        if week or monday_of(on) not in played:
            played.setdefault(monday_of(on), []).append(on)
    return played


def likely_date(season: Season, week: Week | None) -> date | None:
    """The league's usual night, in that week if one is given, and never a day still to come.

    A week's later game is expected on the night that it had last time.
    """
    weekday = usual_night(season.league)
    if week:
        like_it = Game.objects.filter(season__league=season.league, week__turn=week.turn)
        if week.turn > 1 and (latest := like_it.last()):
            weekday = latest.played_on.weekday()
        return min(week.night(weekday) or week.ends_on, season.today)
    if season.book.weekly or not season.starts_on <= season.today <= season.ends_on:
        return None
    days_ago = 0 if weekday is None else (season.today.weekday() - weekday) % 7
    return max(season.today - days_ago * DAY, season.starts_on)


def as_proposed(game: Game) -> ProposedGame:
    """A stored game as something to edit."""
    placings, labels = list(game.placings.select_related("entry")), labels_in(game.league)
    result = game.result_of(placings)
    line_of = {
        finish.player: index for index, finish in enumerate(result.finishes) if finish.player
    }
    lines = tuple(
        Line(
            labels[placing.entry.player_id] if placing.entry else None,
            placing.place or placing.position,
            player=finish.player,
            knocked_out_by=line_of.get(finish.knocked_out_by or ""),
            **extras_of(finish),
        )
        for placing, finish in zip(placings, result.finishes, strict=True)
    )
    return ProposedGame(
        game.played_on,
        lines,
        game.number,
        game.dead_chips,
        result.moved,
        result.away,
        **game_extras_of(game),
    )
