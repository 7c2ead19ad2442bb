from django.urls import reverse

from leagues.models import Player
from tests.finals.stages import finish_national, words
from tests.finals.views.office.steps import follow, submit
from tests.pages import notices_of


def test_birth_dates_travel_and_payments_are_settled_from_the_trips_page(
    desk, championship, november, may, season, players, office
):
    ada, bram, cleo, *_ = players
    finish_national(november, {ada: 160_000, bram: 40_000}, office)
    finish_national(may, {ada: 200_000, cleo: 50_000}, office)
    Player.objects.filter(pk=cleo.pk).update(born_on=None)
    board = desk.get(reverse("board"))
    assert "Pay £800 in place of the trip" in words(board)
    page = follow(board, "Ask for 1 birth date")
    assert "Bram Oakes The November national 50,000 40,000 ÷ 200,000 × 250,000" in words(page)
    assert "£800 to Ada Quill To pay Won again" in words(page)

    asking = follow(page, "When was Cleo Marsh born?")
    assert "cannot play" in words(submit(asking, born_on="2020-01-01"))
    page = submit(asking, born_on="2007-07-02")
    assert "£800 to Cleo Marsh To pay Under 21 on the trip's first day" in words(page)
    assert [each.player for each in page.context["table"]] == [ada, bram]

    pay = reverse("mark-paid", args=[championship.pk, cleo.pk, "under_age"])
    desk.post(pay)
    assert "£800 to Cleo Marsh Paid Tue 5 Jan" in words(desk.post(pay, follow=True))
    page = submit(asking, born_on="2007-07-01")
    assert "£800 to Cleo Marsh Paid, and no longer due" in words(page)
    assert "£800 was paid and is not due" in words(desk.get(reverse("board")))
    desk.post(pay, {"undo": ""})
    assert notices_of(desk.post(pay, follow=True))[:2] == ["success", "error"]
    assert not championship.payments.exists()

    assert "Ada Quill Travelling" in words(page)
    page = submit(follow(page, "Mark as not travelling"))
    assert "Ada Quill Not travelling" in words(page)
    assert {each.player for each in page.context["table"]} == {bram, cleo}
    assert len(submit(follow(page, "Mark as travelling")).context["table"]) == 3
    no_winner = reverse("trip-birth-date", args=[championship.pk, players[5].pk])
    assert desk.get(no_winner).status_code == 404
