"""Paths for the busiest pages, which spent a tenth of their time in `reverse`."""

from functools import cache

from django.urls import reverse

_GAP = "-id-"


def path_to(route: str, *ids: str) -> str:
    """`reverse` for the site's own ids, which need no checking or quoting."""
    return _pattern(route, len(ids)).format(*ids)


@cache
def _pattern(route: str, ids: int) -> str:
    return reverse(route, args=[_GAP] * ids).replace(_GAP, "{}")
