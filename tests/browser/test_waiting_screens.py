"""Screens on the real server, behind Caddy. The other browser tests' server makes them poll."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from leagues.checkin.services.arriving import check_in_player
from leagues.checkin.services.opening import open_check_in
from leagues.live.services.drawing import change_tv_link
from leagues.rules.weeks import monday_of
from leagues.services.calendar import start_season
from tests.browser.test_live_night import press, tap
from tests.leagues.live.tables import draw
from tests.ports import free_port
from tests.system.processes import Host, shared_database_url

pytestmark = [pytest.mark.browser, pytest.mark.caddy]

REAL_TIME = timezone.now()
PROXY = """{{
    admin off
}}
http://localhost:{front} {{
    bind 127.0.0.1
    reverse_proxy 127.0.0.1:{back}
}}
"""


@pytest.fixture
def site(phone, tmp_path, settings):
    host, front, back = Host(tmp_path), free_port(), free_port()
    host.environment.update(
        DATABASE_URL=shared_database_url(),
        SECRET_KEY=settings.SECRET_KEY,
        XDG_CONFIG_HOME=str(tmp_path),
        XDG_DATA_HOME=str(tmp_path),
    )
    (tmp_path / "Caddyfile").write_text(PROXY.format(front=front, back=back))
    with host.serve(back), host.start("caddy", "run") as caddy:
        caddy.wait_for("serving initial configuration")
        yield f"http://localhost:{front}"


def held_answer(page):
    return page.expect_response(
        lambda reply: reply.status == 200 and "server-timing" in reply.headers
    )


def test_a_tv_and_a_players_phone_are_told_of_a_knockout(
    site, phone, clock, league, players, owner, office
):
    clock(REAL_TIME)
    season = start_season(league, actor=office, starts_on=monday_of(league.today))
    arrival, _ = check_in_player(open_check_in(league, actor=owner), players[0].pk, reader=owner)
    tournament = draw(season, owner, 6)
    host, tv, own = phone(owner), phone(), phone()
    paths = {
        tv: tournament.tv_path,
        own: arrival.get_absolute_url(),
        host: reverse("tournament", args=[tournament.pk]),
    }
    for page, path in paths.items():
        with page.expect_request(lambda asked: "seen=" in asked.url and "prefer" in asked.headers):
            page.goto(site + path)
    press(host, "Players")
    with held_answer(tv), held_answer(own):
        tap(host, players[0].name)
    expect(own.get_by_role("heading", name="You came 6th")).to_be_visible()
    expect(host.locator("#signal")).to_have_text("Live")
    change_tv_link(tournament, actor=owner)
    expect(tv.locator("#signal")).to_have_text("This link has stopped working")
