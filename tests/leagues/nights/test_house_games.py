from dataclasses import replace
from functools import partial

import pytest

from leagues.models import Draft
from leagues.rules.games import Entry
from leagues.services.corrections import correct_game, reinstate_game, withdraw_game
from tests.build import NAMES, override, roster_of
from tests.leagues.steps import HISTORY, draft_of, publish, refused, typed
from tests.scoring.games import FRIDAY, friday, house_game

STACKS = (8000, 4000, 3000)


@pytest.fixture
def ids(house):
    return [player.pk for player in roster_of(house)]


@pytest.fixture
def send(house, owner):
    return partial(publish, house, actor=owner)


def test_a_nights_games_number_themselves_and_a_repeat_is_stored_once(house, ids, send):
    first = send(house_game(ids[:6], STACKS))
    second = send(house_game(ids[1:7], STACKS))
    assert (first.number, second.number, second.night) == (1, 2, house.nights.get())
    assert send(house_game([*ids[:3], *ids[5:2:-1]], STACKS)) == first
    assert send(house_game(ids[:6], STACKS, number=3)).number == 3
    with refused("game_taken"):
        send(house_game(ids[2:8], STACKS, number=2))


def test_each_limit_yields_only_to_its_own_override_which_outlasts_edits(owner, ids, send):
    for code, result in (
        ("night_size", house_game(ids, STACKS)),
        ("night_size", house_game(ids[:5], STACKS, played_on=friday(1))),
        ("too_many_games", house_game(ids[:6], STACKS, played_on=friday(2), number=6)),
        ("too_many_survivors", house_game(ids[:6], (*STACKS, 50), played_on=friday(3))),
    ):
        with refused(code):
            send(result, override=HISTORY)
        game = send(result, override=override(code, "card_twice"))
        edited = Entry(replace(result, dead_chips=50))
        correct_game(game, edited, actor=owner, version=1, reason="Found a chip")
        withdraw_game(game, actor=owner, version=2, reason="Doubted")
        reinstate_game(game, actor=owner)
        assert [each.overridden for each in game.versions.all()] == [[code], [], [], []]
    assert send(house_game(ids[::-1], STACKS)).limits_set_aside == []


def test_no_override_lets_in_a_bad_hand(ids, send):
    with refused("card_twice"):
        send(
            house_game(ids[:6], STACKS, {ids[0]: ["As As 2d 3d 4d"]}),
            override=override("card_twice", "history"),
        )


def test_a_correction_keeps_its_number_unless_it_joins_another_night(owner, ids, send):
    send(house_game(ids[:6], STACKS))
    game = send(house_game(ids[1:7], STACKS))
    for played_on, number in ((FRIDAY, 2), (friday(4), 1), (FRIDAY, 2)):
        wanted = Entry(house_game(ids[2:8], STACKS, played_on=played_on))
        game = correct_game(game, wanted, actor=owner, version=game.version, reason="Slip")
        assert (game.night.played_on, game.number) == (played_on, number)


def test_a_withdrawn_game_cannot_return_to_a_number_that_has_been_taken(owner, ids, send):
    game = send(house_game(ids[:6], STACKS))
    withdraw_game(game, actor=owner, version=1, reason="Misread")
    send(house_game(ids[1:7], STACKS))
    with refused("game_taken"):
        reinstate_game(game, actor=owner)


def test_a_draft_replaces_one_of_the_same_game_and_no_other(house, owner):
    first, second, again = (
        draft_of(house, owner, replace(typed(*NAMES[:6], played_on=FRIDAY), number=number))
        for number in (1, 2, 1)
    )
    assert first == again != second
    assert Draft.objects.count() == 2
