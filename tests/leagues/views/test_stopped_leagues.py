from datetime import time

import pytest
from django.urls import reverse

from leagues.services import league_admin
from leagues.stats.queries.events import events_of
from tests.build import TUESDAY
from tests.leagues.steps import fresh, send
from tests.pages import text_of


@pytest.mark.parametrize("status", ["paused", "left"])
def test_a_pub_that_has_stopped_promises_no_game(season, players, office, browse, status):
    league = league_admin.change_league(season.league, actor=office, plays_on=3, starts_at=time(20))
    send(season, players, office)
    pages = [
        season.get_absolute_url(),
        league.venue.get_absolute_url(),
        reverse("search") + "?q=crown",
    ]

    def promises():
        return ["Thursdays" in text_of(browse().get(each)) for each in pages]

    assert all(promises())
    assert len(events_of(fresh(season))) == 12
    league_admin.change_league(league, actor=office, status=status)
    assert not any(promises())
    assert [each.on for each in events_of(fresh(season))] == [TUESDAY]
    assert "Upcoming" not in text_of(browse().get(season.get_absolute_url()))
