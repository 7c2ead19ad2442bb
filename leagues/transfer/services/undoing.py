"""Undoing a whole import, with the seasons and players that it made."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from leagues import access
from leagues.models import (
    CorrectionRequest,
    Draft,
    Game,
    GameVersion,
    Night,
    Placing,
    Player,
    RequestState,
    RosterEntry,
    RosterRequest,
    RoundTotal,
    Season,
    Standing,
    Week,
)
from leagues.models.identity import Alias, DistinctPair, Merge
from leagues.models.imports import Import, ImportPart
from leagues.queries.rosters import Roster
from leagues.rules.games import GameStatus
from leagues.services.calendar import leave_round
from leagues.services.locking import lock, lock_calendar, raise_revisions
from leagues.services.newcomers import remove_unused_newcomers
from leagues.services.persistence import depended_on
from leagues.services.season_writer import SeasonWriter
from leagues.services.standings import rescore
from leagues.services.week_outcomes import settle
from leagues.transfer.services import PART_UNDONE, UNDONE, mark_done
from leagues.transfer.services.exported import has_later_details, restore_rules
from leagues.transfer.services.preparing import lock_import, refuse_if_busy
from leagues.transfer.services.split import restore_altered, restore_displaced
from pubpoker.accounts.models import User
from pubpoker.ids import ID_LENGTH
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused, refuse_if

STEP = 2000
"""In placings. A step ends with the date that takes it past this."""
MAX_NAMED = 5
"""Of each kind of objection."""


@dataclass(frozen=True)
class UndoPlan:
    games: int
    seasons: list[Season]
    """To be removed."""
    players: list[Player]
    rescored: list[Season]
    """They lose its games, and stay."""
    staying: list[Player]
    """It added them, but there is now more on record about them."""


@transaction.atomic
def undo_import(import_: Import, *, actor: User) -> Import:
    """A short one is undone on return. A long one is left undoing, for `running.run_import`."""
    lock_calendar()
    import_ = lock_import(import_)
    require_power_to_undo(import_, actor)
    if import_.undone_by_id or import_.state == Import.State.UNDONE:
        return import_
    if import_.state != Import.State.DONE:
        raise Refused(Problem("not_finished", "This import has not finished.", conflict=True))
    refuse_if_busy(import_.league)
    lock(import_.league.seasons.only("pk"))
    refuse_if(objections(import_))
    import_.state, import_.undone_by, import_.failure = Import.State.UNDOING, actor, ""
    import_.claimed_at, import_.attempts = None, 0
    import_.save()
    is_short = Placing.objects.filter(game__imported_in=import_).count() <= STEP
    return take_step(import_) if is_short else import_


@transaction.atomic
def take_step(import_: Import, *, give_up: bool = False) -> Import:
    """Remove its latest games, and with the last of them the seasons and players that it made."""
    lock_calendar()
    import_ = lock_import(import_)
    if import_.state != Import.State.UNDOING:
        return import_
    lock(import_.league.seasons.only("pk"))
    if give_up:
        _keep_the_rest(import_, "could not be removed")
    elif objections(import_):
        _keep_the_rest(import_, "was already in use")
    else:
        _remove_games(import_, _latest_games(import_))
        if not import_.games.exists():
            _finish(import_)
    import_.claimed_at, import_.attempts = timezone.now(), 0
    import_.save()
    return import_


def require_power_to_undo(import_: Import, actor: User) -> None:
    """Whoever could have published it, and could still withdraw its games."""
    overdue = import_.games.filter(week__deadline__lte=timezone.now())
    changed_league = import_.altered or import_.rule_change or _seasons(import_, made_season=True)
    governed = import_.overridden or changed_league or overdue.exists()
    access.require(
        access.Power.GOVERN if governed else access.Power.ORGANISE, import_.league, actor
    )


def objections(import_: Import) -> list[Problem]:
    """Each later edit, and each seat, that depends on it."""
    return [Problem(code, detail, conflict=True) for code, detail in _objections(import_)]


def plan_undo(import_: Import) -> UndoPlan:
    own = Q(game__imported_in=import_)
    made = _seasons(import_, made_season=True)
    in_use = depended_on(
        made,
        besides={
            **dict.fromkeys([Week, Standing, Night]),
            Game: Q(imported_in=import_),
            ImportPart: Q(of_import=import_),
            Draft: ~Q(result_path=""),
        },
    )
    nights = Night.objects.filter(season__in=made)
    busy_nights = depended_on(nights, besides={Game: None})
    in_use.update(nights.filter(pk__in=busy_nights).values_list("season", flat=True))
    seasons = list(made.exclude(pk__in=in_use))

    added = Player.objects.filter(pk__in=import_.players_added)
    entries = import_.league.roster.filter(player__in=added)
    busy_entries = depended_on(entries, besides={Placing: own, Alias: None})
    needed = {
        *entries.filter(pk__in=busy_entries).values_list("player", flat=True),
        *(player.pk for player in added if has_later_details(import_, player)),
        *_in_other_versions(import_),
        *depended_on(
            added,
            besides={
                **dict.fromkeys([Standing, RoundTotal, DistinctPair, RosterRequest]),
                RosterEntry: Q(league=import_.league),
                Merge: Q(undone_at__isnull=False),
            },
        ),
    }
    return UndoPlan(
        import_.games.count(),
        seasons,
        [player for player in added if player.pk not in needed],
        [season for season in _seasons(import_) if season not in seasons],
        [player for player in added if player.pk in needed],
    )


def _latest_games(import_: Import) -> QuerySet[Game]:
    """A step's worth, in whole dates, so that what stays is the league as it once stood."""
    dates = import_.games.values_list("played_on").annotate(size=Count("placings"))
    room = STEP
    for played_on, size in dates.order_by("-played_on"):
        room -= size
        if room < 0:
            return import_.games.filter(played_on__gte=played_on)
    return import_.games.all()


