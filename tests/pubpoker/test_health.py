from django.db import OperationalError, connection

from pubpoker.shared import disk


def test_a_visitor_can_see_that_the_site_is_up(client, db):
    response = client.get("/health/")
    assert (response.status_code, response.json()) == (200, {"database": "up"})


def test_a_lost_database_is_reported_as_unavailable(client, db):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"database": "down"})


def test_a_disk_with_no_room_is_reported_before_any_write_fails(client, db, monkeypatch):
    monkeypatch.setattr(disk, "LEAST_FREE", 2**70)
    is_seen = connection.vendor == "sqlite"  # PostgreSQL's disk may be on another machine.
    assert client.get("/health/").json() == {"database": "full" if is_seen else "up"}
    assert ("disk_full" in client.get("/health/jobs/").json()["faults"]) == is_seen
