from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pubpoker.backups.manifest import key_check
from pubpoker.backups.restoring import restore_backup
from pubpoker.management.database import database_in_turn
from pubpoker.problems import Refused


class Command(BaseCommand):
    help = "Load a backup into an empty database, whole or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with database_in_turn():
                manifest = restore_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refused as refused:
            raise CommandError(str(refused)) from refused
        self.stdout.write(f"Restored the site as it was at {manifest.made_at:%F %H:%M} UTC.")
        if manifest.key_check != key_check():
            self.stdout.write(
                "This site has another secret key, so links that were sent out will not open. To "
                "keep them, copy the old data folder's secret-key here, or set SECRET_KEY to it."
            )
