"""How the time to replay a CASA season grows from 50 matches to 500, on a throw-away database.

.venv/bin/python -m benchmarks.replay
"""

import statistics
import time
from datetime import date, timedelta

import benchmarks.throwaway  # noqa: F401

# isort: split

from django.db import transaction

from leagues.models import Placing, Season
from leagues.rules.games import Entry
from leagues.services import calendar, games, league_admin, roster
from leagues.services.standings import rescore
from pubpoker.accounts.models import User
from scoring.results import Finish, Result

FEW, MANY = 50, 500
MEMBERS, FIELD = 30, 12
PAIRS = 15
FIRST_FRIDAY = date(2010, 1, 1)


def season_of(matches: int, actor: User) -> Season:
    league = league_admin.add_league(actor=actor, name=f"{matches} Fridays", rules="casa")
    members = roster.add_newcomers(league, [f"Member {n}" for n in range(MEMBERS)], actor=actor)
    fridays = [FIRST_FRIDAY + timedelta(weeks=week) for week in range(matches)]
    season = calendar.start_season(league, actor=actor, starts_on=fridays[0], ends_on=fridays[-1])
    entries = []
    for week, friday in enumerate(fridays):
        order = [members[(week + 7 * seat) % MEMBERS].pk for seat in range(FIELD)]
        finishes = (
            Finish(player, index + 1, knocked_out_by=order[index // 2] if index else None)
            for index, player in enumerate(order)
        )
        entries.append(Entry(Result(friday, tuple(finishes))))
    games.publish_games(season, entries, actor=actor)
    return season


@transaction.atomic
def seconds_to_replay(season: Season) -> float:
    """The worst case, in which every placing's points have to be written again."""
    Placing.objects.filter(game__season=season).update(points=None)
    started = time.process_time()
    rescore(season)
    return time.process_time() - started


def main() -> None:
    actor = User.objects.create_user("office@example.com", is_head_office=True)
    few, many = season_of(FEW, actor), season_of(MANY, actor)
    ratios = [seconds_to_replay(many) / seconds_to_replay(few) for _ in range(PAIRS)]
    print(
        f"{MANY // FEW} times the matches took {statistics.median(ratios):.1f} times as long "
        f"(median of {PAIRS} pairs, from {min(ratios):.1f} to {max(ratios):.1f})."
    )


if __name__ == "__main__":
    main()
