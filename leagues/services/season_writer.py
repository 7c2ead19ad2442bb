"""A season loaded for writing, and the steps that every change to a game shares."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import TypeVar

import msgspec
from django.db.models import Count, DecimalField, Max, Model, Prefetch, QuerySet
from django.utils import timezone

from leagues import signals
from leagues.models import (
    Game,
    GameVersion,
    Placing,
    RequestState,
    RosterEntry,
    Season,
    Week,
)
from leagues.queries.games import read_games
from leagues.queries.players import season_bans, successors
from leagues.queries.rosters import Roster
from leagues.rules.games import (
    OCCUPYING,
    UNSCORED,
    Entry,
    GameStatus,
    SeasonFacts,
    arrival_status,
    with_number,
)
from leagues.rules.people import Person
from leagues.rules.weeks import monday_of
from leagues.services.nights import night_for
from leagues.services.week_outcomes import (
    reopen,
    settle,
    why_not_owed,
)
from leagues.sheets.names import name_key
from pubpoker.accounts.models import User
from pubpoker.shared.bulk import insert_values
from pubpoker.shared.phrases import day, listed
from pubpoker.shared.prepared import Given, Prepared
from pubpoker.shared.problems import Override, Problem
from scoring.money import in_name_order
from scoring.results import EXTRAS, Finish, Result, game_extras_of
from scoring.scheme import Feature

T = TypeVar("T", Finish, Result)

_OWN_COLUMNS = ("place", "given_points", *EXTRAS)
"""Of a placing, which a `Finish` has under the same names."""
_own_columns = attrgetter(*_OWN_COLUMNS)
_SENT = (GameVersion.Change.ENTERED, GameVersion.Change.CORRECTED)
_WEEKS = Prepared(Week.objects.filter(season=Given("season"), starts_on__gte=Given("since")))
_EXTENT = Prepared(
    Game.objects.filter(season=Given("season"))
    .order_by()
    .values("season")
    .annotate(count=Count("*"), latest=Max("played_on"))
    .values_list("count", "latest")
)


def with_results(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("placings", Placing.objects.select_related("entry")))


class SeasonWriter:
    """A season with its weeks, games and roster. Lock the season first, unless only previewing."""

    def __init__(
        self,
        season: Season,
        stand_ins: Iterable[Person] = (),
        *,
        roster: Roster | None = None,
        weeks: Iterable[Week] | None = None,
        since: date | None = None,
    ) -> None:
        """`weeks` are those of a season not yet made.

        With `since`, it knows nothing of the weeks and games before the week of that date.
        """
        self.season = season
        self.now = timezone.now()
        self.games: list[Game] = []
        self.game_count = 0
        first_day = monday_of(since) if since else date.min
        if weeks is None:
            weeks = _WEEKS.of(season=season, since=first_day)
            self.game_count, latest = _EXTENT.first(season=season.pk) or (0, None)
            if latest and latest >= first_day:
                self.games = read_games(season.games.filter(played_on__gte=first_day))
        self.weeks = list(weeks)
        self._by_day: defaultdict[date | None, list[Game]] = defaultdict(list)
        for game in self.games:
            self._by_day[game.played_on].append(game)
        self.roster = roster or Roster(season.league)
        people = [*self.roster.members, *stand_ins]
        occasions = signals.occasions.collect(season=season, since=first_day)
        self.facts = SeasonFacts(
            season.starts_on,
            season.ends_on,
            season.today,
            season.book,
            {person.id: person for person in people},
            season_bans(season),
            {on: each for agreed in occasions for on, each in agreed.items()},
        )

    def game(self, game_id: str) -> Game:
        return next(game for game in self.games if game.pk == game_id)

    def week_of(self, game: Game) -> Week | None:
        return next((week for week in self.weeks if week.pk == game.week_id), None)

    def weeks_on(self, played_on: date | None) -> list[Week]:
        """One for each game that the date's week owes."""
        return [w for w in self.weeks if played_on and w.starts_on <= played_on <= w.ends_on]

    def week_for(
        self,
        played_on: date | None,
        game: Game | None = None,
        claimed: Collection[Week | None] = (),
    ) -> Week | None:
        """Which of its week's games a result would be: the one that does the most for it.

        `game` is the result, if it is stored. `claimed` are taken by results sent along with it.
        Extra time, given or asked for, is kept for the result that still needs it.
        """

        def drawbacks(week: Week) -> tuple[bool | datetime, ...]:
            others = {each.status for each in self.games_in(week) if each != game}
            is_own = game is not None and game.week_id == week.pk
            return (
                not (game and is_own and game.status in OCCUPYING),
                not others.isdisjoint(OCCUPYING),
                week in claimed,
                week.deadline <= self.now,
                week.deadline <= self.now and not week.extension_waiting,
                GameStatus.LATE in others,
                week.outcome == Week.Outcome.REST,
                not is_own,
                week.extension_waiting,
                week.deadline,
            )

        return min(self.weeks_on(played_on), key=drawbacks, default=None)

    def games_in(self, week: Week) -> list[Game]:
        """Whatever their status."""
        return [game for game in self.games if game.week_id == week.pk]

    def published(self, *, other_than: Game | None = None) -> list[Game]:
        return [g for g in self.games if g.status == GameStatus.PUBLISHED and g != other_than]

    def games_on(self, played_on: date | None) -> list[Game]:
        """Whatever their status."""
        return self._by_day.get(played_on, [])

    def published_on(self, played_on: date | None, *, other_than: Game | None = None) -> list[Game]:
        games = self.games_on(played_on)
        return [g for g in games if g.status == GameStatus.PUBLISHED and g != other_than]

    def same_day(self, played_on: date | None, *, other_than: Game | None = None) -> list[Result]:
        return [game.result for game in self.published_on(played_on, other_than=other_than)]

    def unscored_on(self, played_on: date | None, *, other_than: Game | None = None) -> list[Game]:
        return [g for g in self.games_on(played_on) if g.status in UNSCORED and g != other_than]

    def arranged(
        self,
        entry: Entry,
        same_day: Sequence[Result],
        *,
        history: bool,
        may_repeat: Sequence[Result] = (),
    ) -> Entry:
        """The entry as it would be stored."""
        history = history and not entry.is_complete
        result = self._following_merges(entry.result)
        result = result if entry.is_complete else self.facts.as_agreed(result)
        result = self.season.book.arrange(replace(result, history=history))
        return replace(entry, result=with_number(result, same_day, may_repeat))

    def _following_merges(self, result: Result) -> Result:
        """An id that is not on the roster may be that of a duplicate, who has been merged."""
        named = {key for f in result.finishes for key in (f.player, f.knocked_out_by) if key}
        unknown = named - self.facts.roster.keys()
        if not unknown:
            return result
        merged = successors(unknown)
        finishes = (
            replace(
                each,
                player=merged.get(each.player or "", each.player),
                knocked_out_by=merged.get(each.knocked_out_by or "", each.knocked_out_by),
            )
            for each in result.finishes
        )
        return replace(result, finishes=tuple(finishes))

    def status_on_arrival(self, week: Week | None, override: Override) -> GameStatus:
        """What would become of a result for that week if it were sent now."""
        if week:
            waiting = week.extension_waiting
            return arrival_status(
                week.deadline, extension_waiting=waiting, override=override, now=self.now
            )
        return GameStatus.PUBLISHED

    def slot_taken(
        self,
        entry: Entry,
        week: Week | None,
        *,
        other_than: Game | None,
        status: GameStatus = GameStatus.PUBLISHED,
    ) -> list[Problem]:
        """A week holds only the games that it owes, and each of a date's has its own number.

        `status` is what the entry would have: a late result stands in the way only of another.
        """
        result, rivals = entry.result, {*OCCUPYING, status}

        def in_the_way(games: Iterable[Game]) -> list[Game]:
            return [game for game in games if game.status in rivals and game != other_than]

        if week and in_the_way(self.games_in(week)):
            weeks = self.weeks_on(result.played_on)
            games = in_the_way(game for each in weeks for game in self.games_in(each))
            dates = listed([day(each) for each in sorted({game.played_on for game in games})])
            has, which = ("a game", "that one") if len(games) == 1 else ("its games", "one of them")
            detail = f"Week {week.number} already has {has}, on {dates}. Correct {which} or check"
            detail += f" the date. {week_is_full(week)}"
            return [entry.date_problem("week_taken", detail, conflict=True)]
        return [
            entry.date_problem(
                "game_taken",
                f"{day(game.played_on)} already has a game {game.number}. Correct that one, or "
                "give this one the next number.",
                conflict=True,
            )
            for game in in_the_way(self.games_on(result.played_on))
            if game.number == result.number
        ]

    def take_details(self, game: Game, entry: Entry, week: Week | None) -> None:
        """Copy onto a game all of a checked entry but its placings."""
        result = entry.result
        game.played_on, game.number = entry.played_on, result.number or 1
        game.week = week
        game.dead_chips, game.is_history = result.dead_chips, result.history
        game.moved, game.away = msgspec.to_builtins(result.moved), msgspec.to_builtins(result.away)
        for name, value in game_extras_of(_rounded(result, Game)).items():
            setattr(game, name, value)
        if Feature.NIGHTS in self.season.book.features:
            game.night = night_for(game)
        signals.game_dated.send(Game, season=self.season, played_on=game.played_on)

    def write_placings(self, game: Game, result: Result) -> None:
        if Feature.MONEY in self.season.book.features:
            # Fixed now, so that a later change of name moves no penny.
            result = in_name_order(result, lambda player: name_key(self.facts.roster[player].name))
        finishes = sorted(result.finishes, key=lambda each: each.place or len(result.finishes) + 1)
        game.finishes = tuple(_rounded(each, Placing) for each in finishes)
        entries = self.roster.entries
        rows = [
            (
                game.pk,
                position,
                entries.get(each.player),
                entries.get(each.knocked_out_by),
                *_own_columns(each),
            )
            for position, each in enumerate(game.finishes, 1)
        ]
        insert_values(Placing, ["game", "position", "entry", "knocked_out_by", *_OWN_COLUMNS], rows)
        returning = self.roster.inactive & {entries.get(each.player) for each in finishes}
        if returning and not (result.history or game.imported_in_id):
            RosterEntry.objects.filter(pk__in=returning).update(active=True)

    def replace_placings(self, game: Game, result: Result) -> None:
        game.placings.all().delete()
        self.write_placings(game, result)

    def save_version(
        self,
        game: Game,
        result: Result,
        change: GameVersion.Change,
        *,
        actor: User,
        reason: str = "",
        overridden: Sequence[str] = (),
    ) -> GameVersion:
        """Save the game as it now stands, keep that version, and settle its week."""
        if not game._state.adding:
            game.version += 1
            game.refresh_from_db(fields=["placings"])  # Forget them: they may be about to change.
            waiting = game.requests.filter(state=RequestState.WAITING)
            waiting.update(state=RequestState.OVERTAKEN, answered_at=self.now)
        game.save()
        version = game.versions.create(
            number=game.version,
            change=change,
            status=game.status,
            content=msgspec.to_builtins(result),
            actor=actor,
            overridden=list(overridden),
            reason=reason,
        )
        if game.week and game.status == GameStatus.PUBLISHED:
            settle(game.week, Week.Outcome.PUBLISHED)
        elif game.week and game.status == GameStatus.LATE and change in _SENT:
            # A result to reinstate is news for the board, even if the voiding no longer is.
            Week.objects.filter(pk=game.week.pk).update(void_noted=False)
        return version

    def vacate(self, week: Week) -> None:
        """A week has lost its published game, and goes back to what it would have been."""
        week.void_noted = True  # Past the deadline, this is the work of someone who may override.
        if note := why_not_owed(week):
            settle(week, Week.Outcome.REST, note)
        elif week.backdated:
            settle(week, Week.Outcome.REST)
        elif self.now < week.deadline:
            reopen(week)
        else:
            settle(week, Week.Outcome.VOID)


def _rounded(facts: T, model: type[Model]) -> T:
    """With the very digits that its columns will give back, so that a replay scores it the same."""
    changes = {
        name: number.quantize(step) + 0  # A column has no minus nought.
        for name, step in _decimal_steps(model)
        if (number := getattr(facts, name, None)) is not None
    }
    return replace(facts, **changes)


@cache
def _decimal_steps(model: type[Model]) -> list[tuple[str, Decimal]]:
    columns = (field for field in model._meta.fields if isinstance(field, DecimalField))
    return [(column.name, Decimal(10) ** -column.decimal_places) for column in columns]


def week_is_full(week: Week) -> str:
    """What to tell someone who sends a game too many."""
    if week.turns == 1:
        return "A second game in a week belongs to a B league."
    return f"A week has {week.turns} games, and any more belong to a B league."
