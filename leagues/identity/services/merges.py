"""Merging two players, undoing a merge, and recording that two players are different people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues import access
from leagues.identity.access import MERGES, require_may_merge, shared_home
from leagues.identity.queries import merges
from leagues.identity.queries.merges import SeasonEffect
from leagues.identity.services.merge_steps import (
    MergeTrail,
    games_of,
    join_rosters,
    move_to_kept,
    restore_duplicate,
    seasons_of,
)
from leagues.models import CorrectionRequest, Game, League, Player, Sanction, Season
from leagues.models.identity import DistinctPair, Merge
from leagues.queries.players import leagues_of, sole_league
from leagues.references import EDITED_SINCE, MERGE_WATCHERS, Pair
from leagues.rules.people import age_on
from leagues.services.locking import GONE, lock, raise_revisions, read_again
from leagues.services.standings import rescore
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.dry_run import dry_run
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused, refuse_if

MERGED = Action("merge.made", "merged {duplicate} into {kept} in {league}")
UNDONE = Action("merge.undone", "undid the merge of {duplicate} into {kept} in {league}")
MARKED = Action("distinct.marked", "said that {one} and {other} are two people")
UNMARKED = Action("distinct.unmarked", "took back that {one} and {other} are two people")

SAME_PLAYER = Problem("same_player", "Choose two different players.")


@dataclass(frozen=True)
class MergeOutcome:
    """What a merge or its undoing does."""

    merge: Merge
    seasons: Sequence[SeasonEffect] = ()
    notes: Sequence[str] = ()
    """Seats, and whatever else is not a table."""
    is_news: bool = True


@transaction.atomic
def merge_players(kept: Player, duplicate: Player, *, actor: User) -> MergeOutcome:
    """Give the duplicate's games, and all else of theirs, to the kept player."""
    if kept == duplicate:
        raise Refused(SAME_PLAYER)
    pair = _lock(kept, duplicate)
    kept, duplicate = pair.kept, pair.duplicate
    require_may_merge(actor, kept, duplicate)
    standing = kept.merges.filter(undone_at=None)
    if done := standing.filter(duplicate=duplicate).first():
        return MergeOutcome(done, is_news=False)
    refuse_if([*_objections(pair, actor), *(p for w in MERGE_WATCHERS for p in w.objections(pair))])

    merge = Merge(kept=kept, duplicate=duplicate, actor=actor)
    merge.league = sole_league(kept, duplicate)
    notes = list(_warnings(kept, duplicate, actor))
    before = merges.snapshots(seasons_of(pair))
    trail = MergeTrail(
        joinings=join_rosters(kept, duplicate),
        versions=dict(games_of(duplicate).values_list("pk", "version")),
        seasons=pair.seasons,
        earlier_merges=list(standing.values_list("pk", flat=True)),
    )
    pair = trail.pair(kept, duplicate)
    move_to_kept(pair, trail)
    merge.trail = msgspec.to_builtins(trail)
    merge.save()
    _rescore_and_record(pair, MERGED, actor)
    notes += [note for watcher in MERGE_WATCHERS for note in watcher.merged(pair)]
    return MergeOutcome(merge, merges.effects(before, merge), notes)


@transaction.atomic
def undo_merge(merge: Merge, *, actor: User) -> MergeOutcome:
    """Put back exactly what the merge moved. Games entered since stay with the kept player."""
    locked = _lock(merge.kept, merge.duplicate)
    kept, duplicate = locked.kept, locked.duplicate
    merge = read_again(MERGES, merge.pk)
    require_may_merge(actor, kept, duplicate)
    if merge.undone_at:
        return MergeOutcome(merge, is_news=False)
    if merge.trail is None:
        detail = "This merge can no longer be undone."
        raise Refused(Problem("merge_permanent", detail, conflict=True))
    trail = msgspec.convert(merge.trail, MergeTrail)
    pair = trail.pair(kept, duplicate)
    watched = (p for w in MERGE_WATCHERS for p in w.objections_to_undo(pair, merge.merged_at))
    refuse_if([*_objections_to_undo(merge, pair, trail), *watched])
    refuse_if(_awarded_tables(pair, actor))

    before = merges.snapshots(seasons_of(pair))
    restore_duplicate(pair, trail)
    merge.undone_at, merge.trail = timezone.now(), None
    merge.save()
    _rescore_and_record(pair, UNDONE, actor)
    notes = [note for watcher in MERGE_WATCHERS for note in watcher.undone(pair)]
    since = games_of(kept).filter(
        season__league__in=pair.leagues, versions__number=1, versions__at__gt=merge.merged_at
    )
    if later := since.count():
        notes.append(
            f"{kept} keeps the {counted(later, 'game')} entered since the merge. "
            f"Correct any that {duplicate} played."
        )
    return MergeOutcome(merge, merges.effects(before, merge), notes)


