"""What prevents a merge, or its undoing."""

from collections.abc import Iterator

from leagues import access
from leagues.identity.services.merge_steps import MergeTrail, games_of, seasons_of
from leagues.models import CorrectionRequest, Game, Player, Sanction
from leagues.models.identity import DistinctPair, Merge
from leagues.references import EDITED_SINCE, Pair
from leagues.rules.people import age_on
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem


def objections(pair: Pair, actor: User) -> Iterator[Problem]:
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
    yield from awarded_tables(pair, actor)


def awarded_tables(pair: Pair, actor: User) -> Iterator[Problem]:
    awarded = seasons_of(pair).filter(seats_awarded=True)
    if not actor.is_head_office and (season := awarded.first()):
        detail = f"Seats were awarded from {season.name}, so only head office can change it."
        yield _conflict("seats_awarded", detail)


def objections_to_undo(merge: Merge, pair: Pair, trail: MergeTrail) -> Iterator[Problem]:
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


def warnings(kept: Player, duplicate: Player, actor: User) -> Iterator[str]:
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
