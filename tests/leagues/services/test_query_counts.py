import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.entry.services import drafts
from leagues.services import calendar, corrections
from tests.build import MONDAY, add_players, entry, pub_league, table
from tests.leagues.steps import draft_of, send, statements, typed


def publishing_a_game(season, order, actor):
    send(season, order, actor)


def publishing_a_draft_with_new_names(season, order, actor):
    names = [player.name for player in order[::2]]
    names += [f"Newcomer {player.name}" for player in order[1::2]]
    drafts.publish_draft(draft_of(season, actor, typed(*names)), actor=actor, adult=True)


def correcting_a_game(season, order, actor):
    game = send(season, order, actor)
    corrections.correct_game(game, entry(order[::-1]), actor=actor, version=1, reason="Reversed")


def withdrawing_and_reinstating(season, order, actor):
    game = send(season, order, actor)
    corrections.withdraw_game(game, actor=actor, version=1, reason="Wrong pub")
    corrections.reinstate_game(game, actor=actor)


@pytest.mark.parametrize(
    "work",
    [
        publishing_a_game,
        publishing_a_draft_with_new_names,
        correcting_a_game,
        withdrawing_and_reinstating,
    ],
)
def test_two_hundred_players_take_no_more_queries_than_ten(region, office, work):
    def count(size):
        league = pub_league(f"The {size} Bells", region, office)
        season = calendar.start_season(league, actor=office, starts_on=MONDAY)
        order = add_players(league, office, [f"Player {number}" for number in range(size)])
        with CaptureQueriesContext(connection) as queries:
            work(season, order, office)
        assert len(table(season)) == size
        return statements(queries)

    assert count(10) == count(200)
