"""A real SMTP server on loopback, which can be slow, silent or refusing."""

import asyncio
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.ports import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.replies = {}
        """By address, in place of 250."""
        self.silent, self.delay = False, 0
        self.calls, self.asked, self.taken = 0, [], []

    @property
    def recipients(self):
        return [each["To"] for each in self.taken]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        self.calls += 1
        while self.silent:
            await asyncio.sleep(0.02)
        envelope.mail_from = address
        return self.replies.get(address, "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked.append(address)
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        await asyncio.sleep(self.delay)
        self.taken.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(**options):
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, ready_timeout=60, **options)
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
