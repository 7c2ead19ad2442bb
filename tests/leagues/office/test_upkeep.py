from django.urls import reverse

from leagues.services.sweep import sweep_weeks
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from tests.pages import codes_of, text_of


def faults(browse):
    response = browse().get(reverse("jobs-health"))
    assert (response.status_code == 200) == (response.json()["faults"] == [])
    return response.json()["faults"]


def test_the_board_and_the_monitor_hear_of_a_stopped_sweep(season, office, browse, clock):
    deliver_waiting()
    assert faults(browse) == ["sweep_stopped"]
    sweep_weeks()
    clock("2027-01-05 23:10")
    assert faults(browse) == []
    clock("2027-01-05 23:11")
    board = browse(office).get(reverse("board"))
    assert codes_of(board) == {"sweep_stopped"}
    assert "11 minutes" in board.text


def test_mail_that_keeps_failing_is_stuck_until_it_is_given_up(season, browse, clock, settings):
    settings.EMAIL_BACKEND = "no.such.backend"
    for time, stuck in {"23:00": False, "23:02": False, "23:06": True}.items():
        clock(f"2027-01-05 {time}")
        deliver_waiting()
        assert ("mail_stuck" in faults(browse)) == stuck
    Mail.objects.update(attempts=Mail.MOST_ATTEMPTS - 1)
    clock("2027-01-06 00:00")
    deliver_waiting()
    assert "mail_stuck" not in faults(browse)


def test_a_refused_address_is_on_the_board_and_is_no_fault(
    season, owner, office, as_office, browse, smtp, clock
):
    smtp.replies[owner.email] = "550 5.1.1 No such user"
    deliver_waiting()
    clock("2027-01-06 12:00")
    sweep_weeks()
    assert faults(browse) == []
    client, board = browse(office), reverse("board")
    assert "owner@example.com 1 message" in text_of(client.get(board))
    assert reverse("retry-mail") in client.get(board).text
    (row,) = as_office.rows("undelivered-mail/")
    assert (row["address"], row["reason"]) == (owner.email, "550 5.1.1 No such user")

    client.post(f"{reverse('retry-mail')}?address={owner.email}")
    deliver_waiting()
    assert smtp.asked == [owner.email] * 2
    for changed in (1, 0):
        done = as_office.post("undelivered-mail/dismiss/", 200, addresses=[owner.email])
        assert done == {"changed": changed}
    assert reverse("retry-mail") not in client.get(board).text
