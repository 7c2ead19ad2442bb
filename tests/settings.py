"""The product's own settings, in a throw-away data folder.

Set TEST_DATABASE_URL to run on PostgreSQL. The site's real variables are never read.
"""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="pubpoker-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith("PUBPOKER_") or _name in ("REDIS_URL", "EMAIL_URL", "SECRET_KEY"):
        del os.environ[_name]
os.environ["PUBPOKER_DATA_DIR"] = _folder
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from pubpoker.settings import *  # noqa: E402, F403
from pubpoker.settings import CACHES, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # Threads cannot share an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Tests change rows behind the services' backs. The `page_cache` fixture turns this on.
CACHES["pages"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
# So that it can be cleared with no database.
CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}

UPLOADS_A_MINUTE = 10**6  # The test client sends every form as an upload, and the clock is stopped.
WHITENOISE_AUTOREFRESH = True  # Or each new client would first list every static file.
