import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from leagues.models import Week
from pubpoker.outbox.models import Mail
from tests.system.processes import PATIENCE, fetch, wait_until

PRINT_DEFAULT_FOLDER = "from pubpoker.config import folders; print(folders.default_data_dir())"


@pytest.mark.standalone
@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)],
    ids=["a service manager's SIGTERM", "a terminal's Ctrl+C"],
)
@pytest.mark.usefixtures("migrated")
def test_the_server_stops_cleanly_and_leaves_nothing_behind(host, port, send, number):
    with host.serve(port) as server:
        assert fetch(port, "/health/").status == 200
        assert server.has_survivors()
        send(server.process.pid, number)
        assert server.process.wait(PATIENCE) == 0
        wait_until(lambda: not server.has_survivors(), lambda: "A process outlived the server.")
    assert "Traceback" not in server.output
    assert "ERROR" not in server.output
    assert "panic" not in server.output


A_WORKERS_LIFE = """
import atexit, os, sys
from pubpoker.server.worker import load_worker

class Witness:
    def __del__(self, write=os.write):
        write(1, b"taken down")

load_worker()
sys.witness = Witness()
atexit.register(os.write, 1, b"tidied")
"""


@pytest.mark.standalone
def test_a_worker_ends_without_taking_python_down_under_granians_threads(host):
    assert host.run("python", "-c", A_WORKERS_LIFE).stdout == "tidied"


@pytest.mark.standalone
@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_taken_port_is_refused_even_if_its_owner_would_share_it(host, port, command):
    with socket.create_server(("127.0.0.1", port), reuse_port=True):
        done = host.run("pubpoker", command, f"--port={port}", check=False)
    assert done.returncode == 1
    assert f"Port {port} is already in use" in done.stderr
    assert "Traceback" not in done.stderr


def test_with_no_redis_the_server_sweeps_at_start_up_and_prints_the_mail(
    host, port, forgotten_season
):
    told = Mail.objects.filter(template="week_voided", state="printed")
    with host.serve(port, "--workers=2") as server:
        wait_until(lambda: told.count() == 12, lambda: server.output)
        assert server.output.count("To: owner@example.com") == 12
    assert {week.outcome for week in forgotten_season.weeks.all()} == {Week.Outcome.VOID}
    assert f"http://127.0.0.1:{port}{forgotten_season.weeks.first().get_absolute_url()}" in (
        server.output
    )


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
def test_an_invitation_from_another_terminal_leads_to_the_running_server(host, port):
    with host.serve(port, "--host=localhost"):
        link = host.run("pubpoker", "invite", "me@example.com").stdout.splitlines()[-1]
        assert link.startswith(f"http://localhost:{port}/")
        page = fetch(port, link.removeprefix(f"http://localhost:{port}"))
    assert page.status == 200
    assert "me@example.com" in page.text


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
def test_behind_https_the_site_keeps_its_own_address_and_turns_others_away(host, port):
    with host.serve(port, PUBPOKER_URL="https://poker.example.org/") as server:
        plain = fetch(port, "/", {"Host": "poker.example.org"})
        assert (plain.status, plain.headers["Location"]) == (301, "https://poker.example.org/")
        assert fetch(port, "/health/").status == 200
        assert fetch(port, "/health/", {"Host": "other.example.org"}).status == 400
    assert "Pub Poker is at https://poker.example.org/" in server.output


@pytest.mark.standalone
def test_commands_that_start_together_on_a_new_site_all_succeed(host):
    with ThreadPoolExecutor() as threads:
        runs = threads.map(lambda name: host.run("pubpoker", "token", f"{name}@example.com"), "abc")
        assert len({run.stdout for run in runs}) == 3


@pytest.mark.standalone
def test_the_demo_keeps_away_from_a_real_sites_folder_mail_server_and_redis(
    host, port, migrated_folder
):
    home = host.folder / "home"
    host.environment.update(PUBPOKER_DATA_DIR="", HOME=str(home), XDG_DATA_HOME=str(home))
    real_folder = Path(host.run("python", "-c", PRINT_DEFAULT_FOLDER).stdout.strip())
    shutil.copytree(migrated_folder, real_folder / "demo")
    unused = {"EMAIL_URL": "smtp://127.0.0.1:1", "REDIS_URL": "redis://127.0.0.1:1"}
    with host.serve(port, "--leagues=1", command="demo", **unused) as server:
        assert fetch(port, "/health/").status == 200
    assert [path.parent.name for path in home.rglob("*.sqlite3")] == ["demo"]
    assert "organiser@example.com" in server.output
    assert "There is no mail server" in server.output
    assert "Traceback" not in server.output
