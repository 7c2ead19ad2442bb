"""A season as one write sees it, and the steps that every change to a game shares."""

from collections.abc import Iterable, Sequence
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
from leagues.rules.games import OCCUPYING, Entry, GameStatus, SeasonFacts
from leagues.rules.people import Person
from leagues.rules.weeks import monday_of
from pubpoker.accounts.models import User
from pubpoker.phrases import day
from pubpoker.problems import Problem
from scoring.results import Result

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
            season.book.parameters,
            {person.id: person for person in people},
        )

    def game(self, game_id: str) -> Game:
        return next(game for game in self.games if game.pk == game_id)

    def week_of(self, played_on: date | None) -> Week | None:
        return self.weeks.get(monday_of(played_on)) if played_on else None

    def week_taken(self, entry: Entry, week: Week, *, other_than: Game | None) -> list[Problem]:
        return [
            entry.date_problem(
                "week_taken",
                f"Week {week.number} already has a game, on {day(game.played_on)}. Correct that "
                "one or check the date. A second game in a week belongs to a B league.",
                conflict=True,
            )
            for game in self.games
            if game.week_id == week.pk and game.status in OCCUPYING and game != other_than
        ]

    def write_placings(self, game: Game, result: Result) -> None:
        entries = [self.roster[each.player] if each.player else None for each in result.finishes]
        Placing.objects.bulk_create(
            Placing(
                game=game,
                position=position,
                entry=entry,
                place=finish.place,
                given_points=finish.given_points,
            )
            for position, (finish, entry) in enumerate(
                zip(result.finishes, entries, strict=True), 1
            )
        )
        if returning := [entry.pk for entry in entries if entry and not entry.active]:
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
