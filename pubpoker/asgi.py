import gc
import os
import sys

import django
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")
# The site uses none of it, but DRF imports it if it can, and with it a driver that SQLite spares.
sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
django.setup(set_prefix=False)

from pubpoker.server.handler import Handler  # noqa: E402 (it needs the apps to be loaded)

application = Handler()
reverse("home")  # This loads every view, so that the first visitor does not wait for them.

# What has been loaded stays for good, so the collector need not look through it again and again.
gc.collect()
gc.freeze()
gc.set_threshold(2000)  # As in Python 3.13. Before that it is 700, which one request exceeds.
