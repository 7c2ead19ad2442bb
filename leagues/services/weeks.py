"""Rest weeks and extensions. Each takes many weeks at once, and changes all of them or none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from django.db import transaction
from django.utils import timezone

from leagues import signals
from leagues.models import ExtensionRequest, Game, GameVersion, League, RequestState, Season, Week
from leagues.rules.games import UNSCORED, Entry, GameStatus, check_entry, rules_set_aside
from leagues.rules.weeks import DAY, WeekState, midnight
from leagues.services.corrections import already_answered
from leagues.services.games import authorise, deadline_passed
from leagues.services.locking import lock, lock_weeks, raise_revision
from leagues.services.organisers import mail_organisers
from leagues.services.persistence import check_field
from leagues.services.season_writer import SeasonWriter
from leagues.services.standings import rescore
from leagues.services.sweep import record_void
from leagues.services.week_outcomes import NO_USUAL_NIGHT, reopen, settle, why_not_owed
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if

RESTED = Action("week.rested", "marked {week} of {league} as no game")
REOPENED = Action("week.reopened", "made {week} of {league} due again")
EXTENSION_ASKED = Action("extension.asked", "asked for more time for {week} of {league}")
EXTENDED = Action("week.extended", "moved the deadline for {week} of {league} to {date}")
EXTENSION_REFUSED = Action("extension.refused", "refused more time for {week} of {league}")
VOID_NOTED = Action("week.void_noted", "let the voiding of {week} of {league} stand")
LATE_NOTED = Action("week.late_noted", "left the late result for {week} of {league} unscored")
SHORTFALL_NOTED = Action("season.shortfall", "noted that {season} of {league} is short of games")

LONGEST_EXTENSION = 366 * DAY


@transaction.atomic
def mark_rest(
    weeks: Iterable[Week], *, actor: User, note: str = "", override: Override = NO_OVERRIDE
) -> int:
    """Say that no game was played, or will be. Returns how many weeks that changed."""
    locked = _lock_and_authorise(weeks, override, actor)
    changing = [week for week in locked if week.outcome != Week.Outcome.REST]
    check_field(Week, "note", note)
    held = set(Game.objects.filter(week__in=changing, status=GameStatus.HELD).values_list("week"))
    errors = []
    for week in changing:
        if week.outcome == Week.Outcome.PUBLISHED or (week.pk,) in held:
            errors.append(_about(week, "week_taken", "has a game. Withdraw that first."))
        elif week.overdue and not rules_set_aside(override, overdue=True):
            errors.append(deadline_passed(week, "Marking it as no game now needs an override."))
    refuse_if(errors)
    for week in changing:
        week.void_noted = True  # A rest answers any late result that the week has.
        settle(week, Week.Outcome.REST, note)
        raise_revision(week.season)
        overridden = rules_set_aside(override, overdue=week.overdue)
        reason = override.reason if overridden else note
        RESTED.record(actor, league=week.league, week=week, reason=reason, overridden=overridden)
    return len(changing)


@transaction.atomic
def cancel_rest(week: Week, *, actor: User) -> bool:
    """False if the week was not a rest."""
    [week] = lock_weeks([week])
    if week.outcome != Week.Outcome.REST:
        return False
    if week.overdue:
        raise Refused(deadline_passed(week, "It stays as no game."))
    reopen(week)
    raise_revision(week.season)
    REOPENED.record(actor, league=week.league, week=week)
    return True


def follow_usual_night(league: League, was: int | None) -> None:
    """A short week is owed only if it has the usual night. Call with the league locked.

    A week that has ended keeps to the night that it had, if one was known.
    """
    if league.plays_on == was:
        return
    in_time = Week.objects.filter(season__league=league, deadline__gt=timezone.now())
    for week in lock_weeks(in_time.filter(extension_waiting=False)):
        if was is not None and week.ends_on < week.season.today:
            continue
        note = why_not_owed(week)
        if note == NO_USUAL_NIGHT and week.outcome == Week.Outcome.PENDING:
            settle(week, Week.Outcome.REST, note)
        elif week.note == NO_USUAL_NIGHT and not note:
            reopen(week)
        else:
            continue
        raise_revision(week.season)


@transaction.atomic
def ask_for_extension(week: Week, *, actor: User, reason: str) -> tuple[ExtensionRequest, bool]:
    """Ask once for a week, before its deadline. Also says whether the request is new."""
    [week] = lock_weeks([week])
    if earlier := ExtensionRequest.objects.filter(week=week).first():
        if earlier.state == RequestState.WAITING and earlier.reason == reason:
            return earlier, False
        raise Refused(_about(week, "already_asked", "has had its one request for an extension."))
    if week.overdue:
        raise Refused(deadline_passed(week, "An extension must be asked for before then."))
    if week.outcome != Week.Outcome.PENDING:
        raise Refused(_about(week, "week_settled", "is settled, and needs no more time."))
    if not reason.strip():
        raise Refused(Problem("required", "Say why you need more time.", "reason"))
    week.extension_waiting = True
    week.save()
    raise_revision(week.season)
    EXTENSION_ASKED.record(actor, league=week.league, week=week, reason=reason)
    return ExtensionRequest.objects.create(week=week, asked_by=actor, reason=reason), True


@transaction.atomic
def extend_deadline(
    weeks: Iterable[Week],
    *,
    actor: User,
    due_on: date,
    answer: str = "",
    override: Override = NO_OVERRIDE,
) -> int:
    """Give weeks until the end of `due_on`, granting any request and publishing any result.

    A week that is already void reopens only by an override. Returns how many weeks changed.
    """
    locked = _lock_and_authorise(weeks, override, actor)
    changing = [week for week in locked if week.due_on != due_on or week.extension_waiting]
    refuse_if(
        dict.fromkeys(p for week in changing for p in _check_extension(week, due_on, override))
    )
    for week in changing:
        overridden = rules_set_aside(override, overdue=week.state == WeekState.VOID)
        _answer_request(week, RequestState.GRANTED, answer)
        week.deadline, week.last_reminder = midnight(due_on + DAY, week.season.zone), None
        reopen(week)
        reason = override.reason if overridden else answer
        _release_result(week, actor, override.reason if overridden else "", overridden)
        raise_revision(week.season)
        EXTENDED.record(
            actor,
            league=week.league,
            week=week,
            date=day(due_on),
            reason=reason,
            overridden=overridden,
        )
        _mail(week, f"extended:{week.pk}:{due_on}", "extension_granted", answer=answer)
    return len(changing)


@transaction.atomic
def refuse_extension(weeks: Iterable[Week], *, actor: User, answer: str = "") -> int:
    """Turn down the weeks' requests. One whose deadline has passed is void from that moment."""
    locked = lock_weeks(weeks)
    closed = ExtensionRequest.objects.filter(
        week__in=locked, state__in=[RequestState.GRANTED, RequestState.OVERTAKEN]
    )
    refuse_if(already_answered(request.get_state_display()) for request in closed)
    changing = [week for week in locked if week.extension_waiting]
    for week in changing:
        _answer_request(week, RequestState.REFUSED, answer)
        week.void_noted = week.overdue
        week.save()
        _keep_as_late(week, actor)
        EXTENSION_REFUSED.record(actor, league=week.league, week=week, reason=answer)
        if week.overdue:
            record_void(week)
        raise_revision(week.season)
        _mail(week, f"extension-refused:{week.pk}", "extension_refused", answer=answer)
    return len(changing)


