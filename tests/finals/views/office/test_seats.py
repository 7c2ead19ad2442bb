import pytest
from django.urls import reverse

from finals.rules.book import OUT_OF_REACH, PUBLIC_WORDS
from finals.services.answers import decline_offer
from pubpoker.audit.models import AuditEntry
from tests.finals.build import holders, offer_to
from tests.finals.stages import PASSED_DOWN, award, offered, play, words
from tests.finals.views.office.steps import follow, submit
from tests.pages import notices_of


def manage(client, final):
    return client.get(reverse("manage-final", args=[final.pk]))


def crown_holders(final):
    return [name.removeprefix("The Crown ") for name in holders(final) if "Crown" in name]


@pytest.mark.parametrize(
    ("link", "effect", "seated", "codes"),
    [
        ("Give it back", "The Crown 4 loses the seat", "123", ["offer_closed", "seat_held"]),
        ("Seat them both", "The Crown 2 is given an extra seat", "1234", ["offer_closed"]),
    ],
)
def test_a_mistaken_decline_is_taken_back(
    desk, regional, pubs, office, link, effect, seated, codes
):
    award(regional, office)
    page = follow(follow(manage(desk, regional), "The Crown 2"), "Decline")
    assert offered("The Crown 4", "4th") in words(page)
    seat = submit(page)
    assert PASSED_DOWN in words(seat)

    page = follow(seat, link)
    assert effect in words(page)
    assert list(submit(page, reason=" ").context["form"].errors) == ["reason"]
    assert crown_holders(regional) == list("134")
    submit(page, reason="The wrong button")
    submit(page, reason="The wrong button")
    assert crown_holders(regional) == list(seated)
    entry = AuditEntry.objects.get(action="offer.restored")
    assert (entry.overridden, entry.reason) == (codes, "The wrong button")


def test_a_lapsed_seat_can_be_offered_past_the_limit(desk, regional, pubs, office):
    award(regional, office)
    for rank in (1, 4, 5, 6):
        decline_offer(offer_to(pubs[0].players[rank - 1], regional), actor=None)
    page = follow(follow(manage(desk, regional), "Empty seat"), "Offer it to someone")
    assert list(page.context["page"]) == pubs[0].players[6:]
    submit(follow(page, "The Crown 7"), reason="Nobody else can come")
    assert crown_holders(regional) == list("237")
    assert PUBLIC_WORDS[OUT_OF_REACH] in words(desk.get(regional.get_absolute_url()))


def test_an_extra_seat_goes_to_someone_without_one(desk, regional, pubs, office):
    award(regional, office)
    page = follow(manage(desk, regional), "Give an extra seat")
    found = desk.get(page.wsgi_request.path, {"q": "crown"})
    assert list(found.context["page"]) == pubs[0].players
    assert notices_of(follow(found, "The Crown 1"))[0] == "error"
    assert crown_holders(regional) == list("123")
    page = submit(follow(found, "The Crown 8"), reason="A sponsor's guest")
    assert crown_holders(regional) == list("1238")
    assert "12 qualifiers ÷ 10" in words(page)


def test_a_seat_is_not_taken_if_it_would_now_reach_someone_else(desk, regional, pubs, office):
    award(regional, office)
    page = follow(follow(manage(desk, regional), "The Crown 1"), "Take the seat away")
    assert offered("The Crown 4", "4th") in words(page)
    decline_offer(offer_to(pubs[0].players[1], regional), actor=None)
    page = submit(page, reason="Cheating")
    assert notices_of(page) == ["warning"]
    assert offered("The Crown 5", "5th") in words(page)
    assert crown_holders(regional) == list("134")
    submit(page, reason="Cheating")
    assert crown_holders(regional) == list("345")


def test_a_carry_over_is_recorded_and_taken_back(desk, regional, november, may, pubs, office):
    play(regional, pubs, office)
    page = follow(follow(manage(desk, november), "The Crown 1"), "Carry over")
    assert "over to May, and nobody takes their place" in words(page)
    seat = submit(page)
    assert (holders(november), holders(may)) == ([], ["The Crown 1"])
    assert "Carry over" not in words(follow(manage(desk, may), "The Crown 1"))
    submit(follow(seat, "Give it back"), reason="She meant to accept")
    assert (holders(november), holders(may)) == (["The Crown 1"], [])


def test_only_head_office_sees_a_holders_details(desk, manager, regional, november, pubs, office):
    award(regional, office)
    offer = offer_to(pubs[0].players[0], regional)
    type(offer.player).objects.filter(pk=offer.player_id).update(phone="07700 900001")
    address = reverse("manage-seat", args=[regional.pk, offer.seat_id])
    assert "07700 900001" in desk.get(address).text
    assert "900001" not in manager.get(address).text
    assert desk.get(reverse("manage-seat", args=[november.pk, offer.seat_id])).status_code == 404
