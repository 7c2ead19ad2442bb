"""Real servers hold a screen's request until there is a change. The test is another process."""

import json
import re
import select
import signal
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from django.urls import reverse

from leagues.live.queries.screens import tag_of
from leagues.live.rules.actions import Knockout, Out
from leagues.live.services.drawing import change_tv_link
from leagues.live.services.playing import act
from pubpoker.accounts.credentials import issue_token
from pubpoker.pages.waiting import LONGEST_WAIT
from pubpoker.server.handler import THREADS
from tests.leagues.live.tables import draw
from tests.ports import free_port
from tests.system import servers
from tests.system.processes import PATIENCE, fetch, shared_database_url


@pytest.fixture
def tournament(transactional_db, host, season, players, owner):
    host.environment["DATABASE_URL"] = shared_database_url()
    return draw(season, owner, 6)


@pytest.fixture
def wait(tournament):
    """`wait(port, 3)` is three TVs that are up to date, and have had no answer."""
    with ExitStack() as stack:

        def start(port, count=1):
            tournament.refresh_from_db()
            path = reverse("tv-state", args=[tournament.code], query={"seen": tag_of(tournament)})
            tvs = [HTTPConnection("127.0.0.1", port, timeout=PATIENCE) for _ in range(count)]
            for tv in tvs:
                stack.enter_context(closing(tv))
                tv.request("GET", path, headers={"Prefer": f"wait={LONGEST_WAIT}"})
            assert fetch(port, path).status == 204
            assert select.select([tv.sock for tv in tvs], [], [], 0.5)[0] == []
            return tvs

        yield start


def woken(tv):
    """Its answer, which did not come merely because the wait ran out."""
    response = tv.getresponse()
    held = re.fullmatch(r"held;dur=([\d.]+)", response.headers.get("Server-Timing", "held;dur=0"))
    assert float(held[1]) < 1000 * (LONGEST_WAIT - 1)
    return response


def exits_on(tv):
    return len(json.load(woken(tv))["screen"]["exits"])


def test_with_no_redis_screens_hear_of_a_change_a_new_link_and_a_stop(
    host, port, tournament, wait, owner
):
    with host.serve(port) as server:
        tvs = wait(port, 10 * THREADS)
        act(tournament, Knockout((Out(tournament.play.entrants[0]),)), actor=owner)
        assert {exits_on(tv) for tv in tvs} == {1}

        [tv] = wait(port)
        change_tv_link(tournament, actor=owner)
        assert woken(tv).status == 404

        [tv] = wait(port)
        server.process.send_signal(signal.SIGTERM)
        assert woken(tv).status == 204
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.output
    assert "Killing" not in server.output


@pytest.mark.postgres
@pytest.mark.redis
def test_a_knockout_on_one_server_reaches_another_whatever_redis_does(
    host, port, tournament, wait, owner
):
    other, redis = free_port(), free_port()
    host.environment["REDIS_URL"] = f"redis://127.0.0.1:{redis}/0"
    token = issue_token(owner, actor=None)
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    going = iter(tournament.play.entrants)

    def exits_after_a_knockout():
        [tv] = wait(other)
        body = json.dumps({"player": next(going)})
        path = f"/api/v1/tournaments/{tournament.pk}/knockouts/"
        assert fetch(port, path, headers, method="POST", body=body).status < 300
        return exits_on(tv)

    with host.serve(port), host.serve(other):
        with servers.redis(host, redis):
            assert exits_after_a_knockout() == 1
        assert exits_after_a_knockout() == 2
        with servers.redis(host, redis):
            assert exits_after_a_knockout() == 3
