"""Django's ASGI handler, with limits on a request's body and a fixed number of threads."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor
from contextlib import closing
from io import SEEK_END, BytesIO
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.signals import request_started
from django.db import connection
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone

from pubpoker.pages.waiting import Unchanged, Watch, seconds_to_wait
from pubpoker.server import views
from pubpoker.server.watching import SECONDS_APART, Watcher
from pubpoker.shared.stack import call_with_room
from pubpoker.shared.write_lock import begin_promptly

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Respond = Callable[[HttpRequest], HttpResponseBase]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 4
"""Of each kind. With the watcher's, they are fewer than the connections in a worker's pool."""


class Handler(ASGIHandler):
    """Bodies and responses travel on the event loop, so a slow phone holds no thread.

    Django's own handler starts a thread, and so a database connection, for every request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Apart, so that writers queueing for the database cannot leave readers with no thread.
        self.readers = ThreadPoolExecutor(THREADS, "reader")
        self.writers = ThreadPoolExecutor(THREADS, "writer")
        self.watcher = Watcher()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        respond: Respond = self.get_response
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        except UnreadBody as unread:
            body, respond = BytesIO(), unread.respond
        with body:
            request, response = self.create_request(scope, body)
            if request:
                # A chunked body states no length, and the parsers would take it for an empty one.
                request.META["CONTENT_LENGTH"] = str(body.seek(0, SEEK_END))
                body.seek(0)
                threads = self.readers if request.method in ("GET", "HEAD") else self.writers
                response = await asyncio.wrap_future(threads.submit(self._serve, respond, request))
        if request and isinstance(response, Unchanged):
            response = await self._hold(request, response, receive)
        if response is not None:
            await self.send_response(response, send)

    async def _hold(
        self, request: ASGIRequest, response: HttpResponseBase, receive: Receive
    ) -> HttpResponseBase | None:
        """The whole request runs again after each wait, so access is checked as it then stands."""
        began = time.monotonic()
        ends = began + seconds_to_wait(request)
        while isinstance(response, Unchanged) and response.watch and self.watcher.has_room:
            seconds = ends - time.monotonic()
            if seconds <= 0:
                break
            if response.until:
                due_in = (response.until - timezone.now()).total_seconds()
                seconds = min(seconds, max(due_in, SECONDS_APART))
            if not await self._wait(response.watch, seconds, receive):
                return None
            held, again = time.monotonic() - began, ASGIRequest(request.scope, BytesIO())
            running = self.readers.submit(self._serve, self.get_response, again)
            response = await asyncio.wrap_future(running)
            response["Server-Timing"] = f"held;dur={held * 1000:.1f}"  # Screens time their clocks.
            response.cookies.clear()  # The browser may have newer ones than it sent, by now.
        return response

    async def _wait(self, watch: Watch, seconds: float, receive: Receive) -> bool:
        """Whether the screen is still there."""
        change: asyncio.Future[Any] = self.watcher.change_to(watch)
        hanging_up: asyncio.Future[Any] = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([change, hanging_up], timeout=seconds, return_when=FIRST_COMPLETED)
            return not hanging_up.done()
        finally:
            change.cancel()
            hanging_up.cancel()

    async def read_body(self, receive: Receive) -> IO[bytes]:
        size = 0

        async def receive_within_limits() -> Mapping[str, Any]:
            nonlocal size
            async with asyncio.timeout(settings.BODY_PAUSE_TIMEOUT):
                message = await receive()
            size += len(message.get("body", b""))
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                raise UnreadBody(views.too_big)
            return message

        try:
            async with asyncio.timeout(settings.BODY_TIMEOUT):
                return await super().read_body(receive_within_limits)
        except TimeoutError as error:
            raise UnreadBody(views.timed_out) from error
        except OSError as error:  # A large body is kept in a temporary file.
            raise UnreadBody(views.disk_full) from error

    def _serve(self, respond: Respond, request: ASGIRequest) -> HttpResponseBase:
        """On one thread from start to finish, as the signals tend that thread's connection."""
        request_started.send(sender=type(self), scope=request.scope)
        with connection.execute_wrapper(begin_promptly):
            response = call_with_room(respond, request)
        with closing(response):
            if isinstance(response, StreamingHttpResponse) and not response.is_async:
                response.streaming_content = _stream(list(response))  # A static file.
            return response


class UnreadBody(Exception):
    def __init__(self, respond: Respond) -> None:
        self.respond = respond


async def _stream(parts: list[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
