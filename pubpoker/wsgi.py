"""For a WSGI server, which needs a proxy in front to take in slow requests. `serve` uses ASGI."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")
application = get_wsgi_application()
