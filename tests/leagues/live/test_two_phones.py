"""Two phones and a lost signal, through the addresses that they use."""

from datetime import timedelta

import msgspec
import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from leagues.live.models import Tournament
from leagues.live.rules.actions import Count, Hand, Tiebreak
from leagues.live.rules.replay import replay
from leagues.live.services.playing import act
from leagues.services.organisers import add_organiser
from tests.api import faults
from tests.build import table
from tests.leagues.live.evenings import evening
from tests.leagues.live.tables import FRIDAY_EVENING, dollar_season, draw, ids, play_out
from tests.pages import codes_of


@pytest.fixture
def dollars(owner):
    return dollar_season(owner)


@pytest.mark.parametrize("book", ["season", "casa", "house", "dollars"])
def test_the_stored_game_is_its_taps_in_the_order_played(
    book, request, players, owner, browse, clock
):
    season, phone = request.getfixturevalue(book), browse(owner)
    if book in ("casa", "house"):
        clock(FRIDAY_EVENING)
    drawn = draw(season, owner, 7 if book == "house" else 9)
    address = reverse("tournament-actions", args=[drawn.pk])
    clock(drawn.started_at + timedelta(hours=2))

    @settings(max_examples=12, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def check(data):
        played, as_sent = evening(data, drawn.play, drawn.started_at, ids(season)[9:], most=14)
        arrivals = data.draw(st.just(as_sent) | st.permutations(played))
        resent = data.draw(st.lists(st.sampled_from(played), max_size=2))
        with transaction.atomic():
            for tap in [*arrivals, *resent]:
                reply = phone.post(address, msgspec.json.encode(tap), "application/json")
                assert reply.json()["refusal"] is None
            assert Tournament.objects.get().play == replay(drawn.play, played, {}).play
            transaction.set_rollback(True)

    check()


def test_the_api_orders_by_when_each_was_played_and_undoes_by_name(
    season, players, owner, as_owner, clock
):
    path = f"tournaments/{draw(season, owner, 9).pk}/"
    _, bram, cleo, _, esme, finn, *_ = ids(season)
    clock("2027-01-05 23:30")

    def send(route, minute, expect=200, **body):
        return as_owner.post(path + route, expect, at=f"2027-01-05T23:{minute}:00Z", **body)

    send("knockouts/", 14, player=cleo, action_id="second")
    send("knockouts/", 20, player=bram, action_id="real")
    for minute, player in enumerate([cleo, esme, finn, bram], 11):
        send("knockouts/", minute, player=player, action_id=f"at {minute}")
    now = send("undo/", 21, cancels="at 14")
    assert [each["player"] for each in now["out"]] == [bram, finn, esme, cleo]
    assert now["refused"] == [{"action_id": "second", "code": "already_out"}]
    assert faults(send("undo/", 22, 409, cancels="other")) == [("no_such_action", "cancels")]
    assert faults(send("knockouts/", 22, 409, player=bram)) == [("already_out", "player")]
    assert now["waiting_moves"]
    assert send("moved/", 23)["waiting_moves"] == []


@pytest.fixture
def counted(house, owner, clock):
    clock(FRIDAY_EVENING)
    stacks = dict(zip(ids(house), [7000, 5000, 3000], strict=False))
    return act(play_out(draw(house, owner, 6), owner), Count(stacks), actor=owner)


def preview(phone, tournament):
    address = phone.post(reverse("preview-tournament", args=[tournament.pk])).url
    return address, {"seen": phone.get(address).context["draft"].fingerprint}


@pytest.mark.parametrize("email", ["owner@example.com", "second@example.com"])
def test_either_phone_can_publish_after_both_preview_and_it_counts_once(
    email, counted, house, owner, browse
):
    other = add_organiser(house.league, email, actor=owner)[0]
    phones = [browse(owner), browse(other)]
    previews = [preview(each, counted) for each in phones]
    for phone, sent in zip(phones, previews, strict=True):
        assert phone.post(*sent).status_code == 302
        assert house.games.count() == 1
    assert not house.drafts.filter(result_path="").exists()


def test_a_hand_noted_during_a_preview_is_shown_before_it_is_published(
    counted, house, owner, browse
):
    phone = browse(owner)
    address, seen = preview(phone, counted)
    act(counted, Hand(ids(house)[5], "As Ks Qs Js Ts"), actor=owner)
    again = phone.post(address, seen)
    assert codes_of(again) == {"stale_version"}
    phone.post(address, {"seen": again.context["draft"].fingerprint})
    assert ("Finn Ridley", 1) in [row[1:] for row in table(house)]


def test_the_draw_for_a_tied_best_hand_gives_its_winner_the_bonus(
    counted, house, owner, as_owner, browse
):
    *_, dave, esme, finn = ids(house, 6)
    path = f"tournaments/{counted.pk}/"
    act(counted, Hand(esme, "As Ks Qs Js Ts"), actor=owner)
    act(counted, Hand(finn, "Ah Kh Qh Jh Th"), actor=owner)
    screen = browse(owner).get(reverse("tournament-state", args=[counted.pk])).json()["screen"]
    assert sorted(screen["tied"]) == sorted([esme, finn])
    assert faults(as_owner.post(f"{path}hand-draw/", 409, player=dave))[0][0] == "no_such_hand"
    assert as_owner.post(f"{path}hand-draw/", 200, player=finn)["won_draw"] == finn
    game = as_owner.post(f"{path}publish/")
    points = {each["player"]: each["points"] for each in game["placings"]}
    assert (points[esme], points[finn], game["warnings"]) == (0, 1, [])


def test_a_draw_is_forgotten_once_a_better_hand_ends_the_tie(counted, house, owner, as_owner):
    *_, dave, esme, finn = ids(house, 6)
    for action in [
        Hand(esme, "9s 9h 9d 4c 2c"),
        Hand(finn, "9s 9h 9c 4d 2d"),
        Tiebreak(finn),
        Hand(dave, "As Ks Qs Js Ts"),
    ]:
        act(counted, action, actor=owner, at=timezone.now())
    game = as_owner.post(f"tournaments/{counted.pk}/publish/")
    assert not any(each["won_draw"] for each in game["placings"])
