"""Who in a season's standings can no longer play the games that qualifying needs."""

from collections import Counter
from collections.abc import Sequence

from leagues.models import Placing, Season, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import WeekState


def can_be_filled(week: Week) -> bool:
    """A rest can be taken back until its deadline, and a held result can be replaced."""
    state = week.state
    return state in (WeekState.OPEN, WeekState.UPCOMING) or (
        state == WeekState.REST and not week.overdue
    )


def short_of_games(season: Season, played: dict[str, int], games_ahead: int = 0) -> set[str]:
    """`played` is by player, and counts `games_ahead` games that the season has yet to have."""
    rule = season.qualifying_rule
    short = [player for player, games in played.items() if not rule.is_eligible(games)]
    if not short or season.seats_awarded:
        return set(short)
    weeks = list(season.weeks.all())
    left, late = max(sum(map(can_be_filled, weeks)) - games_ahead, 0), _late_games(season, weeks)
    return {each for each in short if not rule.is_eligible(played[each] + late[each] + left)}


def _late_games(season: Season, weeks: Sequence[Week]) -> Counter[str]:
    """By player, the most that could be reinstated: one for each game that their week has lost."""
    unfilled = (week for week in weeks if week.outcome != Week.Outcome.PUBLISHED)
    lost = Counter(week.number for week in unfilled if not can_be_filled(week))
    placings = Placing.objects.filter(game__season=season, game__status=GameStatus.LATE)
    sent = Counter(placings.values_list("entry__player", "game__week__number"))
    games = Counter[str]()
    for (player, number), count in sent.items():
        games[player] += min(count, lost[number])
    return games
