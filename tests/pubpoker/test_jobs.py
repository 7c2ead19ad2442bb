from threading import Event

from pubpoker.server.jobs import Job, keep_running
from tests.system.processes import PATIENCE


def test_jobs_run_at_once_then_at_their_own_pace_and_a_failure_stops_none(caplog):
    stop, started, runs = Event(), Event(), []

    def flaky():
        assert started.wait(PATIENCE)
        runs.append("flaky")
        if runs.count("flaky") == 3:
            stop.set()
        raise RuntimeError("The disk is full")

    def hourly():
        runs.append("hourly")
        started.set()

    keep_running([Job("flaky", flaky, 0.001), Job("hourly", hourly, 3600)], until=stop)
    assert sorted(runs) == ["flaky", "flaky", "flaky", "hourly"]
    assert "The job flaky failed" in caplog.text
