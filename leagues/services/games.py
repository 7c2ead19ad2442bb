"""Publishing results."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db import transaction

from leagues import access, signals
from leagues.models import Game, GameVersion, League, Season, Week
from leagues.rules.games import (
    DEADLINE_PASSED,
    HISTORY,
    MAX_GAMES_A_DAY,
    MAX_GAMES_A_SEASON,
    OCCUPYING,
    Entry,
    GameStatus,
    check_entry,
    rules_set_aside,
    same_but_for_number,
    same_result,
)
from leagues.services.locking import lock_season
from leagues.services.nights import follow_reentered_games
from leagues.services.organisers import mail_organisers
from leagues.services.season_writer import SeasonWriter, week_is_full
from leagues.services.standings import rescore, score_latest
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if
from scoring.results import Result

ARRIVALS = {
    GameStatus.PUBLISHED: Action("game.published", "published {game} in {league}"),
    GameStatus.HELD: Action("game.held", "sent {game} in {league}, which waits on an extension"),
    GameStatus.LATE: Action("game.late", "sent {game} in {league} after its deadline"),
}


@dataclass(frozen=True)
class Plan:
    """What publishing one entry would do."""

    entry: Entry
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...] = ()
    week: Week | None = None
    status: GameStatus = GameStatus.PUBLISHED
    stored: Game | None = None
    """The same result, if it was sent before."""
    set_aside: tuple[str, ...] = ()
    replaces: Game | None = None
    """A late result of the same date and number, of which this becomes the next version."""

    @property
    def is_news(self) -> bool:
        return self.stored is None or self.stored.status != self.status


@dataclass(frozen=True)
class GameReceipt:
    game: Game
    """Its status says whether it was published, held or kept as late."""
    is_news: bool
    warnings: tuple[Problem, ...]


def publish_game(
    season: Season, entry: Entry, *, actor: User, override: Override = NO_OVERRIDE
) -> GameReceipt:
    return publish_games(season, [entry], actor=actor, override=override)[0]


@transaction.atomic
def publish_games(
    season: Season, entries: Sequence[Entry], *, actor: User, override: Override = NO_OVERRIDE
) -> list[GameReceipt]:
    """An error in any game stops them all. A late game is kept, unscored, and stops nothing."""
    dates = [each.result.played_on for each in entries]
    writer = SeasonWriter(lock_season(season.pk), since=min(filter(None, dates), default=None))
    authorise(override, writer.season, actor)
    refuse_if(access.other_night_problems(actor, dates))
    plans = plan_games(writer, entries, override)
    refuse_if(error for plan in plans for error in plan.errors)
    already_published = writer.published()
    receipts = [
        GameReceipt(plan.stored, is_news=False, warnings=plan.warnings)
        if plan.stored and not plan.is_news
        else GameReceipt(
            _store(writer, plan, actor, override), is_news=True, warnings=plan.warnings
        )
        for plan in plans
    ]
    if news := [receipt.game for receipt in receipts if receipt.is_news]:
        follow_reentered_games(writer.season)
        scored = {game.pk: game for game in _score(writer.season, news, already_published)}
        receipts = [replace(each, game=scored.get(each.game.pk, each.game)) for each in receipts]
        news = [each.game for each in receipts if each.is_news]
        signals.games_published.send(Game, season=writer.season, games=news)
    return receipts


def _score(season: Season, news: Sequence[Game], others: Sequence[Game]) -> list[Game]:
    """`others` were published before, and include any that were played as late as the news."""
    first = min(game.played_on for game in news)
    are_new = all(game.version == 1 and game.status == GameStatus.PUBLISHED for game in news)
    is_one_date = all(game.played_on == first for game in news)
    if are_new and is_one_date and all(game.played_on < first for game in others):
        return score_latest(season, news)
    return rescore(season)


def plan_games(
    writer: SeasonWriter, entries: Sequence[Entry], override: Override, *, all_new: bool = False
) -> list[Plan]:
    """Each entry is judged beside the stored games and the entries before it.

    Entries that are sent together are different games, so a stored game answers for only one.
    `all_new` says that those with no number are already known not to be stored.
    """
    plans: list[Plan] = []
    earlier: defaultdict[date | None, list[Result]] = defaultdict(list)
    claimed: set[Game | None] = set()
    claimed_weeks: set[Week | None] = set()
    first_in_slot: dict[object, Entry] = {}
    room = MAX_GAMES_A_SEASON - writer.game_count
    for sent in entries:
        played_on = sent.result.played_on
        same_day = [*writer.same_day(played_on), *earlier[played_on]]
        unscored = writer.unscored_on(played_on)
        standing = (*writer.published_on(played_on), *unscored)
        entry = writer.arranged(
            sent,
            [*same_day, *(game.result for game in unscored)],
            history=HISTORY in override,
            may_repeat=() if all_new else [g.result for g in standing if g not in claimed],
        )
        plan = _plan(writer, entry, same_day, override, claimed_weeks)
        claimed_weeks.add(plan.week)
        claimed.add(plan.stored)
        is_another = not sent.result.number and (entry.result.number or 1) > 1
        if is_another and plan.is_news and not (plan.week and plan.errors):
            plan = replace(plan, warnings=(*plan.warnings, _another_that_day(entry, same_day)))
        if played_on and (clash := _claim_slots(first_in_slot, entry, plan.week)):
            plan = replace(plan, errors=(*plan.errors, clash))
        if not plan.stored and (room := room - 1) < 0:
            plan = replace(plan, errors=(*plan.errors, _season_full(entry)))
        # A date's games are compared with one another, so there must be an end to them.
        if plan.is_news and len(earlier[played_on]) <= MAX_GAMES_A_DAY:
            earlier[played_on].append(entry.result)
        plans.append(plan)
    return plans


def _plan(
    writer: SeasonWriter,
    entry: Entry,
    same_day: Sequence[Result],
    override: Override,
    claimed_weeks: Collection[Week | None],
) -> Plan:
    stored, late = _sent_before(writer, entry), _late_twin(writer, entry)
    week = writer.week_for(entry.result.played_on, stored or late, claimed_weeks)
    if stored and stored.status == GameStatus.PUBLISHED:
        return Plan(replace(entry, result=stored.result), (), week=week, stored=stored)
    verdict = check_entry(entry, writer.facts, override, same_day)
    status = writer.status_on_arrival(week, override)
    warnings = verdict.warnings + (rest_warnings(week) if status == GameStatus.PUBLISHED else ())
    replaces = late if status == GameStatus.LATE and not stored else None
    if replaces:
        detail = "A late result for that date is already here. This one takes its place."
        warnings += (entry.date_problem("replaces_late", detail),)
    taken = writer.slot_taken(entry, week, other_than=stored or replaces, status=status)
    errors = (*verdict.errors, *taken)
    return Plan(entry, errors, warnings, week, status, stored, verdict.set_aside, replaces)


def authorise(override: Override, where: Season | League, actor: User) -> None:
    if override.codes:
        league = where if isinstance(where, League) else where.league
        access.require(access.Power.GOVERN, league, actor)
        if not override.reason.strip():
            raise Refused(Problem("required", "Say why the rule is set aside.", "reason"))


def deadline_passed(week: Week, cure: str = "") -> Problem:
    detail = f"Week {week.label} was due by the end of {day(week.due_on)}. {cure}".strip()
    return Problem(DEADLINE_PASSED, detail, conflict=True)


def kept_as_late(week: Week) -> Problem:
    return deadline_passed(week, "The result is kept, but scores only if it is reinstated.")


def rest_warnings(week: Week | None) -> tuple[Problem, ...]:
    if week and week.outcome == Week.Outcome.REST and not week.backdated:
        detail = f"Week {week.label} was marked as no game. This result replaces that."
        return (Problem("replaces_rest", detail, "played_on"),)
    return ()


def mail_reinstatement(game: Game) -> None:
    key = f"reinstated:{game.pk}:{game.version}"
    mail_organisers(game.league, key, "reinstated", game.get_absolute_url(), game=str(game))


def _sent_before(writer: SeasonWriter, entry: Entry) -> Game | None:
    twins = [
        game
        for game in writer.games_on(entry.result.played_on)
        if game.status != GameStatus.WITHDRAWN and same_result(game.result, entry.result)
    ]
    return max(twins, key=lambda game: game.status in OCCUPYING, default=None)


def _late_twin(writer: SeasonWriter, entry: Entry) -> Game | None:
    games = writer.games_on(entry.result.played_on)
    late = (game for game in games if game.status == GameStatus.LATE)
    return next((game for game in late if game.number == entry.result.number), None)


def _another_that_day(entry: Entry, same_day: Sequence[Result]) -> Problem:
    if twin := next((each for each in same_day if same_but_for_number(each, entry.result)), None):
        detail = f"Game {entry.result.number} has the same result as game {twin.number} that day."
        return entry.date_problem("same_order", f"{detail} Both will count.")
    detail = f"That date already has a game, so this is game {entry.result.number}."
    return entry.date_problem(
        "another_game", f"{detail} If it is the same one, correct that instead."
    )


def _season_full(entry: Entry) -> Problem:
    detail = f"A season holds at most {MAX_GAMES_A_SEASON:,} games. End it, and start another."
    return entry.date_problem("season_full", detail, conflict=True)


def _claim_slots(firsts: dict[object, Entry], entry: Entry, week: Week | None) -> Problem | None:
    """Take the entry's week and its date's number, unless one sent with it already has."""
    if week and (first := firsts.setdefault(week, entry)) is not entry:
        dates = f"{day(first.played_on)} and {day(entry.played_on)}"
        detail = f"The games of {dates} are both in week {week.number}"
        if week.turns > 1:
            detail = f"The game of {day(entry.played_on)} is one too many for week {week.number}"
        detail += f". Check the dates. {week_is_full(week)}"
        return entry.date_problem("week_taken", detail, conflict=True)
    if firsts.setdefault((entry.played_on, entry.result.number), entry) is not entry:
        detail = f"Game {entry.result.number} of {day(entry.played_on)} is given twice."
        return entry.date_problem("game_taken", f"{detail} Check the dates.", conflict=True)
    return None


def _store(writer: SeasonWriter, plan: Plan, actor: User, override: Override) -> Game:
    game, version = store_game(writer, plan, actor, override)
    ARRIVALS[plan.status].record(
        actor,
        league=writer.season.league,
        game=game,
        reason=version.reason,
        overridden=version.overridden,
    )
    return game


def store_game(
    writer: SeasonWriter, plan: Plan, actor: User, override: Override, **fields: object
) -> tuple[Game, GameVersion]:
    """Save a valid plan. The caller rescores and records the audit entry."""
    result = plan.entry.result
    game = plan.stored or plan.replaces or Game(season=writer.season, **fields)
    writer.take_details(game, plan.entry, plan.week)
    game.status, game.limits_set_aside = plan.status, list(plan.set_aside)
    overdue = bool(plan.week and plan.week.overdue)
    overridden = [*rules_set_aside(override, overdue=overdue), *plan.set_aside]
    reason = override.reason if overridden else ""
    change = GameVersion.Change.CORRECTED if plan.replaces else GameVersion.Change.ENTERED
    if plan.stored and plan.status == GameStatus.PUBLISHED:
        change = GameVersion.Change.REINSTATED
    version = writer.save_version(
        game, result, change, actor=actor, reason=reason, overridden=overridden
    )
    if plan.replaces:
        writer.replace_placings(game, result)
    elif not plan.stored:
        writer.write_placings(game, result)
    elif DEADLINE_PASSED in overridden:
        mail_reinstatement(game)
    return game, version