@transaction.atomic
def let_void_stand(weeks: Iterable[Week], *, actor: User) -> int:
    """Clear from head office's board voided weeks, and rests for which a result came late."""
    unnoted = [week for week in lock_weeks(weeks) if not week.void_noted]
    late = Week.objects.filter(pk__in=[week.pk for week in unnoted], games__status=GameStatus.LATE)
    rests = {week for week in late if week.outcome == Week.Outcome.REST}
    changing = [week for week in unnoted if week.state == WeekState.VOID or week in rests]
    for week in changing:
        week.void_noted = True
        week.save(update_fields=["void_noted"])
        (LATE_NOTED if week in rests else VOID_NOTED).record(actor, league=week.league, week=week)
        # The revision is in the key because each late result puts the week back on the board.
        key = f"left-void:{week.pk}:{week.season.revision}"
        _mail(week, key, "week_left_void", late=week in late)
    return len(changing)


@transaction.atomic
def note_shortfall(seasons: Iterable[Season], *, actor: User) -> int:
    """Clear from the board seasons that cannot reach their minimum of games."""
    unnoted = Season.objects.filter(pk__in=[each.pk for each in seasons], shortfall_noted=False)
    changing = lock(unnoted.select_related("league"))
    for season in changing:
        season.shortfall_noted = True
        season.save(update_fields=["shortfall_noted"])
        SHORTFALL_NOTED.record(actor, league=season.league, season=season)
    return len(changing)


