"""Checking what is derived against a rebuild from the games, and repairing it."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef

from leagues.models import Game, Placing, Round, Season, Week
from leagues.queries.round_tables import counted_standings, summed
from leagues.rules.games import GameStatus
from leagues.services.locking import lock_season
from leagues.services.standings import VERDICT_FIELDS, rescore
from leagues.services.totals import retotal
from pubpoker.audit.services import Action
from pubpoker.bulk import snapshot
from pubpoker.phrases import counted, listed
from scoring.ranking import PRECISION

REPAIRED = Action("verify.repaired", "rebuilt the {what} of {season} in {league}")


@transaction.atomic
def verify_season(season_id: str, *, repair: bool) -> str:
    """What differed, or nothing. The rebuild is the real one, and is kept only as a repair."""
    season = lock_season(season_id)
    stored = _derived(season)
    rescore(season)
    differing = listed([name for name, rows in _derived(season).items() if rows != stored[name]])
    report = differing and f"{season.league}, {season.name} ({season.pk}): wrong {differing}."
    if differing and repair:
        REPAIRED.record(None, league=season.league, season=season, what=differing)
    else:
        transaction.set_rollback(True)
    return report


def verify_totals(round_: Round, *, repair: bool) -> str:
    with snapshot():
        stored = set(round_.totals.values_list("player", "points", "played"))
        sums = summed(counted_standings(round_.pk))
        rebuilt = {(player, points.quantize(PRECISION), played) for player, points, played in sums}
    wrong = {player for player, *_ in stored ^ rebuilt}
    if wrong and repair:
        with transaction.atomic():
            retotal(round_.pk, wrong)
    return f"{round_}: {counted(len(wrong), 'wrong national total')}." if wrong else ""


def weeks_at_odds() -> Iterator[str]:
    """Only a person can say what such a week should be, so it is never repaired."""
    games = Game.objects.filter(week=OuterRef("pk"), status=GameStatus.PUBLISHED)
    published = Week.Outcome.PUBLISHED
    weeks = Week.objects.select_related("season__league")
    odd = weeks.filter(~Exists(games), outcome=published) | weeks.filter(Exists(games)).exclude(
        outcome=published
    )
    for week in odd:
        yield f"{week.league}, {week} is marked {week.outcome}, which its games do not bear out."


def _derived(season: Season) -> dict[str, list[object]]:
    placings = Placing.objects.filter(game__season=season).order_by("pk")
    standings = season.standings.order_by("player")
    columns = [each.attname for each in standings.model._meta.fields if not each.primary_key]
    return {
        "points": list(placings.values_list("points", "breakdown", "dropped")),
        "ranked matches": list(season.games.values_list(*VERDICT_FIELDS)),
        "standings": list(standings.values_list(*columns)),
    }
