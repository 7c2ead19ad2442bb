"""The real settings and schedule, with a second between one run of each job and the next."""

from pubpoker.settings import *  # noqa: F403
from pubpoker.settings import CELERY_BEAT_SCHEDULE

for _entry in CELERY_BEAT_SCHEDULE.values():
    _entry["schedule"] = 1
    _entry.pop("options", None)  # At this pace the queue falls behind, and every run would expire.
