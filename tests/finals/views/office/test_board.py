import pytest
from django.urls import reverse

from finals.services import planning
from finals.services.answers import accept_offer, decline_offer
from finals.services.regional_results import enter_order
from tests.finals.api.world import reorder
from tests.finals.build import holders, offer_to
from tests.finals.stages import award, offered, play, queries_of, words
from tests.finals.views.office.steps import follow, link_in, submit

CORRECTIONS = "Corrections that affect seats"


def board(desk, search=""):
    return desk.get(reverse("board"), {"q": search})


def of_the_finals(page):
    sections = page.context["urgent"] + page.context["others"]
    return [each for each in sections if each.template.startswith("finals/")]


def swap(pub, office, one, other):
    order = list(pub.players)
    order[one - 1], order[other - 1] = order[other - 1], order[one - 1]
    reorder(pub, order, office)


@pytest.mark.parametrize(("choice", "third"), [("Move", "The Crown 4"), ("Keep", "The Crown 3")])
def test_a_corrected_table_moves_seats_only_by_choice(desk, regional, pubs, office, choice, third):
    award(regional, office)
    swap(pubs[0], office, 3, 4)
    assert CORRECTIONS not in words(board(desk, "fox"))
    assert "Would gain The Crown 4 Would lose The Crown 3" in words(board(desk, "crown"))
    page = follow(board(desk), f"{choice} the seats")
    assert holders(regional)[2] == "The Crown 3"
    after = submit(page)
    assert after.wsgi_request.path == reverse("board")
    assert CORRECTIONS not in words(after)
    assert holders(regional)[2] == third
    assert "already done" in words(submit(page))


@pytest.mark.parametrize(("choice", "holder"), [("Move", "The Crown 2"), ("Keep", "The Crown 1")])
def test_a_corrected_result_moves_seats_only_by_choice(
    desk, regional, november, pubs, office, choice, holder
):
    first, second, *rest = play(regional, pubs, office)
    enter_order(regional, [second, first, *rest], actor=office, version=1, reason="Swapped")
    assert "Would gain The Crown 2 Would lose The Crown 1" in words(board(desk))
    assert CORRECTIONS not in words(submit(follow(board(desk), f"{choice} the seats")))
    assert holders(november) == [holder]


def test_more_corrections_take_no_more_queries(desk, regional, pubs, office):
    award(regional, office)
    swap(pubs[0], office, 3, 4)
    before = queries_of(lambda: board(desk))
    swap(pubs[1], office, 5, 6)
    swap(pubs[2], office, 1, 8)
    assert queries_of(lambda: board(desk)) == before
    assert "No seat would move" in words(board(desk, "fox"))


def test_a_seat_that_waits_for_a_draw_is_offered_once_it_is_made(desk, regional, pubs, office):
    crown = pubs[0].players
    reorder(pubs[0], crown, office, places=[1, 2, 3, 4, 4, 6, 7, 8])
    award(regional, office)
    decline_offer(offer_to(crown[0], regional), actor=None)
    draw = {crown[3].pk: 2, crown[4].pk: 1}
    page = submit(follow(board(desk), "Record a draw in The Crown"), **draw)
    assert offered("The Crown 5", "4th") in words(page)
    assert "The Crown 5" not in holders(regional)
    submit(page, **draw)
    assert "The Crown 5" in holders(regional)
    assert "draw" not in words(board(desk)).rpartition("Needs attention")[2]


def test_head_office_sees_what_organisers_answer(desk, regional, pubs, owner, office, clock):
    award(regional, office)
    first, second, third = (offer_to(each, regional) for each in pubs[0].players[:3])
    decline_offer(first, actor=owner)
    accept_offer(second, actor=None)
    accept_offer(third, actor=office)
    [section] = of_the_finals(board(desk))
    assert [each.sentence for each in section.rows] == [
        f"declined the seat at {regional} for The Crown 1"
    ]
    assert of_the_finals(board(desk, "fox")) == []
    everything = link_in(board(desk), "See them all")
    clock("2027-04-09 12:00")
    assert of_the_finals(board(desk)) == []
    assert "owner@example.com declined the seat" in words(desk.get(everything))


def test_the_board_names_each_next_step(desk, regional, november, pubs, office, clock):
    def tasks():
        return [row.task for each in of_the_finals(board(desk)) for row in each.rows]

    planning.delete_unused(regional, actor=office)
    assert tasks() == ["Plan the regionals of Spring 2027"]
    [regional] = planning.plan_regionals(
        actor=office, round_=regional.round, national=november, held_on=regional.held_on
    )
    assert tasks() == ["Award the seats of 4 finished seasons"]
    award(regional, office)
    assert tasks() == []
    clock("2027-05-16 09:00")
    desk.force_login(office)
    assert tasks() == ["Enter the result"]
    winner = pubs[0].players[0]
    enter_order(regional, [winner.pk], actor=office)
    decline_offer(offer_to(winner, november), actor=None)
    assert tasks() == ["Add more of the finishing order"]
