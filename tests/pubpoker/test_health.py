from django.db import OperationalError, connection


def test_a_visitor_can_see_that_the_site_is_up(client, db):
    response = client.get("/health/")
    assert (response.status_code, response.json()) == (200, {"database": "up"})


def test_a_lost_database_is_reported_as_unavailable(client, db):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"database": "down"})
