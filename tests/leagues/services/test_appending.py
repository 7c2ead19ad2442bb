"""A new game is scored from the stored tallies, just as a replay of its season scores it."""

from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from leagues.identity.services.merges import merge_players
from leagues.models import Standing
from leagues.rules.games import Entry
from leagues.services import corrections
from leagues.services.standings import stale_figures, verify_season, verify_totals
from pubpoker.shared.problems import Refused
from scoring.results import Finish, Result
from scoring.scheme import Feature
from tests.build import london, own_season, roster_of
from tests.leagues.steps import publish, send, tuesday

OWN = {
    "formula": "sqrt(players) / place",
    "per_knockout": "0.5",
    "money": {"buy_in_pence": 500},
    "rank_by": "average",
    "tie_breaks": ["profit", "knockouts", "countback"],
    "min_games": 2,
}
BOOKS = {
    "pub": ("pub", {}),
    "casa": ("casa", {}),
    "house": ("house", {"bonus_per": "night", "min_night_players": 2}),
    "own": ("custom", OWN),
    "own, dropping games": ("custom", {"best": 2}),
}
HANDS = ["As Ks Qs Js Ts", "9h 9d 9c 4s 4h", "2c 2d 7h 8s Kd"]

VERBS = [*["append"] * 5, "same date", "earlier", "correct", "withdraw", "reinstate", "merge"]
ORDERS = st.lists(st.integers(0, 10), min_size=4, max_size=7, unique=True)
STEPS = st.tuples(st.sampled_from(VERBS), ORDERS, st.booleans())
EVERY_VERB = [
    ("append", [0, 1, 2, 3, 4], False),
    ("append", [4, 3, 2, 1, 5, 6], True),
    ("same date", [1, 0, 2, 3, 4], True),
    ("append", [3, 2, 1, 0], False),  # Too few for CASA to rank.
    ("append", [7, 2, 1, 0, 3], True),
    ("merge", [5, 7], False),
    ("append", [5, 0, 1, 2, 3], False),
    ("withdraw", [], True),
    ("earlier", [2, 0, 1, 4, 3], False),
    ("correct", [6, 4, 2, 0, 1], False),
    ("reinstate", [], True),
    ("append", [1, 2, 3, 4, 5, 6], False),
]


def result_for(season, order, played_on, unusual):
    """With all that any book reads. Each drops what it has no use for."""
    features, finishes = season.book.features, []
    stacks = [2500 * len(order) - 3000, 2000, 1000]
    for index, player in enumerate(order):
        is_tied = unusual and index in (2, 3) and Feature.BOUNTIES not in features
        has_hand = index == int(unusual)
        finishes.append(
            Finish(
                player.pk,
                2 if is_tied else index + 1,
                knocked_out_by=order[0].pk if index else None,
                chips=stacks[index] if index < len(stacks) else None,
                hands=(HANDS[len(order) % len(HANDS)],) if has_hand else (),
                bonus=Decimal("1.5") if has_hand else Decimal(0),
            )
        )
    return Result(played_on, tuple(finishes), weight=Decimal(2 if unusual else 1))


class Story:
    def __init__(self, season, actor):
        self.season, self.actor, self.players = season, actor, roster_of(season)
        self.first_day = self.latest = tuesday(1) if season.book.weekly else date(2026, 1, 2)

    def take_step(self, verb, picks, flag):
        season, actor = self.season, self.actor
        order = [self.players[pick] for pick in picks]
        games = season.games.order_by("played_on", "number", "versions__id")
        game = games.last() if flag else games.first()
        match verb:
            case "append":
                self.latest += timedelta(weeks=1)
                publish(season, result_for(season, order, self.latest, flag), actor)
            case "same date":
                publish(season, result_for(season, order, self.latest, flag), actor)
            case "earlier":
                publish(season, result_for(season, order, self.first_day, flag), actor)
            case "correct" if game:
                entry = Entry(result_for(season, order, game.played_on, flag))
                corrections.correct_game(
                    game, entry, actor=actor, version=game.version, reason="Slip"
                )
            case "withdraw" if game:
                corrections.withdraw_game(game, actor=actor, version=game.version, reason="Slip")
            case "reinstate" if game := games.filter(status="withdrawn").first():
                corrections.reinstate_game(game, actor=actor)
            case "merge":
                merge_players(order[0], order[1], actor=actor)


@pytest.fixture(params=BOOKS)
def any_season(request, season, players, owner, clock):
    rules, parameters = BOOKS[request.param]
    if rules != "pub":
        season = own_season("Fridays", rules, owner, parameters=parameters)
    clock("2027-03-28 23:00")
    season.weeks.update(deadline=london("2027-04-01"))
    return season


@settings(
    max_examples=5,
    deadline=None,
    database=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(steps=st.lists(STEPS, min_size=6, max_size=10))
@example(steps=EVERY_VERB)
def test_every_stored_figure_is_the_one_that_a_replay_gives(any_season, office, steps):
    story = Story(any_season, office)
    with transaction.atomic():
        for step in steps:
            # A pub's week has no room for a second game, and nothing else here is refused.
            may_be_refused = steps != EVERY_VERB or (step[0] == "same date" and any_season.round)
            with suppress(*[Refused] if may_be_refused else []):
                story.take_step(*step)
            assert stale_figures(any_season) == []
            assert not any_season.standings.filter(tally__isnull=True).exists()
            if any_season.round:
                assert verify_totals(any_season.round, repair=False) == ""
        transaction.set_rollback(True)


@pytest.fixture
def first_game(season, players, owner, clock):
    clock("2027-01-19 23:00")
    return send(season, players[:3], owner)


def test_a_new_latest_game_leaves_the_earlier_ones_alone(season, players, owner, first_game):
    first_game.placings.update(points=1)
    send(season, players[1:4], owner, tuesday(2))
    assert set(first_game.placings.values_list("points", flat=True)) == {1}
    assert season.standings.get(player=players[1]).points == 1080 + 1620


def test_standings_with_no_tallies_are_sound_and_gain_them(season, players, owner, first_game):
    Standing.objects.update(tally=None)
    assert stale_figures(season) == []
    send(season, players[1:4], owner, tuesday(2))
    assert stale_figures(season) == []
    assert not Standing.objects.filter(tally__isnull=True).exists()


def test_verify_finds_and_repairs_a_wrong_tally(season, players, first_game):
    row = season.standings.get(player=players[0])
    row.tally["places"] = {"2": 1}
    row.save()
    assert stale_figures(season) == ["standings"]
    verify_season(season.pk, repair=True)
    assert season.standings.get(player=players[0]).tally["places"] == {"1": 1}
