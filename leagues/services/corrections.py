"""Changing a game after it was sent: corrections, withdrawals and reinstatements."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues import access, signals
from leagues.models import CorrectionRequest, Game, GameVersion, Night, RequestState, Week
from leagues.rules.games import (
    DEADLINE_PASSED,
    HISTORY,
    SEATS_AWARDED,
    UNSCORED,
    Entry,
    GameStatus,
    check_entry,
    rules_set_aside,
    same_result,
)
from leagues.rules.placings import Findings
from leagues.services.games import authorise, deadline_passed, mail_reinstatement, rest_warnings
from leagues.services.locking import lock_season, read_again
from leagues.services.newcomers import clean_up_after_correction, release_newcomers
from leagues.services.nights import check_night_stays_whole, follow_reentered_games, move_night
from leagues.services.organisers import mail_organisers
from leagues.services.season_writer import SeasonWriter, with_results
from leagues.services.standings import VERDICT_FIELDS, rescore
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if

CORRECTED = Action("game.corrected", "corrected {game} in {league}")
WITHDRAWN = Action("game.withdrawn", "withdrew {game} in {league}")
REINSTATED = Action("game.reinstated", "reinstated {game} in {league}")
ASKED = Action("correction.asked", "asked head office to change {game} in {league}")
ANSWERED = Action("correction.answered", "{answer} the request to change {game} in {league}")

Change = GameVersion.Change


@dataclass(frozen=True)
class Amendment:
    """What correcting a game would do or, with no entry, withdrawing it."""

    game: Game
    entry: Entry | None
    errors: tuple[Problem, ...]
    closed_by: tuple[str, ...]
    """The rules that only someone who may override can pass: a deadline, or seats awarded."""
    warnings: tuple[Problem, ...] = ()
    set_aside: tuple[str, ...] = ()
    status: GameStatus = GameStatus.PUBLISHED
    """The game's, afterwards."""
    week: Week | None = None
    """The entry's."""

    @property
    def is_news(self) -> bool:
        if self.entry is None or self.status != self.game.status:
            return True
        result = self.entry.result
        return result.history != self.game.is_history or not same_result(self.game.result, result)


def plan_amendment(
    writer: SeasonWriter, game_id: str, entry: Entry | None, version: int, override: Override
) -> Amendment:
    game = writer.game(game_id)
    errors = _check_version(game, version)
    weeks = [writer.week_of(game)] if game.status == GameStatus.PUBLISHED else []
    verdict, status = Findings(), GameStatus.WITHDRAWN
    week = writer.week_for(entry.result.played_on, game) if entry else None
    if entry:
        # An unscored result is judged as if it were sent now: its date may be what was wrong.
        on_arrival = writer.status_on_arrival(week, override)
        status = on_arrival if game.status in UNSCORED else GameStatus(game.status)
        same_day = writer.same_day(entry.result.played_on, other_than=game)
        if entry.result.played_on == game.played_on and not entry.result.number:
            entry = replace(entry, result=replace(entry.result, number=game.number))
        unscored = writer.unscored_on(entry.result.played_on, other_than=game)
        numbered = [*same_day, *(each.result for each in unscored)]
        entry = writer.arranged(entry, numbered, history=game.is_history or HISTORY in override)
    if entry and not errors:
        if game.status == GameStatus.WITHDRAWN:
            detail = "This game is withdrawn. Reinstate it first, or send the right result instead."
            errors.append(Problem("not_published", detail, conflict=True))
        verdict = check_entry(entry, writer.facts, _with_earlier(override, game), same_day)
        errors += [*verdict.errors, *writer.slot_taken(entry, week, other_than=game, status=status)]
        errors += check_night_stays_whole(game, entry.result.played_on)
        if status == GameStatus.PUBLISHED:
            weeks.append(week)
    closed_by = [DEADLINE_PASSED] if any(each.overdue for each in weeks if each) else []
    if writer.season.seats_awarded and GameStatus.PUBLISHED in (game.status, status):
        closed_by.append(SEATS_AWARDED)
    warnings = (*verdict.warnings, *(warning for each in weeks for warning in rest_warnings(each)))
    return Amendment(
        game, entry, tuple(errors), tuple(closed_by), warnings, verdict.set_aside, status, week
    )


def correct_game(
    game: Game,
    entry: Entry,
    *,
    actor: User,
    version: int,
    reason: str,
    override: Override = NO_OVERRIDE,
) -> Game | CorrectionRequest:
    """Correct a game or, once its deadline has passed, ask head office to."""
    return correct_with_warnings(
        game, entry, actor=actor, version=version, reason=reason, override=override
    )[0]


