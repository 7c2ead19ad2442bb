from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pubpoker.backups.writing import write_backup
from pubpoker.management.database import migrate
from pubpoker.phrases import counted


class Command(BaseCommand):
    help = "Write the whole site to one file, as it is at one instant. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        migrate()
        try:
            manifest = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        rows = counted(sum(each.rows for each in manifest.tables.values()), "row")
        self.stdout.write(f"Wrote {rows} to {file}, in format version {manifest.version}.")
