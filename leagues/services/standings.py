"""Points, standings and a round's totals: adding to them, rebuilding and verifying them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from leagues.models import Game, Placing, Round, RoundTotal, Season, Standing, Week
from leagues.queries.games import read_games
from leagues.queries.seasons import counted_standings, round_totals_of, totals_by_player
from leagues.rules.games import GameStatus
from leagues.services.locking import lock_season, raise_revision
from pubpoker.audit.services import Action
from pubpoker.shared.bulk import insert_objects, snapshot, update_rows, upsert_rows
from pubpoker.shared.phrases import counted, listed
from pubpoker.shared.prepared import Given, Prepared
from scoring.ranking import PRECISION
from scoring.results import Score, ScoredGame, ScoredSeason, Tally

REPAIRED = Action("verify.repaired", "rebuilt the {what} of {season} in {league}")


VERDICT_FIELDS = ["unranked_because", "flag"]
"""What rescoring writes on a game itself."""
SCORE_FIELDS = ["points", "breakdown", "dropped", "spent_pence", "won_pence"]
"""What it writes on a placing."""

_Points = tuple[Any, ...]
"""The values of those, and then the placing's game and position."""
_TALLIES = Prepared(
    Standing.objects.filter(season=Given("season")).values_list(
        "player", "points", "played", "rank", "tally"
    )
)


def rescore(season: Season) -> list[Game]:
    """Call with the season locked. Returns the games that it scored.

    The number of queries does not depend on the season's size.
    """
    published = season.games.filter(status=GameStatus.PUBLISHED)
    games = read_games(published)
    outcome = season.book.score_season([game.result for game in games])
    scored = dict(zip(games, outcome.games, strict=True))
    Game.objects.bulk_update(_changed_verdicts(scored), VERDICT_FIELDS)
    _save_points(_changed_points(published, scored))
    # Ids first: as a join, this update has been planned as a scan of every placing.
    unpublished = list(
        season.games.exclude(status=GameStatus.PUBLISHED).values_list("pk", flat=True)
    )
    unscored = Placing.objects.filter(game__in=unpublished).exclude(points=None)
    unscored.update(points=None, breakdown=[], dropped=False, spent_pence=0, won_pence=0)
    Game.objects.filter(pk__in=unpublished).update(unranked_because="", flag="")

    before = set(season.standings.values_list("player", "points", "played"))
    _save_standings(season, outcome, ranks_before_latest(season, games), before)
    raise_revision(season)
    return games


def score_latest(season: Season, new: Iterable[Game]) -> list[Game]:
    """`rescore`, when all that has changed is that these games were published on a new last date.

    It carries on from the stored tallies, and leaves the earlier games unread.
    """
    stored = _TALLIES.all(season=season.pk)
    tallies = {player: tally for player, *_, tally in stored}
    if not season.book.can_resume or None in tallies.values():
        return rescore(season)
    games = sorted(new, key=lambda game: game.number)
    earlier = msgspec.convert(tallies, dict[str, Tally], str_keys=True)
    outcome = season.book.resume_season(earlier, [game.result for game in games])
    scored = dict(zip(games, outcome.games, strict=True))
    Game.objects.bulk_update(_changed_verdicts(scored), VERDICT_FIELDS)
    _save_points(
        (*_columns(score), game.pk, position)
        for game, each in scored.items()
        for position, score in enumerate(each.scores, 1)
    )
    if any(game.ranked for game in games):
        before = {(player, points, played) for player, points, played, *_ in stored}
        ranks = {player: rank for player, _, _, rank, _ in stored}
        _save_standings(season, outcome, ranks, before)
    raise_revision(season)
    return games


def stale_figures(season: Season) -> list[str]:
    """The kinds of figure that `rescore` would change. It writes nothing."""
    published = season.games.filter(status=GameStatus.PUBLISHED)
    others = season.games.exclude(status=GameStatus.PUBLISHED)
    games = read_games(published)
    outcome = season.book.score_season([game.result for game in games])
    scored = dict(zip(games, outcome.games, strict=True))
    stale = []
    unscored = Placing.objects.filter(game__in=list(others.values_list("pk", flat=True)))
    if _changed_points(published, scored) or unscored.exclude(points=None).exists():
        stale.append("points")
    if _changed_verdicts(scored) or others.exclude(unranked_because="", flag="").exists():
        stale.append("ranked matches")
    rebuilt = standing_rows(season, outcome, ranks_before_latest(season, games))
    stored = list(season.standings.all())
    untallied = {row.player_id for row in stored if row.tally is None}
    for row in rebuilt:
        if row.player_id in untallied:  # It may lack a tally, but not have a wrong one.
            row.tally = None
    if _as_stored(rebuilt) != _as_stored(stored):
        stale.append("standings")
    if season.places_for(len(outcome.standings)) != season.qualifying_places:
        stale.append("qualifying places")
    return stale


def ranks_before_latest(season: Season, games: Sequence[Game]) -> dict[str, int]:
    """Scored afresh, since a later game can change which of a player's earlier ones count."""
    latest = max((game.played_on for game in games if game.ranked), default=date.min)
    earlier = [game.result for game in games if game.played_on < latest]
    return {each.player: each.rank for each in season.book.score_season(earlier).standings}


