import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")
application = get_wsgi_application()

# What has been loaded stays for good, so the collector need not look through it again and again.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
