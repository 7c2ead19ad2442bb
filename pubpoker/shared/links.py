from django.conf import settings


def absolute(path: str) -> str:
    """A link that works from mail. It never depends on a request's Host header."""
    return f"{settings.SITE_URL}{path}"