def _remove_games(import_: Import, games: QuerySet[Game]) -> None:
    """Each season that loses a game has its weeks put back, and is scored again."""
    seasons = list(_seasons(import_).filter(pk__in=games.values("season")))
    weeks = set(games.values_list("week", flat=True))
    nights = Night.objects.filter(pk__in=set(games.values_list("night", flat=True)))
    placings = Placing.objects.filter(game__in=games)
    from_elsewhere = placings.exclude(entry__player__home_league=import_.league)
    joiners = set(from_elsewhere.values_list("entry__player", flat=True))
    games.delete()
    nights.exclude(pk__in=depended_on(nights, besides={})).delete()
    rests = {week: note for part in import_.parts.all() for week, note in part.rests.items()}
    roster = Roster(import_.league)
    for season in seasons:
        writer = SeasonWriter(season, roster=roster)
        for week in (each for each in writer.weeks if each.pk in weeks):
            if week.pk in rests:
                settle(week, Week.Outcome.REST, rests[week.pk])
            else:
                writer.vacate(week)
        rescore(season)
    remove_unused_newcomers(import_.league, joiners, actor=None)


def _finish(import_: Import) -> None:
    plan, league = plan_undo(import_), import_.league
    import_.parts.all().delete()
    for season in plan.seasons:
        leave_round(season)
    Season.objects.filter(pk__in=[season.pk for season in plan.seasons]).delete()
    restore_rules(import_)
    restore_altered(league, import_.altered)
    restore_displaced(league, import_.displaced)
    Alias.objects.filter(pk__in=import_.aliases_added).delete()
    league.roster.filter(player__in=plan.players).delete()
    Player.objects.filter(pk__in=[player.pk for player in plan.players]).delete()
    # A table may name a namesake differently now.
    raise_revisions(league.seasons.all())
    import_.players_added, import_.aliases_added, import_.displaced = [], [], []
    import_.altered, import_.details_added = {}, {}
    if import_.undone_by:
        import_.state, import_.undone_at = Import.State.UNDONE, timezone.now()
        UNDONE.record(import_.undone_by, league=league, games=counted(import_.games_added, "game"))
    else:
        import_.state, import_.games_added = Import.State.DRAFT, 0


def _keep_the_rest(import_: Import, why: str) -> None:
    """End an undo early. The games that are left count as the whole import."""
    removed = import_.progress["done"]
    import_.games_added -= removed
    for part in import_.parts.all():
        part.games = import_.games.filter(season=part.season_id).count()
        part.save()
    if actor := import_.undone_by:
        PART_UNDONE.record(actor, league=import_.league, games=counted(removed, "game"))
        import_.state, import_.undone_by = Import.State.DONE, None
        import_.failure = f"An undo stopped after {counted(removed, 'game')}: what is left {why}."
    else:
        import_.failure = (
            f"It stopped part way, and what it had added {why}. Import the file again to add the "
            "rest."
        )
        mark_done(import_)


def _seasons(import_: Import, **having: bool) -> QuerySet[Season]:
    parts = import_.parts.filter(**having).values("season")
    return import_.league.seasons.filter(pk__in=parts).select_related("round").reverse()


def _objections(import_: Import) -> Iterator[tuple[str, str]]:
    for season in _seasons(import_).filter(seats_awarded=True)[:MAX_NAMED]:
        yield "seats_awarded", f"Seats have been awarded from {season}."
    for game in import_.games.filter(version__gt=1)[:MAX_NAMED]:
        change = "withdrawn" if game.status == GameStatus.WITHDRAWN else "edited"
        yield "edited_since", f"Since the import, {game} has been {change}."
    asked = import_.games.filter(requests__state=RequestState.WAITING)
    for game in asked[:MAX_NAMED]:
        yield "edited_since", f"Head office has been asked to change {game}."

    added = import_.players_added
    merges = Merge.objects.filter(Q(kept__in=added) | Q(duplicate__in=added), undone_at=None)
    for merge in merges.select_related("kept", "duplicate")[:MAX_NAMED]:
        detail = f"{merge.duplicate} has been merged into {merge.kept}. Undo that merge first."
        yield "merged_since", detail

    later = Game.objects.filter(season__league=import_.league).exclude(imported_in=import_)
    later = later.exclude(status=GameStatus.WITHDRAWN)
    with_its_players = Placing.objects.filter(entry__player__in=added).values("game")
    causes = {
        "is in a season": later.filter(season__in=_seasons(import_, made_season=True)),
        "has a player": later.filter(pk__in=with_its_players),
    }
    named = set()
    for cause, games in causes.items():
        for game in games[:MAX_NAMED]:
            if game not in named:
                named.add(game)
                cure = "Undo its import" if game.imported_in_id else "Withdraw it"
                yield (
                    "used_since",
                    f"A later result, {game}, {cause} that this added. {cure} first.",
                )


def _in_other_versions(import_: Import) -> set[str]:
    """The ids in what the league's other games used to say, or have been asked to say."""
    found = set()
    for model in (GameVersion, CorrectionRequest):
        rows = model.objects.filter(game__season__league=import_.league)
        for content in rows.exclude(game__imported_in=import_).values_list("content").iterator():
            found.update(re.findall(rf'"(\w{{{ID_LENGTH}}})"', json.dumps(content)))
    return found
