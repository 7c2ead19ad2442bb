"""Points, standings and a round's totals: rebuilding them from the games, and verifying them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from leagues.models import Game, Placing, Round, RoundTotal, Season, Standing, Week
from leagues.queries.games import read_games
from leagues.queries.seasons import counted_standings, totals_by_player
from leagues.rules.games import GameStatus
from leagues.services.locking import lock_season, raise_revision
from pubpoker.audit.services import Action
from pubpoker.shared.bulk import snapshot
from pubpoker.shared.phrases import counted, listed
from scoring import results
from scoring.ranking import PRECISION
from scoring.results import Score, ScoredGame

REPAIRED = Action("verify.repaired", "rebuilt the {what} of {season} in {league}")


VERDICT_FIELDS = ["unranked_because", "flag"]
"""What rescoring writes on a game itself."""
SCORE_FIELDS = ["points", "breakdown", "dropped", "spent_pence", "won_pence"]
"""What it writes on a placing."""
BATCH = 2000

_Change = tuple[int, str, int, Score]
"""A placing's id, game and position, with its new score."""


def rescore(season: Season) -> None:
    """Call with the season locked. The number of queries does not depend on its size."""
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
    season.standings.all().delete()
    earlier = ranks_before_latest(season, games)
    Standing.objects.bulk_create(
        standing_row(season, each, earlier.get(each.player)) for each in outcome.standings
    )
    if (places := season.places_for(len(outcome.standings))) != season.qualifying_places:
        season.qualifying_places = places
        season.save(update_fields=["qualifying_places"])
    if season.round_id:
        after = {(each.player, each.points, each.played) for each in outcome.standings}
        update_round_totals(season.round_id, {player for player, *_ in before ^ after})
    raise_revision(season)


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
    earlier = ranks_before_latest(season, games)
    rebuilt = (standing_row(season, each, earlier.get(each.player)) for each in outcome.standings)
    if set(map(_as_stored, rebuilt)) != set(map(_as_stored, season.standings.all())):
        stale.append("standings")
    if season.places_for(len(outcome.standings)) != season.qualifying_places:
        stale.append("qualifying places")
    return stale


def ranks_before_latest(season: Season, games: Sequence[Game]) -> dict[str, int]:
    """Scored afresh, since a later game can change which of a player's earlier ones count."""
    latest = max((game.played_on for game in games if game.ranked), default=date.min)
    earlier = [game.result for game in games if game.played_on < latest]
    return {each.player: each.rank for each in season.book.score_season(earlier).standings}


def standing_row(season: Season, standing: results.Standing, previous_rank: int | None) -> Standing:
    row = dict(vars(standing))
    return Standing(season=season, player_id=row.pop("player"), previous_rank=previous_rank, **row)


def update_round_totals(round_id: str, players: Iterable[str]) -> None:
    """Call in the transaction that changed their standings, after its other locks."""
    players = sorted(players)
    # An upsert locks a row whether or not it existed. Two pubs that share a player queue here,
    # and the second then sums what the first has committed.
    RoundTotal.objects.bulk_create(
        (RoundTotal(round_id=round_id, player_id=player) for player in players),
        update_conflicts=True,
        unique_fields=["round", "player"],
        update_fields=["played"],
    )
    RoundTotal.objects.filter(round=round_id, player__in=players).delete()
    RoundTotal.objects.bulk_create(
        RoundTotal(round_id=round_id, player_id=player, points=points, played=played)
        for player, points, played in totals_by_player(
            counted_standings(round_id).filter(player__in=players)
        )
    )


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


def _as_stored(standing: Standing) -> tuple[object, ...]:
    values = (getattr(standing, f.attname) for f in Standing._meta.fields if not f.primary_key)
    return tuple(each.quantize(PRECISION) if isinstance(each, Decimal) else each for each in values)


def _changed_verdicts(games: Mapping[Game, ScoredGame]) -> list[Game]:
    changed = []
    for game, scored in games.items():
        if (game.unranked_because, game.flag) != (scored.unranked_because, scored.flag):
            game.unranked_because, game.flag = scored.unranked_because, scored.flag
            changed.append(game)
    return changed


def _changed_points(games: QuerySet[Game], scored: Mapping[Game, ScoredGame]) -> list[_Change]:
    rows = Placing.objects.filter(game__in=games.values("pk")).values_list(
        "pk", "game", "position", *SCORE_FIELDS
    )
    scores = {game.pk: iter(each.scores) for game, each in scored.items()}
    changed = []
    for pk, game_id, position, *stored in rows.iterator():
        score = next(scores[game_id])
        if stored != _columns(score):
            changed.append((pk, game_id, position, score))
    return changed


def _save_points(changed: Sequence[_Change]) -> None:
    for start in range(0, len(changed), BATCH):
        # An upsert, because bulk_update builds a CASE branch for every row.
        Placing.objects.bulk_create(
            (_placing(*each) for each in changed[start : start + BATCH]),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=SCORE_FIELDS,
        )


def _columns(score: Score) -> list[Any]:
    points, parts = score.points.quantize(PRECISION), msgspec.to_builtins(list(score.parts))
    return [points, parts, score.dropped, score.spent_pence, score.won_pence]


def _placing(pk: int, game_id: str, position: int, score: Score) -> Placing:
    columns = dict(zip(SCORE_FIELDS, _columns(score), strict=True))
    return Placing(pk=pk, game_id=game_id, position=position, **columns)
