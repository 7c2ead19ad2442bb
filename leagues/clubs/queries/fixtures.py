"""A season's fixtures, and what has been said of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date

from django.db.models.functions import Lower

from leagues.clubs.models import Club, Fixture, Reply
from leagues.clubs.queries.clubs import season_parts
from leagues.clubs.rules import fixtures as rules
from leagues.clubs.rules.fixtures import Answer, Headcount
from leagues.clubs.rules.parts import Part
from leagues.models import Game, League, Season, Week
from leagues.queries.players import bans
from leagues.rules.events import CalendarEvent
from leagues.rules.games import GameStatus, Occasion
from leagues.rules.people import kept_out
from leagues.rules.weeks import monday_of
from leagues.stats.queries.events import game_event
from pubpoker.shared.phrases import day
from scoring.books import Book
from scoring.results import MoveReason


@dataclass(frozen=True)
class FixtureRow:
    fixture: Fixture
    holiday: str
    """The public holiday that its date clashes with."""
    replies: list[Reply]
    game: Game | None
    """Its result or, for a night, the first."""
    kept_out: set[str]
    """The players who are suspended or barred on its date."""

    @property
    def turnout(self) -> Headcount:
        coming = sum(each.answer == Answer.COMING for each in self.replies)
        return rules.turnout(self.fixture.season.book.parameters, coming, self.fixture.seats)

    @property
    def guests_waiting(self) -> int:
        return sum(each.answer == Answer.ASKED for each in self.replies)

    @property
    def played_another_day(self) -> bool:
        return self.game is not None and self.game.played_on != self.fixture.date

    @property
    def is_ahead(self) -> bool:
        return self.fixture.date >= self.fixture.season.today and not self.played_another_day

    @property
    def takes_replies(self) -> bool:
        return self.is_ahead and not self.fixture.cancelled

    @property
    def result_path(self) -> str:
        if self.game is None:
            return ""
        return (self.game.night or self.game).get_absolute_url()


def fixtures_of(season: Season) -> list[Fixture]:
    """The whole calendar in date order, but for weeks of rest. Most are unsaved."""
    if Part.FIXTURES not in season_parts(season):
        return []
    rests = season.weeks.filter(outcome=Week.Outcome.REST) if season.book.weekly else []
    return _calendar(season, _stored(season), [week.starts_on for week in rests])


def fixture_dates(seasons: Sequence[Season], **_: object) -> dict[Season, list[date]]:
    """For the clubs that show themselves, in a fixed number of queries."""
    clubs = Club.objects.filter(shown=True, league__in={each.league_id for each in seasons})
    shown = set(clubs.values_list("league", flat=True))
    seasons = [
        each for each in seasons if each.league_id in shown and Part.FIXTURES in season_parts(each)
    ]
    stored, rests = defaultdict(list), defaultdict(list)
    for fixture in Fixture.objects.filter(league__in=shown):
        stored[fixture.league_id].append(fixture)
    for week in Week.objects.filter(season__in=seasons, outcome=Week.Outcome.REST):
        rests[week.season_id].append(week.starts_on)

    def dates(season: Season) -> list[date]:
        first, last = season.starts_on, season.ends_on
        own = [each for each in stored[season.league_id] if first <= each.usual_on <= last]
        return [
            each.date for each in _calendar(season, own, rests[season.pk]) if not each.cancelled
        ]

    return {season: dates(season) for season in seasons}


def _calendar(season: Season, stored: list[Fixture], rests: list[date]) -> list[Fixture]:
    parameters, night = season.book.parameters, season.league.plays_on
    usual = [
        Fixture(league=season.league, usual_on=each, date=each)
        for each in rules.usual_dates(parameters, season.starts_on, season.ends_on, night)
    ]
    by_period = {rules.period_of(parameters, each.usual_on): each for each in (*usual, *stored)}
    for monday in rests:
        by_period.pop(monday, None)
    for each in by_period.values():
        each.season, each.league = season, season.league
    return sorted(by_period.values(), key=lambda each: each.date)


def fixture_at(league: League, usual_on: date) -> Fixture | None:
    season = league.seasons.filter(starts_on__lte=usual_on, ends_on__gte=usual_on).first()
    fixtures = fixtures_of(season) if season else []
    return next((each for each in fixtures if each.usual_on == usual_on), None)


def fixture_named(league: League, text: str) -> Fixture | None:
    """By its usual day, as an address gives it."""
    try:
        usual_on = date.fromisoformat(text)
    except ValueError:
        return None
    return fixture_at(league, usual_on)


def fixture_of(game: Game, fixtures: Iterable[Fixture]) -> Fixture | None:
    """By its date or else by its week: the one that it left, if its move was typed with it."""
    fixtures, moved = list(fixtures), game.result_of(()).moved
    week = monday_of((moved and moved.was_on) or game.played_on)
    found = [each for each in fixtures if each.date == game.played_on] or [
        each for each in fixtures if week in (monday_of(each.date), monday_of(each.usual_on))
    ]
    return found[0] if found else None


def rows_of(fixtures: Sequence[Fixture]) -> list[FixtureRow]:
    """For fixtures of one season."""
    if not fixtures:
        return []
    season = fixtures[0].season
    calendar = fixtures_of(season)  # A result must not be taken for a neighbour's.
    holidays = rules.public_holidays(Club.of(season.league).country)
    replies: defaultdict[int, list[Reply]] = defaultdict(list)
    for reply in (
        Reply.objects.filter(fixture__in=[each for each in fixtures if each.pk])
        .select_related("entry__player", "brought_by__player")
        .order_by(Lower("entry__player__name"))
    ):
        replies[reply.fixture_id].append(reply)
    games: dict[date, Game] = {}
    for game in season.games.filter(status=GameStatus.PUBLISHED).select_related("night"):
        if fixture := fixture_of(game, calendar):
            first = games.setdefault(fixture.usual_on, game)
            if first.played_on != fixture.date == game.played_on:
                games[fixture.usual_on] = game
    league, rows = season.league, []
    in_force = bans(min(each.date for each in fixtures), league)
    for each in fixtures:
        out = kept_out(in_force, each.date, league.pk, pub=league.feeds_finals)
        answers = [_unless_kept_out(reply, out) for reply in replies[each.pk]]
        holiday = holidays.get(each.date, "")
        rows.append(FixtureRow(each, holiday, answers, games.get(each.usual_on), out))
    return rows


def row_of(fixture: Fixture) -> FixtureRow:
    return rows_of([fixture])[0]


def coming_up(league: League, today: date, count: int) -> list[FixtureRow]:
    """The next few, which may run on into the season after."""
    rows: list[FixtureRow] = []
    for season in league.seasons.filter(ends_on__gte=today).reverse()[:2]:
        if len(rows) < count:
            rows += _ahead(season, today)
    return rows[:count]


def unranked_reason_if(
    fixture: Fixture,
    *,
    to: date | None = None,
    reason: str = MoveReason.POLL,
    announced_on: date | None = None,
    away_announced_on: date | None = None,
) -> str:
    """Why the match would not count, were it moved or taken out of town. Empty if it would."""
    would_be = copy(fixture)
    if to:
        would_be.move(to, MoveReason(reason), announced_on or fixture.season.today)
    would_be.away_announced_on = away_announced_on or fixture.away_announced_on
    return would_be.unranked_because


def occasions(season: Season, since: date, **_: object) -> dict[date, Occasion]:
    """What each result takes from its fixture."""
    return {
        each.date: Occasion(each.moved, each.away, _with_seats(season.book, each.seats))
        for each in _stored(season, since)
    }


def events_to_come(season: Season, **_: object) -> list[CalendarEvent]:
    """For the calendar feed of a club that shows itself. Set weeks are in the feed already."""
    if season.book.weekly:
        return []
    ahead = [row.fixture for row in _ahead(season, season.today)]
    if not ahead or not Club.of(season.league).shown:
        return []
    return [
        replace(
            game_event(season, each.date, path=each.get_absolute_url()),
            note=f"Moved from {day(each.usual_on)}." if each.moved else "",
            place=each.town,
        )
        for each in ahead
        if not each.cancelled
    ]


def _ahead(season: Season, today: date) -> list[FixtureRow]:
    if not season.league.is_active:
        return []
    rows = rows_of([each for each in fixtures_of(season) if each.date >= today])
    return [each for each in rows if each.is_ahead]


def _unless_kept_out(reply: Reply, players: set[str]) -> Reply:
    """The stored answer is left alone, and counts again if the suspension is lifted."""
    if reply.entry.player_id in players and reply.answer in (Answer.COMING, Answer.ASKED):
        reply.answer = Answer.NOT_COMING
    return reply


def _stored(season: Season, since: date = date.min) -> list[Fixture]:
    if Part.FIXTURES not in season_parts(season):
        return []
    days = (season.starts_on, season.ends_on)
    stored = Fixture.objects.filter(league=season.league_id, usual_on__range=days, date__gte=since)
    return list(stored.select_related("host__player"))


def _with_seats(book: Book, seats: int | None) -> Book | None:
    parameters = book.nights
    if parameters is None or (seats or 0) <= parameters.max_night_players:
        return None
    return Book(book.scheme, replace(parameters, max_night_players=seats or 0))
