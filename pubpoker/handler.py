"""Django's ASGI handler, with limits on a request's body and a fixed number of threads."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import SEEK_END, BytesIO
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

from pubpoker import failures

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 4
"""Of each kind. Together they are fewer than the connections in a worker's pool."""


class Handler(ASGIHandler):
    """Bodies and responses travel on the event loop, so a slow phone holds no thread.

    Django's own handler starts a thread, and so a database connection, for every request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Apart, so that writers queueing for the database cannot leave readers with no thread.
        self.readers = ThreadPoolExecutor(THREADS, "reader")
        self.writers = ThreadPoolExecutor(THREADS, "writer")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            await self.handle(scope, receive, send)
        except UnreadBody as unread:
            request, response = self.create_request(scope, BytesIO())
            if request:
                response = await _run(self.readers, unread.respond, request)
            if response:
                response["Connection"] = "close"
                await self.send_response(response, send)

    async def read_body(self, receive: Receive) -> IO[bytes]:
        size = 0

        async def receive_within_limits() -> Mapping[str, Any]:
            nonlocal size
            async with asyncio.timeout(settings.BODY_PAUSE_TIMEOUT):
                message = await receive()
            size += len(message.get("body", b""))
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                raise UnreadBody(failures.too_big)
            return message

        try:
            async with asyncio.timeout(settings.BODY_TIMEOUT):
                return await super().read_body(receive_within_limits)
        except TimeoutError as error:
            raise UnreadBody(failures.timed_out) from error
        except OSError as error:  # A large body is kept in a temporary file.
            raise UnreadBody(failures.disk_full) from error

    def create_request(
        self, scope: dict[str, Any], body_file: IO[bytes]
    ) -> tuple[ASGIRequest, None] | tuple[None, HttpResponseBase]:
        """A chunked body states no length, and the parsers would take it for an empty one."""
        created = super().create_request(scope, body_file)
        if request := created[0]:
            request.META["CONTENT_LENGTH"] = str(body_file.seek(0, SEEK_END))
            body_file.seek(0)
        return created

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        threads = self.readers if request.method in ("GET", "HEAD") else self.writers
        return await _run(threads, self.get_response, request)


class UnreadBody(Exception):
    def __init__(self, respond: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.respond = respond


async def _run(
    threads: ThreadPoolExecutor,
    respond: Callable[[HttpRequest], HttpResponseBase],
    request: HttpRequest,
) -> HttpResponseBase:
    def run() -> HttpResponseBase:
        try:
            return respond(request)
        finally:
            close_old_connections()  # `request_finished` is sent on another thread.

    running = asyncio.get_running_loop().run_in_executor(threads, run)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        # The sender has gone, but all of the request came. Its body stays open until it is done.
        await running
        raise
