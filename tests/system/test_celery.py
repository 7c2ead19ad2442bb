import socket
from select import select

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
    told = Mail.objects.filter(template="week_voided", to="owner@example.com", state="printed")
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


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
def test_a_write_that_owes_mail_needs_no_redis(host, port):
    with socket.create_server(("127.0.0.1", port)) as listener:
        host.run("pubpoker", "shell", "-c", QUEUE_A_MAIL, REDIS_URL=f"redis://127.0.0.1:{port}")
        callers, _, _ = select([listener], [], [], 0)
    assert callers == []
    swept = host.run("pubpoker", "sweep").stdout
    assert "To: new@example.com" in swept
    assert "send-waiting-mail: 1 printed" in swept
