"""The Celery application: `celery -A pubpoker.celery worker`, and likewise `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubpoker.settings")

app = Celery("pubpoker")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Or a shared task would not find it from another thread.
