from django.urls import reverse

from leagues.services.sweep import sweep_weeks
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail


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
    assert "The sweep has not run for 11 minutes" in browse(office).get(reverse("board")).text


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
