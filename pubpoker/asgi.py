import gc
import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")
django.setup(set_prefix=False)

from pubpoker.server.handler import Handler  # noqa: E402 (it needs the apps to be loaded)

application = Handler()

# What has been loaded stays for good, so the collector need not look through it again and again.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
