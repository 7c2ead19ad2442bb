"""The real settings, with a second between runs of each job, and little patience with a body."""

from pubpoker.settings import *  # noqa: F403
from pubpoker.settings import CELERY_BEAT_SCHEDULE

for _entry in CELERY_BEAT_SCHEDULE.values():
    _entry["schedule"] = 1
    _entry.pop("options", None)  # At this pace the queue falls behind, and every run would expire.
BODY_PAUSE_TIMEOUT = 5
