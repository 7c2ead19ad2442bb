import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")
django.setup(set_prefix=False)

from pubpoker.api import schema  # noqa: E402 (it needs the apps to be loaded)
from pubpoker.server.handler import Handler  # noqa: E402

application = Handler()
schema.document()  # Or the first visitor to ask for it would hold up the rest. It loads every view.

# What has been loaded stays for good, so the collector need not look through it again and again.
gc.collect()
gc.freeze()
