"""The backend of the `pages` cache."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache

MOST_BYTES = 8 * 1024 * 1024


class BoundedMemoryCache(LocMemCache):
    """Django's own counts its entries, but one picture outweighs many pages."""

    _cache: dict[str, bytes]
    _expire_info: dict[str, float]

    def _set(self, *arguments: Any) -> None:
        super()._set(*arguments)  # type: ignore[misc]
        excess = sum(map(len, self._cache.values())) - MOST_BYTES
        while excess > 0:
            key, least_recently_used = self._cache.popitem()
            del self._expire_info[key]
            excess -= len(least_recently_used)
