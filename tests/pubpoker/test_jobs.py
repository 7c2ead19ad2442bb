from threading import Event

from pubpoker.jobs import Job, keep_running


def test_jobs_run_at_once_then_at_their_own_pace_and_a_failure_stops_none(caplog):
    stop, runs = Event(), []

    def flaky():
        runs.append("flaky")
        if runs.count("flaky") == 3:
            stop.set()
        raise RuntimeError("The disk is full")

    hourly = Job("hourly", lambda: runs.append("hourly"), 3600)
    keep_running([Job("flaky", flaky, 0.001), hourly], until=stop)
    assert runs == ["flaky", "hourly", "flaky", "flaky"]
    assert "The job flaky failed" in caplog.text
