from collections import Counter
from itertools import combinations_with_replacement, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import StandardHighHand

from scoring.hands import KINDS, RANKS, SUITS, BadHand, kind_of, read_hand, strength

PACK = [rank + suit for rank in RANKS for suit in SUITS]


def one_hand_of_each_strength():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield "".join(map(str.__add__, ranks, "shdcs"))
        if len(set(ranks)) == 5:
            yield "".join(f"{rank}h" for rank in ranks)


def test_all_7462_strengths_are_ordered_and_named_as_pokerkit_has_them():
    theirs = {hand: StandardHighHand(hand).entry for hand in one_hand_of_each_strength()}
    assert len({entry.index for entry in theirs.values()}) == 7462
    ours = [strength(hand) for hand in sorted(theirs, key=lambda hand: theirs[hand].index)]
    assert all(weaker < stronger for weaker, stronger in pairwise(ours))
    kinds = Counter(entry.label.value.lower() for entry in theirs.values())
    assert Counter(KINDS[each[0]] for each in ours) == kinds


@given(
    st.lists(st.sampled_from(PACK), min_size=5, max_size=5, unique=True)
    | st.lists(st.sampled_from(PACK[::4]), min_size=5, max_size=5, unique=True),
    st.permutations("shdc"),
)
def test_neither_suits_nor_the_order_of_the_cards_change_a_hands_rank(cards, suits):
    swapped = " ".join(reversed(cards)).translate(str.maketrans("shdc", "".join(suits)))
    assert strength(swapped) == strength(" ".join(cards))


@pytest.mark.parametrize(
    "written", ["As Kh Td 9c 2s", "2S,9C,10D,KH,AS", "A♠ K♥️ 10♦ 9♣ 2♠", "askh-td\xa09c2s"]
)
def test_a_hand_is_read_however_it_is_written(written):
    assert read_hand(written) == ["As", "Kh", "Td", "9c", "2s"]


def test_the_cards_that_matter_come_first_and_an_ace_can_be_low():
    assert read_hand("Ah 2d Ac 2s 2h") == ["2s", "2h", "2d", "Ah", "Ac"]
    assert read_hand("Ah 2d 3c 4s 5h") == ["5h", "4s", "3c", "2d", "Ah"]
    assert kind_of("Qh Kd Ac 2s 3h") == "high card"
    assert kind_of("As Ks Qs Js Ts") == "royal flush"


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("As As Qs Js Ts", "card_twice"),
        ("As 10s Qs Js Ts", "card_twice"),
        ("As Ks Qs Js", "hand_not_five"),
        ("As Ks Qs Js Ts 9s", "hand_not_five"),
        ("", "hand_not_five"),
        ("As Ks Qs Js 1s", "unknown_card"),
        ("full house", "unknown_card"),
    ],
)
def test_a_bad_hand_is_named(written, code):
    with pytest.raises(BadHand) as caught:
        read_hand(written)
    assert caught.value.code == code
