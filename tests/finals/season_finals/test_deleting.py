from django.urls import reverse

from finals.access import offer_link
from finals.models import Final, Seat
from finals.services import answers
from leagues.live.models import Tournament
from leagues.models import Player
from pubpoker.outbox.delivery import deliver_waiting
from tests.api import faults
from tests.finals.views.office.steps import follow, submit


def test_a_final_made_by_mistake_goes_and_can_be_planned_again(club, owner, browse, mailoutbox):
    for index in (0, 2):
        Player.objects.filter(pk=club.players[index].pk).update(email=f"p{index}@example.org")
    deliver_waiting()
    mailoutbox.clear()
    final = club.award()
    answers.decline_offer(club.offer(2), actor=None)
    link = offer_link(club.offer(0))
    submit(follow(browse(owner).get(reverse("manage-final", args=[final.pk])), "Delete"))
    assert not Final.objects.exists()
    assert not Seat.objects.exists()
    assert browse().get(link).status_code in (404, 410)
    deliver_waiting()
    assert [(each.to, "called off" in each.subject) for each in mailoutbox] == [
        (["p0@example.org"], True)
    ]
    club.award(qualifying={"places": 4})
    assert club.holders() == [0, 1, 2, 3]


def test_a_live_game_or_a_result_keeps_it(club, as_owner):
    club.award()
    route = f"seasons/{club.season.pk}/final/"
    as_owner.post(f"{route}tournaments/", players=club.ids(0, 1, 2))
    assert faults(as_owner.delete(route, 409)) == [("in_use", None)]
    as_owner.put(f"{route}result/", order=club.ids(2, 0, 1))
    assert faults(as_owner.delete(route, 409)) == [("in_use", None)]
    as_owner.post(f"{route}result/withdraw/", 200, version=1, reason="The wrong night")
    as_owner.delete(route)
    assert not Final.objects.exists()
    assert not Tournament.objects.exists()
