"""The address at which people reach the site."""

import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

_SITE_URL = re.compile(r"https?://(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]+)?")
_LAST_SERVED = "last-served"


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def host_of(site_url: str) -> str:
    """As a Host header gives it, so an IPv6 address keeps its brackets."""
    if match := _SITE_URL.fullmatch(site_url):
        return match["host"]
    raise ImproperlyConfigured(
        f"PUBPOKER_URL is “{site_url}”. Write it as https://poker.example.org, with no path."
    )


def remember_served(data_dir: Path, url: str) -> None:
    """Keep `serve`'s address, so that links made by any other process lead back to it."""
    (data_dir / _LAST_SERVED).write_text(url)


def last_served(data_dir: Path) -> str:
    path = data_dir / _LAST_SERVED
    return (path.exists() and path.read_text()) or url_at(DEFAULT_HOST, DEFAULT_PORT)
