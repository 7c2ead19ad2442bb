import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from leagues.models import Week
from pubpoker.outbox.models import Mail
from tests.system.processes import CELERY, CHECKOUT, wait_until
from tests.system.servers import redis

QUEUE_A_MAIL = """
from pubpoker.accounts.services import add_staff
add_staff("new@example.com", actor=None)
"""


@pytest.mark.redis
def test_beat_has_a_worker_void_late_weeks_and_tell_the_organiser(host, port, forgotten_season):
    host.environment.update(
        REDIS_URL=f"redis://127.0.0.1:{port}/0",
        DJANGO_SETTINGS_MODULE="tests.system.hurried_settings",
        PYTHONPATH=str(CHECKOUT),
    )
    told = Mail.objects.filter(template="week_voided", to="owner@example.com").exclude(sent_at=None)
    with (
        redis(host, port),
        host.start(*CELERY, "worker", "--concurrency", "2") as worker,
        host.start(*CELERY, "beat") as beat,
    ):
        worker.wait_for("[queues]")
        wait_until(lambda: told.count() == 12, lambda: worker.output + beat.output)
    assert {week.outcome for week in forgotten_season.weeks.all()} == {Week.Outcome.VOID}
    assert worker.output.count("To: owner@example.com") == 12
    assert "Traceback" not in worker.output + beat.output


def count_connections(listener):
    count = 0
    with suppress(OSError):
        while True:
            with listener.accept()[0] as caller:
                if caller.recv(4) == b"done":
                    break
            count += 1
    return count


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
def test_a_write_tries_a_broken_redis_once_and_its_mail_goes_with_the_next_sweep(host, port):
    with ThreadPoolExecutor() as threads, socket.create_server(("127.0.0.1", port)) as listener:
        tries = threads.submit(count_connections, listener)
        try:
            host.run("pubpoker", "shell", "-c", QUEUE_A_MAIL, REDIS_URL=f"redis://127.0.0.1:{port}")
        finally:
            with socket.create_connection(("127.0.0.1", port)) as last:
                last.sendall(b"done")
        assert tries.result() == 1
    assert "To: new@example.com" in host.run("pubpoker", "sweep").stdout


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
def test_a_write_does_not_hang_on_a_redis_that_never_answers(host, port):
    with socket.create_server(("127.0.0.1", port)):
        url = f"redis://127.0.0.1:{port}"
        done = host.run("pubpoker", "shell", "-c", QUEUE_A_MAIL, REDIS_URL=url)
    assert "Timeout" in done.stderr