def preview_merge(kept: Player, duplicate: Player, *, actor: User) -> MergeOutcome:
    return dry_run(lambda: merge_players(kept, duplicate, actor=actor))


def preview_undo(merge: Merge, *, actor: User) -> MergeOutcome:
    return dry_run(lambda: undo_merge(merge, actor=actor))


def _lock(kept: Player, duplicate: Player) -> Pair:
    """Leagues, seasons, whatever higher apps need, and then the two players, read again."""
    leagues = leagues_of(kept, duplicate)
    lock(League.objects.filter(pk__in=leagues))
    lock(Season.objects.filter(league__in=leagues).only("pk"))
    pair = _pair(kept, duplicate)
    for watcher in MERGE_WATCHERS:
        watcher.lock(pair)
    fresh = {each.pk: each for each in lock(Player.objects.filter(pk__in=[kept.pk, duplicate.pk]))}
    if len(fresh) < 2 or not leagues_of(*fresh.values()) <= leagues:
        raise Refused(GONE)
    return _pair(fresh[kept.pk], fresh[duplicate.pk])


def _pair(kept: Player, duplicate: Player) -> Pair:
    # Once merged, the duplicate's games are among the kept player's.
    holder = kept if duplicate.merged_into_id == kept.pk else duplicate
    leagues = holder.roster_entries.values_list("league", flat=True)
    seasons = set(games_of(holder).values_list("season", flat=True))
    return Pair(kept, duplicate, tuple(leagues), seasons=tuple(sorted(seasons)))


def _rescore_and_record(pair: Pair, action: Action, actor: User) -> None:
    for season in seasons_of(pair):
        rescore(season)
    # The others' pages may now name a namesake differently, or mark a seat from another league.
    others = Season.objects.filter(league__in=leagues_of(pair.kept, pair.duplicate))
    raise_revisions(others.exclude(pk__in=pair.seasons))
    for league in League.objects.filter(pk__in=pair.leagues):
        action.record(actor, league=league, kept=pair.kept, duplicate=pair.duplicate)


@transaction.atomic
def mark_distinct(one: Player, other: Player, *, actor: User) -> tuple[DistinctPair, bool]:
    """They are no longer suggested as duplicates. Also returns whether it is new."""
    if one == other:
        raise Refused(SAME_PLAYER)
    one, other = sorted([one, other], key=lambda each: each.pk)
    pair, new = DistinctPair.objects.get_or_create(one=one, other=other)
    if new:
        _record_distinct(MARKED, pair, actor)
    return pair, new


@transaction.atomic
def unmark_distinct(pair: DistinctPair, *, actor: User) -> None:
    if DistinctPair.objects.filter(pk=pair.pk).delete()[0]:
        _record_distinct(UNMARKED, pair, actor)


def _record_distinct(action: Action, pair: DistinctPair, actor: User) -> None:
    league = shared_home(actor, pair.one, pair.other)
    if league:
        action.record(actor, league=league, one=pair.one, other=pair.other)
    else:
        action.record(actor, one=pair.one, other=pair.other)


