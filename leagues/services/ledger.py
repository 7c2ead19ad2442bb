"""A season as one write sees it, and the steps that every change to a game shares."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

import msgspec
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from leagues.models import (
    ExtensionRequest,
    Game,
    GameVersion,
    Placing,
    RequestState,
    RosterEntry,
    Season,
    Week,
)
from leagues.rules.games import OCCUPYING, Entry, GameStatus, SeasonFacts, with_number
from leagues.rules.people import Person
from leagues.rules.weeks import monday_of
from pubpoker.accounts.models import User
from pubpoker.phrases import day
from pubpoker.problems import Problem
from scoring.results import Result
from scoring.scheme import Feature

BEFORE_JOINING = "Before this league joined"


def with_results(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("placings", Placing.objects.select_related("entry")))


class Ledger:
    """Read once the season is locked, or with no lock for a preview that writes nothing."""

    def __init__(self, season: Season, stand_ins: Iterable[Person] = ()) -> None:
        self.season = season
        self.now = timezone.now()
        self.weeks = {week.starts_on: week for week in season.weeks.all()}
        self.games = list(with_results(season.games.all()))
        roster = season.league.roster.select_related("player")
        self.roster = {entry.player_id: entry for entry in roster}
        people = [*(entry.player.as_person() for entry in self.roster.values()), *stand_ins]
        self.facts = SeasonFacts(
            season.starts_on,
            season.ends_on,
            season.today,
            season.book,
            {person.id: person for person in people},
        )

    def game(self, game_id: str) -> Game:
        return next(game for game in self.games if game.pk == game_id)

    def week_of(self, played_on: date | None) -> Week | None:
        return self.weeks.get(monday_of(played_on)) if played_on else None

    def published(self, *, other_than: Game | None = None) -> list[Game]:
        return [g for g in self.games if g.status == GameStatus.PUBLISHED and g != other_than]

    def same_day(self, played_on: date | None, *, other_than: Game | None = None) -> list[Result]:
        return [g.result for g in self.published(other_than=other_than) if g.played_on == played_on]

    def arranged(self, entry: Entry, same_day: Sequence[Result], *, history: bool) -> Entry:
        """The entry as it would be stored."""
        result = self.season.book.arrange(replace(entry.result, history=history))
        return replace(entry, result=with_number(result, same_day))

    def slot_taken(self, entry: Entry, *, other_than: Game | None) -> list[Problem]:
        """A pub's week holds one game. Elsewhere, each of a date's games has its own number."""
        result = entry.result
        if week := self.week_of(result.played_on):
            return [
                entry.date_problem(
                    "week_taken",
                    f"Week {week.number} already has a game, on {day(game.played_on)}. Correct "
                    "that one or check the date. A second game in a week belongs to a B league.",
                    conflict=True,
                )
                for game in self.games
                if game.week_id == week.pk and game.status in OCCUPYING and game != other_than
            ]
        return [
            entry.date_problem(
                "game_taken",
                f"{day(game.played_on)} already has a game {game.number}. Correct that one, or "
                "give this one the next number.",
                conflict=True,
            )
            for game in self.published(other_than=other_than)
            if (game.played_on, game.number) == (result.played_on, result.number)
        ]

    def take_details(self, game: Game, entry: Entry) -> None:
        """Copy onto a game all of a checked entry but its placings."""
        result = entry.result
        game.played_on, game.number = entry.played_on, result.number or 1
        game.week = self.week_of(game.played_on)
        game.dead_chips, game.is_history = result.dead_chips, result.history
        game.moved, game.away = msgspec.to_builtins(result.moved), msgspec.to_builtins(result.away)
        if Feature.NIGHTS in self.season.book.features:
            game.night, _ = self.season.nights.get_or_create(played_on=game.played_on)

    def write_placings(self, game: Game, result: Result) -> None:
        finishes = sorted(result.finishes, key=lambda each: each.place or len(result.finishes) + 1)
        placings = Placing.objects.bulk_create(
            Placing(
                game=game,
                position=position,
                entry=self.roster.get(finish.player or ""),
                place=finish.place,
                given_points=finish.given_points,
                knocked_out_by=self.roster.get(finish.knocked_out_by or ""),
                chips=finish.chips,
                hands=list(finish.hands),
                won_draw=finish.won_draw,
            )
            for position, finish in enumerate(finishes, 1)
        )
        if returning := [
            each.entry.pk for each in placings if each.entry and not each.entry.active
        ]:
            RosterEntry.objects.filter(pk__in=returning).update(active=True)

    def save_version(
        self,
        game: Game,
        result: Result,
        change: GameVersion.Change,
        *,
        actor: User,
        reason: str = "",
        overridden: Sequence[str] = (),
    ) -> None:
        """Save the game as it now stands, keep that version, and settle its week."""
        if not game._state.adding:
            game.version += 1
            game.refresh_from_db(fields=["placings"])  # Forget them: they are to be rescored.
            waiting = game.requests.filter(state=RequestState.WAITING)
            waiting.update(state=RequestState.OVERTAKEN, answered_at=self.now)
        game.save()
        game.versions.create(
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

    def vacate(self, week: Week) -> None:
        """A week has lost its published game, and goes back to what it would have been."""
        week.void_noted = True  # Past the deadline, this is the work of someone who may override.
        if week.number < self.season.first_week:
            settle(week, Week.Outcome.REST, BEFORE_JOINING)
        elif week.backdated:
            settle(week, Week.Outcome.REST)
        elif self.now < week.deadline:
            reopen(week)
        else:
            settle(week, Week.Outcome.VOID)


def settle(week: Week, outcome: Week.Outcome, note: str = "") -> None:
    now = timezone.now()
    if week.extension_waiting:
        waiting = ExtensionRequest.objects.filter(week=week, state=RequestState.WAITING)
        waiting.update(state=RequestState.OVERTAKEN, answered_at=now)
    week.outcome, week.note, week.extension_waiting = outcome, note, False
    week.settled_at = week.deadline if outcome == Week.Outcome.VOID else now
    week.save()


def reopen(week: Week) -> None:
    week.outcome, week.note, week.settled_at = Week.Outcome.PENDING, "", None
    week.void_noted = False
    week.save()