def _lock_and_authorise(weeks: Iterable[Week], override: Override, actor: User) -> list[Week]:
    locked = lock_weeks(weeks)
    for season in {week.season for week in locked}:
        authorise(override, season, actor)
    return locked


def _check_extension(week: Week, due_on: date, override: Override) -> Iterator[Problem]:
    today = week.season.today
    if week.outcome in (Week.Outcome.PUBLISHED, Week.Outcome.REST):
        yield _about(week, "week_settled", "is settled, and needs no more time.")
    elif not today <= due_on <= max(today, week.due_on) + LONGEST_EXTENSION:
        yield Problem("invalid", "Choose a date from today up to a year ahead.", "due_on")
    elif due_on <= week.due_on:
        detail = f"{_named(week)} already has until {day(week.due_on)}."
        yield Problem("not_later", f"{detail} Choose a later date.", "due_on")
    elif week.state == WeekState.VOID and not rules_set_aside(override, overdue=True):
        yield deadline_passed(week, "Only an override can reopen it.")


def _about(week: Week, code: str, detail: str) -> Problem:
    return Problem(code, f"{_named(week)} {detail}", conflict=True)


def _named(week: Week) -> str:
    return f"Week {week.label} of {week.league.label}"


def _answer_request(week: Week, state: RequestState, answer: str) -> None:
    if week.extension_waiting:
        request = ExtensionRequest.objects.filter(week=week)
        request.update(state=state, answer=answer, answered_at=timezone.now())
        week.extension_waiting = False


def _release_result(week: Week, actor: User, reason: str, overridden: Sequence[str]) -> None:
    """Publish the held or late result that was sent last."""
    if sent := week.games.filter(status__in=UNSCORED).order_by("versions__id").last():
        writer = SeasonWriter(week.season)
        game = writer.game(sent.pk)
        # A birth date or a suspension may have come to light meanwhile.
        entry = Entry(game.result)
        verdict = check_entry(entry, writer.facts, NO_OVERRIDE)
        errors = [*verdict.errors, *writer.slot_taken(entry, week, other_than=game)]
        where = f"The result for week {week.label} of {week.league.label} cannot be published."
        refuse_if(replace(each, detail=f"{where} {each.detail}") for each in errors)
        game.status, game.week = GameStatus.PUBLISHED, week
        change = GameVersion.Change.RELEASED
        writer.save_version(
            game, game.result, change, actor=actor, reason=reason, overridden=overridden
        )
        rescore(week.season)
        signals.games_published.send(Game, season=week.season, games=[game])


def _keep_as_late(week: Week, actor: User) -> None:
    if held := week.games.filter(status=GameStatus.HELD).first():
        writer = SeasonWriter(week.season)
        game = writer.game(held.pk)
        game.status, game.week = GameStatus.LATE, week
        writer.save_version(game, game.result, GameVersion.Change.REFUSED, actor=actor)


def _mail(week: Week, key: str, template: str, **context: object) -> None:
    mail_organisers(
        week.league,
        key,
        template,
        week.get_absolute_url(),
        week=week.label,
        due=day(week.due_on),
        state=week.state.value,
        **context,
    )