def _objections(pair: Pair, actor: User) -> Iterator[Problem]:
    kept, duplicate = pair.kept, pair.duplicate
    for player in (kept, duplicate):
        if player.merged_into:
            detail = f"{player} has already been merged into {player.merged_into}."
            yield _conflict("already_merged", detail)
    if kept.erased_on or duplicate.erased_on:
        yield _conflict("erased", "Someone who has been erased cannot be merged.")
    if kept.account_id and duplicate.account_id not in (None, kept.account_id):
        yield _conflict("claimed", "Each page has been claimed, by two different accounts.")
    elif kept.name != duplicate.name and not access.may_rename(duplicate, actor):
        detail = f"{duplicate} has claimed their page, and would lose that name. Keep {duplicate}."
        yield _conflict("claimed", detail)
    if game := games_of(kept).filter(placings__entry__player=duplicate).first():
        yield _conflict(
            "played_together",
            f"Both are in {game} at {game.league.label}, so they are two people. If that "
            "result is wrong, correct it first.",
        )
    born_on = kept.born_on or duplicate.born_on
    for game in filter(None, (games_of(kept).first(), games_of(duplicate).first())):
        limit = game.season.book.parameters.min_age
        if born_on and age_on(born_on, game.played_on) < limit:
            detail = f"As one person, they would have been under {limit} on {day(game.played_on)}."
            yield _conflict("under_age", detail)
    yield from _awarded_tables(pair, actor)


def _awarded_tables(pair: Pair, actor: User) -> Iterator[Problem]:
    awarded = seasons_of(pair).filter(seats_awarded=True, round__isnull=False)
    if not actor.is_head_office and (season := awarded.first()):
        detail = f"Seats were awarded from {season.name}, so only head office can change it."
        yield _conflict("seats_awarded", detail)


def _objections_to_undo(merge: Merge, pair: Pair, trail: MergeTrail) -> Iterator[Problem]:
    later = pair.kept.merges.filter(undone_at=None).exclude(
        pk__in=[merge.pk, *trail.earlier_merges]
    )
    if pair.kept.merged_into_id or later.exists():
        yield _conflict("merged_since", f"{pair.kept} has been in another merge. Undo that first.")
        return
    games = Game.objects.filter(pk__in=trail.versions)
    asked = CorrectionRequest.objects.filter(game__in=games, asked_at__gt=merge.merged_at)
    disputed = set(asked.values_list("game", flat=True))
    for game in games:
        if game.version != trail.versions[game.pk] or game.pk in disputed:
            detail = f"This merge can no longer be undone, because {game} has been edited since."
            yield _conflict(EDITED_SINCE.code, detail)
            return
    if len(games) < len(trail.versions):
        yield EDITED_SINCE


def _warnings(kept: Player, duplicate: Player, actor: User) -> Iterator[str]:
    yield from _bans(duplicate, actor)
    yield from _bans(kept, actor)
    if kept.born_on and duplicate.born_on and kept.born_on != duplicate.born_on:
        yield f"Their birth dates differ. That of {kept} stands."
    if DistinctPair.objects.filter(one__in=[kept, duplicate], other__in=[kept, duplicate]).exists():
        yield "Someone has said that these are two people."


def _bans(player: Player, actor: User) -> Iterator[str]:
    """Those still running. Of another league's, an organiser learns only what binds their own."""
    bans = player.sanctions.exclude(kind=Sanction.Kind.WARNING)
    for ban in bans.select_related("league__venue__region"):
        if ban.spent:
            continue
        until = f" to {day(ban.ends_on)}" if ban.ends_on else ""
        if access.power_over(ban.league, actor).organises:
            how = "barred" if ban.kind == Sanction.Kind.BAR else "suspended"
            where = ban.league.label + (" and every pub" if ban.everywhere_from else "")
            fact = f"is {how} at {where} from {day(ban.starts_on)}{until}"
        elif ban.everywhere_from and player.home_league.feeds_finals:
            fact = "cannot be entered at any pub"
        else:
            continue
        yield f"{player} {fact}. That will apply to both."


def _conflict(code: str, detail: str) -> Problem:
    return Problem(code, detail, conflict=True)
