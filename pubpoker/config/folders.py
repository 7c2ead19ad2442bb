"""Where the site keeps and finds its files."""

import secrets
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent
OWN_FILES = ("pubpoker.sqlite3*", "secret-key", "beat-schedule*", "last-served", "migration-lock")


def default_data_dir() -> Path:
    return user_data_path("pubpoker", appauthor=False)


def made_data_dir(chosen: str) -> Path:
    folder = Path(chosen or default_data_dir()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. "
            "Set PUBPOKER_DATA_DIR to a folder that you can write to."
        ) from error
    make_private(*(file for pattern in OWN_FILES for file in folder.glob(pattern)))
    return folder


def make_private(*paths: Path) -> None:
    """The data folder may hold other people's files, so its own mode is left as it is."""
    for path in paths:
        with suppress(OSError):  # It is not there yet, or belongs to another user.
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def sqlite_files(database: str | Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")]


def bundled(name: str) -> Path:
    """A wheel carries `templates` and `static` inside the package; a checkout, beside it."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def stored_secret_key(data_dir: Path) -> str:
    """The key in the data folder, made on first use and readable by its owner alone."""
    path = data_dir / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Linking is atomic, so processes that start together all read one whole key.
            path.hardlink_to(draft.name)
    return path.read_text()


def replace_secret_key(data_dir: Path, key: str) -> Path:
    """The old one is kept beside it, as another database may still depend on it."""
    path = data_dir / "secret-key"
    if path.exists():
        path.rename(data_dir / f"secret-key.until-{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
    path.touch(0o600)
    path.write_text(key)
    return path
