"""The real server goes on answering when phones stall, writers queue or the disk fills."""

import json
import os
import resource
import select
import shutil
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPResponse

import pytest

from pubpoker.server.handler import THREADS
from tests.system.processes import CHECKOUT, PATIENCE, Host, fetch, wait_until

pytestmark = [pytest.mark.standalone, pytest.mark.usefixtures("migrated")]

REGIONS = "/api/v1/regions/"


@pytest.fixture(scope="module")
def site_and_token(migrated_folder, tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("issuing"))
    folder = shutil.copytree(migrated_folder, host.folder / "data")
    return folder, host.run("pubpoker", "token", "me@example.com", "--admin").stdout.split()[-1]


@pytest.fixture
def headers(host, migrated, site_and_token):
    folder, token = site_and_token
    shutil.copytree(folder, host.folder / "data", dirs_exist_ok=True)
    return {"Authorization": f"Token {token}", "Content-Type": "application/json"}


def add_region(port, headers, name):
    return fetch(port, REGIONS, headers, method="POST", body=json.dumps({"name": name}))


def region_names(port):
    return [each["name"] for each in json.loads(fetch(port, REGIONS).text)["results"]]


def code_of(response):
    return response.status, json.loads(response.text)["errors"][0]["code"]


def start_sending(port, headers, body, length):
    sender = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
    fields = {"Host": "127.0.0.1", "Content-Length": length, **headers}
    lines = [f"POST {REGIONS} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    sender.sendall("\r\n".join([*lines, "", body]).encode())
    return sender


def test_200_stalled_senders_keep_nobody_else_waiting(host, port, headers):
    with host.serve(port) as server, ExitStack() as senders:
        stalled = [senders.enter_context(start_sending(port, headers, "{", 99)) for _ in range(200)]
        assert fetch(port, "/health/").status == 200
        script = (CHECKOUT / "static/js/entry/tap.js").read_text(encoding="utf-8")
        assert fetch(port, "/static/js/entry/tap.js").text == script
        assert add_region(port, headers, "East").status == 201
        assert select.select(stalled, [], [], 0)[0] == []
        senders.close()
        assert region_names(port) == ["East"]
    assert "Traceback" not in server.output
    assert "Warning" not in server.output


def test_a_stalled_body_times_out_and_saves_nothing(host, port, headers):
    with (
        host.serve(
            port, DJANGO_SETTINGS_MODULE="tests.system.hurried_settings", PYTHONPATH=str(CHECKOUT)
        ),
        start_sending(port, headers, '{"name": "East"}', 99) as sender,
    ):
        response = HTTPResponse(sender)
        response.begin()
        response.text = response.read()
        assert code_of(response) == (408, "timed_out")
        assert sender.recv(1) == b""
        assert region_names(port) == []


def test_a_chunked_body_is_read_up_to_the_limit(host, port, headers):
    with host.serve(port):
        address = f"{REGIONS}{json.loads(add_region(port, headers, 'East').text)['id']}/"
        parts = iter([b'{"name": ', b'"West"}'])
        assert fetch(port, address, headers, method="PATCH", body=parts).status == 200
        assert region_names(port) == ["West"]
        parts = iter([b" " * 16 * 2**20, b"{}"])
        too_big = fetch(port, address, headers, method="PATCH", body=parts)
        assert code_of(too_big) == (413, "too_big")


def test_readers_are_served_while_writers_queue_for_the_lock(host, port, headers):
    names = [f"Region {number:02}" for number in range(3 * THREADS)]
    with (
        host.serve(port),
        ThreadPoolExecutor(len(names)) as threads,
        closing(sqlite3.connect(host.folder / "data" / "pubpoker.sqlite3")) as long_job,
    ):
        long_job.execute("BEGIN IMMEDIATE")
        writers = [threads.submit(add_region, port, headers, name) for name in names]
        for _ in range(10):
            assert fetch(port, "/").status == fetch(port, REGIONS, headers).status == 200
        assert {fetch(port, f"/tv/{guess}/").status for guess in ("gone", "wrong")} == {404}
        assert not any(each.done() for each in writers)
        long_job.rollback()
        assert {each.result().status for each in writers} == {201}
        assert region_names(port) == names


def test_killing_serve_leaves_no_worker_and_frees_the_port(host, port):
    with host.serve(port, "--workers=2") as server:
        os.kill(server.process.pid, signal.SIGKILL)
        wait_until(lambda: not server.has_survivors(), lambda: "A worker outlived the server.")
        socket.create_server(("127.0.0.1", port)).close()


def test_a_server_that_has_stopped_leaves_everything_in_the_one_file(host, port, headers):
    with host.serve(port) as server:
        assert add_region(port, headers, "East").status == 201
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert [path.name for path in host.folder.glob("data/*.sqlite3*")] == ["pubpoker.sqlite3"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_with_no_room_a_write_says_so_as_do_the_health_addresses(host, port, headers):
    def limit_files_to(size):
        group = subprocess.check_output(["pgrep", "-g", str(server.process.pid)], text=True)
        for pid in group.split():
            resource.prlimit(int(pid), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with host.serve(port) as server:
        assert add_region(port, headers, "East").status == 201
        limit_files_to(0)
        for extra in ({}, {"Idempotency-Key": "one"}):
            assert code_of(add_region(port, headers | extra, "West")) == (507, "disk_full")
        assert code_of(add_region(port, headers, "x" * 3 * 2**20)) == (507, "disk_full")
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        page = fetch(port, "/", form, method="POST", body="form_key=one")
        assert (page.status, "disk is full" in page.text) == (507, True)
        for address in ("/health/", "/health/jobs/"):
            health = fetch(port, address)
            assert (health.status, "full" in health.text) == (503, True)
        assert region_names(port) == ["East"]

        limit_files_to(resource.RLIM_INFINITY)
        assert add_region(port, headers, "West").status == 201


@pytest.mark.parametrize("is_new", [True, False])
def test_with_no_room_to_start_serve_says_so(host, port, request, is_new):
    if not is_new:
        request.getfixturevalue("migrated")
    command = f"ulimit -f 0; exec pubpoker serve --port={port}"
    done = host.run("sh", "-c", command, check=False, SECRET_KEY="")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "The disk is full." in done.stderr


def test_a_worker_starts_without_what_it_seldom_needs(host):
    script = "import sys, pubpoker.asgi, pubpoker.server.worker; print(*sys.modules)"
    loaded = set(host.run("python", "-c", script).stdout.split())
    assert "leagues.transfer.urls" in loaded
    seldom = {"charset_normalizer", "clevercsv", "lxml", "python_calamine", "xlrd", "xlsxwriter"}
    seldom |= {"holidays", "icalendar", "tqdm", "pubpoker.backups", "pubpoker.demo"}
    assert loaded & {*seldom, "celery", "kombu", "psycopg"} == set()