@transaction.atomic
def correct_with_warnings(
    game: Game, entry: Entry, *, actor: User, version: int, reason: str, override: Override
) -> tuple[Game | CorrectionRequest, tuple[Problem, ...]]:
    """`correct_game`, for a caller that has shown no preview."""
    writer = SeasonWriter(lock_season(game.season_id))
    authorise(override, writer.season, actor)
    amendment = plan_amendment(writer, game.pk, entry, version, override)
    reason = " ".join(dict.fromkeys(filter(None, (reason, override.reason))))
    return _amend_or_ask(writer, amendment, actor, reason), amendment.warnings


@transaction.atomic
def correct_night_date(night: Night, played_on: date, *, actor: User, reason: str) -> Night:
    """Correct all of its games at once, so that its kitty is never split between two dates."""
    lock_season(night.season_id)
    night = read_again(Night.objects.select_related("season"), night.pk)
    games = list(with_results(night.games.filter(status=GameStatus.PUBLISHED)))
    if not games:
        raise Refused(Problem("not_published", "This night has no games now.", conflict=True))
    moved = move_night(night, played_on)
    for game in games:
        entry = Entry(replace(game.result, played_on=played_on))
        correct_game(game, entry, actor=actor, version=game.version, reason=reason)
    return read_again(Night.objects.all(), moved.pk)


@transaction.atomic
def withdraw_game(
    game: Game, *, actor: User, version: int, reason: str
) -> Game | CorrectionRequest:
    """Take a game out of the table, on the same terms as a correction. It can be reinstated."""
    writer = SeasonWriter(lock_season(game.season_id))
    if writer.game(game.pk).status == GameStatus.WITHDRAWN:
        return writer.game(game.pk)
    amendment = plan_amendment(writer, game.pk, None, version, NO_OVERRIDE)
    return _amend_or_ask(writer, amendment, actor, reason)


@transaction.atomic
def reinstate_game(game: Game, *, actor: User, override: Override = NO_OVERRIDE) -> Game:
    """Publish a late, held or withdrawn game. Past its deadline, that takes an override."""
    writer = SeasonWriter(lock_season(game.season_id))
    authorise(override, writer.season, actor)
    game = writer.game(game.pk)
    if game.status == GameStatus.PUBLISHED:
        return game
    game.is_history |= HISTORY in override
    entry, week = Entry(game.result), writer.week_for(game.played_on, game)
    same_day = writer.same_day(game.played_on)
    verdict = check_entry(entry, writer.facts, _with_earlier(override, game), same_day)
    errors = [*verdict.errors, *writer.slot_taken(entry, week, other_than=game)]
    overridden = rules_set_aside(override, overdue=bool(week and week.overdue))
    if writer.season.seats_awarded and not access.power_over(game.league, actor).governs:
        detail = "Seats have been awarded from this season, so only head office can reinstate it."
        errors.append(Problem(SEATS_AWARDED, detail, conflict=True))
    if week and week.overdue and not overridden:
        errors.append(deadline_passed(week, "Only an override can reinstate its result."))
    refuse_if(errors)
    overridden += _newly_set_aside(game, verdict.set_aside)
    game.status, game.week = GameStatus.PUBLISHED, week
    _commit(writer, game, entry, Change.REINSTATED, actor, override.reason, overridden)
    _announce_publishing(writer, game, overridden)
    return game


@transaction.atomic
def answer_correction(
    request: CorrectionRequest, *, actor: User, grant: bool, answer: str = ""
) -> CorrectionRequest:
    writer = SeasonWriter(lock_season(request.game.season_id))
    request = read_again(CorrectionRequest.objects.all(), request.pk)
    state = RequestState.GRANTED if grant else RequestState.REFUSED
    if request.state == state:
        return request
    if request.state != RequestState.WAITING:
        raise Refused(already_answered(request.get_state_display()))
    request.state, request.answer, request.answered_at = state, answer, writer.now
    request.save()
    game = writer.game(request.game_id)
    ANSWERED.record(actor, league=game.league, game=game, answer=state.value, reason=answer)
    if grant:
        entry = Entry(request.result) if request.result else None
        amendment = plan_amendment(writer, game.pk, entry, game.version, NO_OVERRIDE)
        refuse_if(amendment.errors)
        _amend(writer, amendment, actor, request.reason)
    else:
        release_newcomers(game, actor=actor)
    mail_organisers(
        game.league,
        f"correction:{request.pk}",
        "correction_answered",
        game.get_absolute_url(),
        game=str(game),
        granted=grant,
        answer=answer,
    )
    return request


