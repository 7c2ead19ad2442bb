"""What a screen's check costs, and what it is told by a server that cannot hold it."""

import pytest
from django.db import transaction
from django.urls import reverse

from leagues.live.adapters.lookups import competition_of
from leagues.live.queries import screens
from leagues.live.rules.actions import Knockout, Out
from leagues.live.services.playing import act
from tests.leagues.live.tables import draw


@pytest.fixture
def tournament(season, players, owner):
    return draw(season, owner, 4)


def knock_out(tournament, index, owner):
    return act(tournament, Knockout((Out(tournament.play.entrants[index]),)), actor=owner)


def test_a_server_that_cannot_hold_a_request_answers_at_once(
    tournament, owner, client, django_assert_num_queries
):
    path = reverse("tv-state", args=[tournament.code])
    seen, prefer = {"seen": client.get(path).json()["screen"]["tag"]}, {"Prefer": "wait=20"}
    with django_assert_num_queries(1):
        assert client.get(path, seen, headers=prefer).status_code == 204
    knock_out(tournament, 0, owner)
    assert len(client.get(path, seen, headers=prefer).json()["screen"]["exits"]) == 1


def test_a_change_is_worked_out_once_and_one_rolled_back_is_not_kept(
    transactional_db, page_cache, tournament, owner, browse, monkeypatch
):
    with transaction.atomic():
        undone = knock_out(tournament, 0, owner)
        screens.shared_screen_of(undone, competition_of(undone))
        transaction.set_rollback(True)
    knock_out(tournament, 1, owner)
    built, build = [], screens.screen_of
    monkeypatch.setattr(screens, "SECONDS_SHARED", 600)
    monkeypatch.setattr(screens, "screen_of", lambda *each: built.append(each) or build(*each))
    phone = browse(owner).get(reverse("tournament-state", args=[tournament.pk])).json()["screen"]
    tv = browse().get(reverse("tv-state", args=[tournament.code])).json()["screen"]
    assert len(built) == 1
    assert tv["exits"] == phone["exits"]
    assert tv["exits"][0]["knockout"]["outs"][0]["player"] == tournament.play.entrants[1]
    assert "payments" not in tv
