"""The web server: granian's workers, and the periodic jobs where there is no Celery."""

import errno
import multiprocessing
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from threading import Event, Thread

from django.conf import settings
from django.core.management import CommandError
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from pubpoker.config.addresses import remember_served, url_at
from pubpoker.server.jobs import keep_running, scheduled_jobs
from pubpoker.server.worker import APPLICATION, SECONDS_TO_FINISH, load_worker

CONNECTIONS = 1024
"""For each worker. More wait to be accepted."""


@dataclass(frozen=True)
class Listener:
    host: str
    """As it was typed, which may be a name."""
    ip: str
    port: int

    @property
    def is_on_every_interface(self) -> bool:
        return ip_address(self.ip).is_unspecified

    @property
    def reachable_host(self) -> str:
        if self.is_on_every_interface:
            return "::1" if ":" in self.ip else "127.0.0.1"
        return self.host.lower()


def free_listener(host: str, port: int) -> Listener:
    """Granian shares its port, so left alone it would quietly split visitors with another site."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            detail = f"Port {port} is already in use. Stop what is using it, or choose a --port."
            raise CommandError(detail) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    return Listener(host, str(address[0]), port)


def serve(listener: Listener, *, workers: int, when_ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM."""
    if not settings.HAS_OWN_URL:
        settings.SITE_URL = url_at(listener.reachable_host, listener.port)
        remember_served(settings.DATA_DIR, settings.SITE_URL)
    # A forked worker would inherit this process's database connections and its threads' locks.
    multiprocessing.set_start_method("spawn", force=True)
    # Or glibc keeps a heap for each thread, and each stays as large as its largest request.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    server = MPServer(
        APPLICATION,
        address=listener.ip,
        port=listener.port,
        interface=Interfaces.ASGINL,
        workers=workers,
        websockets=False,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.warning,
    )
    stopped = Event()
    threads = [Thread(target=_announce, args=(listener, when_ready, stopped), daemon=True)]
    if not settings.REDIS_URL:
        jobs = scheduled_jobs()
        threads.append(Thread(target=lambda: keep_running(jobs, until=stopped), daemon=True))
    for thread in threads:
        thread.start()
    try:
        server.serve(target_loader=load_worker, wrap_loader=False)
    finally:
        stopped.set()
        for thread in threads:
            thread.join(SECONDS_TO_FINISH)


def _announce(listener: Listener, when_ready: Callable[[], None], stopped: Event) -> None:
    """The port opens only when a worker has loaded the site."""
    while not stopped.wait(0.05):
        with suppress(OSError):
            socket.create_connection((listener.reachable_host, listener.port), timeout=1).close()
            break
    if not stopped.is_set():
        when_ready()
