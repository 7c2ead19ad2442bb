from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from pubpoker.config.addresses import DEFAULT_HOST, DEFAULT_PORT
from pubpoker.management.arguments import number_up_to, port_number
from pubpoker.management.database import migrate
from pubpoker.server.processes import Listener, free_listener, serve


class Command(BaseCommand):
    help = "Migrate, then serve the site. Without Redis, also run the periodic jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help="default: %(default)s")
        parser.add_argument(
            "--port", type=port_number, default=DEFAULT_PORT, help="default: %(default)s"
        )
        parser.add_argument(
            "--workers", type=number_up_to(256), default=1, help="processes; default: %(default)s"
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        listener = free_listener(host, port)
        # Its connection stays open. That keeps SQLite's log in place, which a full disk would
        # have no room to make again, and closing it last folds the log into the database.
        migrate()
        serve(listener, workers=workers, when_ready=lambda: self._announce(listener))

    def _announce(self, listener: Listener) -> None:
        lines = [f"Data folder: {settings.DATA_DIR}"]
        if not settings.HAS_MAIL_SERVER:
            lines.append("There is no mail server, so mail is printed here.")
        if listener.is_on_every_interface and not settings.HAS_OWN_URL:
            lines.append("To let other devices in, set PUBPOKER_URL to the address they will use.")
        lines.append(f"Pub Poker is at {settings.SITE_URL}/ (Ctrl+C stops it)")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
