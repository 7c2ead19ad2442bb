"""Under a company's own scheme and rule, nobody is wrongly told "certain" or "out of reach"."""

from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from finals.rules.gains import Extremes, most_gained
from finals.rules.prospects import RemainingSeason, Verdict, advise
from finals.rules.qualifying import RankedPlayer, window_of
from leagues.rules.qualifying import Qualifying, last_rank
from scoring.books import open_book
from scoring.results import Finish, Result

FIELD = 8
REGULARS = [f"regular {number}" for number in range(FIELD)]
EXTREMES = Extremes(bonus=Decimal(2), penalty=Decimal(1), weight=Decimal(2))
SCHEMES = [
    {"places": [10, 7, 5, 3], "ties": "full"},
    {"formula": "round(40 / players / place)"},
    {"formula": "4 - place"},
]


@pytest.mark.parametrize(("players", "seats"), [(0, 0), (1, 1), (9, 3), (20, 5), (21, 6), (99, 15)])
def test_a_percentage_is_rounded_up_and_limited(players, seats):
    assert Qualifying(places=None, percent=Decimal(25), at_most=15).seats(players) == seats


@pytest.mark.parametrize(("skipped", "last"), [([], 2), ([3], 2), ([1, 3], 4), ([2, 2, 5], 4)])
def test_places_reach_past_those_who_are_skipped(skipped, last):
    assert last_rank(2, skipped) == last


def game(order, random, weight=1):
    places = [1, random.choice([1, 2]), *range(3, len(order) + 1)]
    bonuses = (Decimal(random.choice([-1, 0, 2])) for _ in order)
    finishes = (
        Finish(*each[:2], bonus=each[2]) for each in zip(order, places, bonuses, strict=True)
    )
    return Result(None, tuple(finishes), weight=Decimal(weight))


def ranked(standings):
    return [RankedPlayer(each.player, each.rank, each.points) for each in standings]


def remaining_after(standings, book, rule, left):
    short = [each for each in standings if not rule.is_eligible(each.played + left)]
    places = rule.seats(len(standings))
    return RemainingSeason(
        ranked(each for each in standings if each not in short),
        places,
        last_rank(places + 1, (each.rank for each in short)),
        left,
        most_gained(book, FIELD, EXTREMES, places),
        extra_places=rule.seats(len(standings) + left * FIELD) - places,
        games_needed={
            each.player: rule.min_games - each.played
            for each in standings
            if not rule.is_eligible(each.played)
        },
        skipped=ranked(short),
    )


@pytest.mark.parametrize("scheme", SCHEMES)
def test_random_endings_never_contradict_a_verdict(scheme):
    book, random, given = open_book("custom", scheme), Random(1), Counter()
    for _ in range(60):
        percent = Decimal(random.choice([10, 25]))
        rule = Qualifying(places=None, percent=percent, at_most=3, min_games=random.choice([0, 11]))
        played = [game(sorted(random.sample(REGULARS, 6)), random) for _ in range(14)]
        left = random.randint(1, 2)
        remaining = remaining_after(book.score_season(played).standings, book, rule, left)
        verdicts = {row.player: remaining.verdict(row) for row in remaining.rows}
        given.update(verdicts.values())
        for _ in range(12):
            anyone = [*REGULARS, *(f"new {random.random()}" for _ in range(random.choice([0, 20])))]
            orders = [random.sample(anyone, random.randint(2, FIELD)) for _ in range(left)]
            end = book.score_season(played + [game(each, random, 2) for each in orders]).standings
            rows = ranked(each for each in end if rule.is_eligible(each.played))
            skipped = [each.rank for each in end if not rule.is_eligible(each.played)]
            places = rule.seats(len(end))
            window = {row.player: row.rank for row in window_of(rows, places, 1, skipped)}
            for player, verdict in verdicts.items():
                if verdict == Verdict.CERTAIN:
                    assert sum(row.rank <= window[player] for row in rows) <= places
                elif verdict == Verdict.OUT_OF_REACH:
                    assert player not in window
    assert given[Verdict.CERTAIN] + given[Verdict.OUT_OF_REACH] > 5


@pytest.mark.parametrize(
    "scheme", [{"per_knockout": 1}, {"rank_by": "average"}, {"best": 5}, {"formula": "won"}]
)
def test_nothing_is_certain_until_the_end_where_a_game_has_no_limit(scheme):
    scores = most_gained(open_book("custom", scheme), 20, Extremes(), 1)
    rows = [RankedPlayer(str(rank), rank, Decimal(10**6 // rank)) for rank in range(1, 4)]
    running, over = (RemainingSeason(rows, 1, 1, games, scores) for games in (1, 0))
    assert [running.verdict(row) for row in rows] == ["in_the_places", "chasing", "chasing"]
    assert [over.verdict(row) for row in rows] == ["certain", "out_of_reach", "out_of_reach"]
    assert advise(running, rows[1], Verdict.CHASING, None).finish_needed is None
