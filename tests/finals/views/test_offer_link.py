from urllib.parse import urlsplit

import pytest
from django.test import Client

from finals.access import offer_link
from finals.models import Offer, SeatEvent
from finals.services import overrides, planning
from finals.services.answers import replace_link
from pubpoker.outbox.models import Mail
from tests.build import london, override
from tests.finals.build import holders, offer_to
from tests.finals.stages import award, offered, words
from tests.pages import notices_of


@pytest.fixture
def player():
    """A browser with no account and no cookies."""
    return Client(enforce_csrf_checks=True, headers={"Origin": "null"})


@pytest.fixture
def november_offer(november, may, players, office):
    overrides.add_seat(november, players[0], actor=office, override=override("no_seat"))
    return offer_to(players[0], november)


def stored():
    return list(Offer.objects.values()), SeatEvent.objects.count(), Mail.objects.count()


def test_a_player_looks_accepts_and_later_declines(player, regional, pubs, office):
    award(regional, office)
    link, before = offer_link(offer_to(pubs[0].players[1], regional)), stored()
    assert "No deadline" in words(player.get(link))
    assert offered("The Crown 4", "4th") in words(player.get(link, {"answer": "decline"}))
    assert player.get(link, {"answer": "accept"}).status_code == 200
    assert player.post(link, {"answer": "perhaps"}).status_code == 400
    assert player.post(link, {"answer": "carry"}).status_code == 409
    assert stored() == before

    for answer, said in [("accept", "You have accepted"), ("decline", "This seat was given up")]:
        assert said in words(player.post(link, {"answer": answer}, follow=True))
        once = stored()
        assert said in words(player.post(link, {"answer": answer}, follow=True))
        assert stored() == once
    assert holders(regional)[:3] == ["The Crown 1", "The Crown 3", "The Crown 4"]
    late = player.post(link, {"answer": "accept"})
    assert late.status_code == 409
    assert (notices_of(late), late.context["state"]) == (["error"], "declined")


def test_no_reply_to_a_link_is_cached_indexed_or_referred_from(player, november_offer):
    link = offer_link(november_offer)
    replies = [
        player.get(link),
        player.get(link, {"answer": "decline"}),
        player.post(link, {"answer": "accept"}),
        player.get(link[:-3] + "/"),
    ]
    assert [each.status_code for each in replies] == [200, 200, 302, 404]
    for reply in replies:
        assert "no-store" in reply["Cache-Control"]
        assert "noindex" in reply["X-Robots-Tag"]
        assert reply["Referrer-Policy"] == "no-referrer"


def test_an_offer_counts_down_and_then_says_that_it_has_moved_on(
    player, november_offer, november, office, clock
):
    planning.change_final(november, actor=office, reply_by=london("2027-01-15 23:00"))
    link = offer_link(november_offer)
    assert "Fri 15 Jan, 23:00" in words(player.get(link))
    assert "10 days left" in words(player.get(link))
    assert "?answer=decline" in player.get(link).text
    clock("2027-01-15 23:00")
    page = player.get(link, {"answer": "decline"})
    assert (page.context["state"], notices_of(page)[-1]) == ("expired", "warning")
    assert "?answer=decline" not in page.text
    assert "<form" not in page.text.partition("<main")[2]


def test_carrying_over_leads_to_may_until_that_link_is_replaced(
    player, november_offer, may, office
):
    link = offer_link(november_offer)
    for _ in range(2):
        page = words(player.post(link, {"answer": "carry"}, follow=True))
        assert "Your seat is carried over to May" in page
        assert "A seat at the May national cannot be carried over" in page
    onward = urlsplit(offer_link(offer_to(november_offer.player, may))).path
    assert f'href="{onward}"' in player.get(link).text

    replace_link(offer_to(november_offer.player, may), actor=office)
    assert "Ask your organiser for its link" in words(player.get(link))
    assert link.endswith(player.post(link, {"answer": "carry"}).url)


def test_someone_with_a_may_seat_is_told_why_they_cannot_carry(player, november_offer, may, office):
    assert "?answer=carry" in player.get(offer_link(november_offer)).text
    overrides.add_seat(may, november_offer.player, actor=office, override=override("no_seat"))
    page = player.get(offer_link(november_offer))
    assert "A seat for May is already held" in words(page)
    assert "?answer=carry" not in page.text