def standing_rows(
    season: Season, outcome: ScoredSeason, previous_ranks: Mapping[str, int]
) -> list[Standing]:
    rows = []
    for standing in outcome.standings:
        figures = dict(vars(standing))
        player = figures.pop("player")
        figures["previous_rank"] = previous_ranks.get(player)
        figures["tally"] = msgspec.to_builtins(outcome.tallies[player], str_keys=True)
        rows.append(Standing(season_id=season.pk, player_id=player, **figures))
    return rows


def update_round_totals(round_id: str, players: Iterable[str]) -> None:
    """Call in the transaction that changed their standings, after its other locks."""
    players = sorted(players)
    # An upsert locks a row whether or not it existed. Two pubs that share a player queue here,
    # and the second then sums what the first has committed.
    columns, key = ["points", "played"], ["round", "player"]
    upsert_rows(RoundTotal, columns, ((0, 0, round_id, player) for player in players), by=key)
    totals = round_totals_of(players, round_id)
    rows = ((points, played, round_id, player) for player, points, played in totals)
    update_rows(RoundTotal, columns, rows, by=key)
    if uncounted := set(players) - {player for player, *_ in totals}:
        RoundTotal.objects.filter(round=round_id, player__in=uncounted).delete()


def update_totals_of_seasons(seasons: QuerySet[Season]) -> None:
    """For when locked seasons come into public view, or leave it."""
    for season in seasons.exclude(round=None).order_by("starts_on"):
        update_round_totals(
            season.round_id or "", season.standings.values_list("player", flat=True)
        )


def verify_season(season_id: str, *, repair: bool) -> str:
    """What differed, or nothing. Only a repair takes a lock."""
    with snapshot():
        season = Season.objects.select_related("league").filter(pk=season_id).first()
        differing = listed(stale_figures(season)) if season else ""
    if not (season and differing):
        return ""
    if repair:
        with transaction.atomic():
            rescore(lock_season(season_id))
            REPAIRED.record(None, league=season.league, season=season, what=differing)
    return f"{season.league}, {season.name} ({season.pk}): wrong {differing}."


def verify_totals(round_: Round, *, repair: bool) -> str:
    with snapshot():
        stored = set(round_.totals.values_list("player", "points", "played"))
        sums = totals_by_player(counted_standings(round_.pk))
        rebuilt = {(player, points.quantize(PRECISION), played) for player, points, played in sums}
    wrong = {player for player, *_ in stored ^ rebuilt}
    if wrong and repair:
        with transaction.atomic():
            update_round_totals(round_.pk, wrong)
    return f"{round_}: {counted(len(wrong), 'wrong national total')}." if wrong else ""


def inconsistent_weeks() -> Iterator[str]:
    """Only a person can say what such a week should be, so it is never repaired."""
    games = Game.objects.filter(week=OuterRef("pk"), status=GameStatus.PUBLISHED)
    published = Week.Outcome.PUBLISHED
    weeks = Week.objects.select_related("season__league")
    odd = weeks.filter(~Exists(games), outcome=published) | weeks.filter(Exists(games)).exclude(
        outcome=published
    )
    for week in odd:
        yield f"{week.league}, {week} is marked {week.outcome}, which its games do not bear out."


def _save_standings(
    season: Season,
    outcome: ScoredSeason,
    previous_ranks: Mapping[str, int],
    before: set[tuple[str, Decimal, int]],
) -> None:
    """`before` has each stored row's player, points and games played."""
    Standing.objects.filter(season=season.pk).delete()
    insert_objects(standing_rows(season, outcome, previous_ranks))
    if (places := season.places_for(len(outcome.standings))) != season.qualifying_places:
        season.qualifying_places = places
        season.save(update_fields=["qualifying_places"])
    if season.round_id:
        after = {(each.player, each.points, each.played) for each in outcome.standings}
        update_round_totals(season.round_id, {player for player, *_ in before ^ after})


def _as_stored(rows: Iterable[Standing]) -> dict[str, list[object]]:
    def values(row: Standing) -> list[object]:
        found = (getattr(row, f.attname) for f in Standing._meta.fields if not f.primary_key)
        return [each.quantize(PRECISION) if isinstance(each, Decimal) else each for each in found]

    return {row.player_id: values(row) for row in rows}


def _changed_verdicts(games: Mapping[Game, ScoredGame]) -> list[Game]:
    changed = []
    for game, scored in games.items():
        if (game.unranked_because, game.flag) != (scored.unranked_because, scored.flag):
            game.unranked_because, game.flag = scored.unranked_because, scored.flag
            changed.append(game)
    return changed


def _changed_points(games: QuerySet[Game], scored: Mapping[Game, ScoredGame]) -> list[_Points]:
    rows = Placing.objects.filter(game__in=games.values("pk")).values_list(
        "game", "position", *SCORE_FIELDS
    )
    scores = {game.pk: iter(each.scores) for game, each in scored.items()}
    changed = []
    for game_id, position, *stored in rows.iterator():
        if stored != (columns := _columns(next(scores[game_id]))):
            changed.append((*columns, game_id, position))
    return changed


def _save_points(changed: Iterable[_Points]) -> None:
    update_rows(Placing, SCORE_FIELDS, changed, by=["game", "position"])


def _columns(score: Score) -> list[Any]:
    points, parts = score.points.quantize(PRECISION), msgspec.to_builtins(list(score.parts))
    return [points, parts, score.dropped, score.spent_pence, score.won_pence]
