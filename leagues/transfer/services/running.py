"""The job that stores or undoes an import. Each step is one short transaction of its own."""

import logging
import time
from datetime import timedelta
from itertools import pairwise

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from leagues.models import Week
from leagues.models.imports import Import, ImportPart
from leagues.queries.rosters import Roster
from leagues.rules.games import Entry
from leagues.services.games import store_game
from leagues.services.locking import lock, lock_season
from leagues.services.nights import follow_reentered_games
from leagues.services.season_writer import SeasonWriter
from leagues.services.standings import rescore
from leagues.transfer.services import STOPPED, mark_done, undoing
from leagues.transfer.services.exported import give_details
from leagues.transfer.services.pairing import plan_new_games
from leagues.transfer.services.preparing import lock_import
from pubpoker.shared.problems import Refused, refuse_if

logger = logging.getLogger(__name__)

STEP = 2000
"""In placings. A step ends with the date that takes it past this."""
CLAIM_TIMEOUT = timedelta(minutes=1)
MAX_ATTEMPTS = 5
SECONDS_BETWEEN_STEPS = 0.25
"""SQLite has no queue for its write lock, so anyone waiting for it needs a gap. They try
again every tenth of a second."""


def run_waiting_imports() -> int:
    """Start each import or undo that is waiting, or whose job has died."""
    waiting = Import.objects.filter(state__in=Import.IN_PROGRESS).values_list("pk", flat=True)
    return sum(run_import(pk) for pk in list(waiting))


def run_import(pk: str) -> bool:
    """Work through an import or its undo, unless another job is doing so. True if this one did."""
    now, running = timezone.now(), Import.objects.filter(pk=pk, state__in=Import.IN_PROGRESS)
    free = running.filter(Q(claimed_at=None) | Q(claimed_at__lte=now - CLAIM_TIMEOUT))
    if not free.update(claimed_at=now, attempts=F("attempts") + 1):
        return False
    import_ = Import.objects.get(pk=pk)
    try:
        while (import_ := _advance(import_)).in_progress:
            time.sleep(SECONDS_BETWEEN_STEPS)
    except Exception:
        logger.exception("The import %s failed; it will be tried again", pk)
    return True


def _advance(import_: Import) -> Import:
    out_of_attempts = import_.attempts > MAX_ATTEMPTS
    if import_.state == Import.State.UNDOING:
        return undoing.take_step(import_, give_up=out_of_attempts)
    if out_of_attempts:
        return _stop(import_, "Its job kept being cut off. Try again, or send the file in parts.")
    try:
        return take_step(import_)
    except Refused:
        return _stop(import_, "The league changed while it was running. Check it again.")


@transaction.atomic
def take_step(import_: Import) -> Import:
    import_ = lock_import(import_)
    if import_.state != Import.State.RUNNING:
        return import_
    waiting = list(import_.parts.filter(waiting__isnull=False).defer("waiting"))
    step: list[ImportPart] = []
    while waiting and sum(part.placings for part in step) <= STEP:
        step.append(waiting.pop(0))
    lock(import_.league.seasons.filter(pk__in=[part.season_id for part in step]).only("pk"))
    roster, room = Roster(import_.league), STEP
    for part in step:
        room -= _store(import_, part, roster, room)
    import_.claimed_at, import_.attempts = timezone.now(), 0
    if not import_.parts.filter(waiting__isnull=False).exists():
        give_details(import_)
        mark_done(import_)
    import_.save()
    return import_


def _store(import_: Import, part: ImportPart, roster: Roster, room: int) -> int:
    """Store the part's next dates, and return how many placings they had."""
    writer, override = SeasonWriter(lock_season(part.season_id), roster=roster), import_.override
    entries, later = _next_dates(msgspec.convert(part.waiting, list[Entry]), room)
    placings = sum(len(entry.result.finishes) for entry in entries)
    part.waiting, part.placings = msgspec.to_builtins(later) or None, part.placings - placings
    plans = plan_new_games(writer, entries, override)
    refuse_if(error for plan in plans for error in plan.errors)
    # Someone may have entered one of these games since the import was published.
    plans = [plan for plan in plans if not plan.stored]
    rests = (p.week for p in plans if p.week and p.week.outcome == Week.Outcome.REST)
    part.rests |= {week.pk: week.note for week in rests}
    part.games -= len(entries) - len(plans)
    import_.games_added += len(plans)
    part.save()
    for plan in plans:
        store_game(writer, plan, import_.author, override, imported_in=import_)
    follow_reentered_games(writer.season)
    rescore(writer.season)
    return placings


def _next_dates(entries: list[Entry], room: int) -> tuple[list[Entry], list[Entry]]:
    """Those to store now, and the rest. A night is never left half stored."""
    for index, (entry, following) in enumerate(pairwise(entries), 1):
        room -= len(entry.result.finishes)
        if room < 0 and following.played_on != entry.played_on:
            return entries[:index], entries[index:]
    return entries, []


@transaction.atomic
def _stop(import_: Import, cause: str) -> Import:
    """Have the job undo the steps so far, after which the import is a draft again."""
    import_ = lock_import(import_)
    if import_.state == Import.State.RUNNING:
        STOPPED.record(None, league=import_.league)
        import_.parts.update(waiting=None, placings=0)
        import_.state, import_.attempts = Import.State.UNDOING, 0
        import_.failure = f"Nothing was imported. {cause}"
        import_.save()
    return import_
