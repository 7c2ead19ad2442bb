"""How the search for duplicates across leagues grows from 10,000 players to 100,000.

.venv/bin/python -m benchmarks.duplicates
"""

import statistics
import time
from random import Random

import benchmarks.throwaway  # noqa: F401

# isort: split

from leagues.identity.queries.duplicates import suggested_across
from leagues.models import League, Player, Region, RosterEntry, Venue

FEW, MANY = 10_000, 100_000
ROSTER, REGIONS, RUNS = 100, 20, 3
SYLLABLES = [first + second for first in "bcdfghjklmnprstvwyz" for second in "aeiou"]


def add_players(count: int, random: Random) -> None:
    regions = list(Region.objects.all())
    for _ in range(count // ROSTER):
        venue = Venue.objects.create(name="The Crown", region=random.choice(regions))
        league = League.objects.create(
            name="The Crown", venue=venue, rules="pub", feeds_finals=True
        )
        names = (
            " ".join("".join(random.choices(SYLLABLES, k=length)) for length in (2, 3))
            for _ in range(ROSTER)
        )
        players = Player.objects.bulk_create(Player(name=n, home_league=league) for n in names)
        RosterEntry.objects.bulk_create(RosterEntry(league=league, player=p) for p in players)


def seconds_to_suggest() -> float:
    """Few of these names are alike, which is the worst case: every clue has to be tried."""
    started = time.process_time()
    suggested_across()
    return time.process_time() - started


def main() -> None:
    Region.objects.bulk_create(Region(name=f"Region {n}") for n in range(REGIONS))
    random, seconds = Random(1), []
    for more in (FEW, MANY - FEW):
        add_players(more, random)
        seconds.append(statistics.median(seconds_to_suggest() for _ in range(RUNS)))
    print(
        f"{MANY // FEW} times the players took {seconds[1] / seconds[0]:.1f} times as long "
        f"({seconds[0]:.2f} s and {seconds[1]:.2f} s of CPU, medians of {RUNS})."
    )


if __name__ == "__main__":
    main()
