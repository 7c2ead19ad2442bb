"""The real site, with the benchmark's own addresses added. Never serve this to anyone."""

from pubpoker.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.national.probes"