def already_answered(state: str) -> Problem:
    detail = f"This request is no longer waiting: it is marked “{state.lower()}”."
    return Problem("already_answered", detail, conflict=True)


def _check_version(game: Game, version: int) -> list[Problem]:
    if version == game.version:
        return []
    detail = "Someone has changed this game since you opened it. Look at it again, then redo yours."
    return [Problem("stale_version", detail, "version", conflict=True)]


def _with_earlier(override: Override, game: Game) -> Override:
    """What was allowed when a game was entered, such as its own points, stays allowed."""
    own_points = [HISTORY] if game.result.has_own_points else []
    return Override(override.codes.union(game.limits_set_aside, own_points), override.reason)


def _newly_set_aside(game: Game, limits: Sequence[str]) -> list[str]:
    new = [code for code in limits if code not in game.limits_set_aside]
    game.limits_set_aside = [*game.limits_set_aside, *new]
    return new


def _amend_or_ask(
    writer: SeasonWriter, amendment: Amendment, actor: User, reason: str
) -> Game | CorrectionRequest:
    refuse_if(amendment.errors)
    if not amendment.is_news:
        return amendment.game
    if not reason.strip():
        raise Refused(Problem("required", "Say what was wrong, in a few words.", "reason"))
    if amendment.closed_by and access.power_over(writer.season.league, actor) < access.Power.GOVERN:
        return _ask(amendment, actor, reason)
    return _amend(writer, amendment, actor, reason)


def _ask(amendment: Amendment, actor: User, reason: str) -> CorrectionRequest:
    game = amendment.game
    result = amendment.entry.result if amendment.entry else None
    if waiting := game.requests.filter(state=RequestState.WAITING).first():
        if waiting.result == result:
            return waiting
        if waiting.asked_by_id != actor.pk:
            detail = f"{waiting.asked_by} has already asked head office to change this game."
            raise Refused(Problem("request_waiting", detail, conflict=True))
        # A new row, so that head office can never approve something that it has not read.
        waiting.state, waiting.answered_at = RequestState.OVERTAKEN, timezone.now()
        waiting.save()
    ASKED.record(actor, league=game.league, game=game, reason=reason)
    asked = game.requests.create(content=msgspec.to_builtins(result), asked_by=actor, reason=reason)
    release_newcomers(game, actor=actor)
    return asked


def _amend(writer: SeasonWriter, amendment: Amendment, actor: User, reason: str) -> Game:
    game, entry, before = amendment.game, amendment.entry, amendment.game.result
    was_on, was_published = game.played_on, game.status == GameStatus.PUBLISHED
    left = writer.week_of(game) if was_published else None
    game.status = amendment.status
    overridden = list(amendment.closed_by)
    if entry:
        gains_points = entry.result.has_own_points and not game.result.has_own_points
        if gains_points or (entry.result.history and not game.is_history):
            overridden = [HISTORY]
        overridden += _newly_set_aside(game, amendment.set_aside)
        writer.take_details(game, entry, amendment.week)
        writer.replace_placings(game, entry.result)
        change = Change.CORRECTED
    else:
        entry, change = Entry(game.result), Change.WITHDRAWN
    if left and (change == Change.WITHDRAWN or left.pk != game.week_id):
        writer.vacate(left)
    _commit(writer, game, entry, change, actor, reason, overridden)
    clean_up_after_correction(game, before, actor=actor)
    if game.status == GameStatus.PUBLISHED and not was_published:
        _announce_publishing(writer, game, overridden)
    elif game.played_on != was_on:
        signals.game_redated.send(Game, season=writer.season, game=game, was_on=was_on)
    return game


def _announce_publishing(writer: SeasonWriter, game: Game, overridden: Sequence[str]) -> None:
    signals.games_published.send(Game, season=writer.season, games=[game])
    if DEADLINE_PASSED in overridden and not game.is_history:
        mail_reinstatement(game)


def _commit(
    writer: SeasonWriter,
    game: Game,
    entry: Entry,
    change: GameVersion.Change,
    actor: User,
    reason: str,
    overridden: Sequence[str],
) -> None:
    writer.save_version(
        game, entry.result, change, actor=actor, reason=reason, overridden=overridden
    )
    follow_reentered_games(writer.season)
    rescore(writer.season)
    game.refresh_from_db(fields=VERDICT_FIELDS)
    action = {Change.CORRECTED: CORRECTED, Change.WITHDRAWN: WITHDRAWN}.get(change, REINSTATED)
    action.record(actor, league=game.league, game=game, reason=reason, overridden=overridden)
