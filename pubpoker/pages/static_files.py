"""The storage behind `{% static %}`."""

from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    """Works out each file's address once, and not on every page."""

    url = cache(StaticFilesStorage.url)
