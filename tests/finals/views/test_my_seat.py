"""What a player's first screen says of their seat."""

import pytest
from django.urls import reverse

from finals.access import offer_link
from leagues.models import Player
from pubpoker.accounts.models import User
from tests.finals.build import offer_to
from tests.finals.stages import award, words

AWAITING = 'class="wraps awaiting"'


@pytest.fixture
def offer(regional, pubs, office):
    award(regional, office)
    return offer_to(pubs[0].players[1], regional)


@pytest.mark.parametrize("signed_in", [False, True])
def test_saying_that_i_am_a_player_shows_their_offer_but_not_its_link(offer, browse, signed_in):
    client = browse(User.objects.create_user("anyone@example.com") if signed_in else None)
    client.post(reverse("follow", args=[offer.league_id]), {"player": offer.player_id})
    page = client.get("/")
    assert AWAITING in page.text
    assert offer.final.name in words(page)
    assert offer_link(offer).split("/")[-2] not in page.text


def test_whoever_has_claimed_the_player_gets_the_link_until_they_answer(offer, browse):
    account = User.objects.create_user("player@example.com")
    Player.objects.filter(pk=offer.player_id).update(account=account)
    page = browse(account).get("/")
    assert AWAITING in page.text
    assert offer_link(offer) in page.text
    assert "no-store" in page["Cache-Control"]
    browse().post(offer_link(offer), {"answer": "accept"})
    assert AWAITING not in browse(account).get("/").text
