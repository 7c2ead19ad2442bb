"""The real site, with the benchmark's own addresses added. Never serve this to anyone."""

from pubpoker.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.national.probes"
# A site makes it once a day, but a new one would be making it all through the measurement.
del CELERY_BEAT_SCHEDULE["back-up-daily"]  # noqa: F405
