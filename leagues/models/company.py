"""What head office sets once for every pub."""

from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from leagues.rules.qualifying import Qualifying
from scoring import custom, pub
from scoring.books import Book, open_book
from scoring.scheme import WeeklySeason

COMPANY_SCHEMES = (pub.SCHEME, custom.SCHEME)
"""Those that can score a season of set weeks."""


def company_scheme_choices() -> list[tuple[str, str]]:
    return [(scheme.key, scheme.title) for scheme in COMPANY_SCHEMES]


def site_time_zone() -> str:
    return settings.TIME_ZONE


class Terms(models.Model):
    """How the pubs score, play and qualify. Whatever is left unsaid is the pub book's."""

    rules = models.CharField(
        "rule book", max_length=20, choices=company_scheme_choices, default=pub.SCHEME.key
    )
    parameters = models.JSONField("scoring", default=dict, blank=True)
    calendar = models.JSONField(default=dict, blank=True)
    qualifying = models.JSONField("who qualifies", default=dict, blank=True)

    class Meta:
        abstract = True

    @property
    def weekly(self) -> WeeklySeason:
        return msgspec.convert(self.calendar, WeeklySeason)

    @property
    def qualifying_rule(self) -> Qualifying:
        return msgspec.convert(self.qualifying, Qualifying)

    @property
    def book(self) -> Book:
        return open_book(self.rules, {**self.parameters, "weekly": self.calendar})

    @property
    def terms(self) -> dict[str, Any]:
        """To copy to another row."""
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}


class Company(Terms):
    """One row at most. Its terms are those of the next round."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    currency = models.CharField(max_length=3, default="GBP")
    time_zone = models.CharField(max_length=64, default=site_time_zone)

    class Meta:
        verbose_name_plural = "companies"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_company")]

    def __str__(self) -> str:
        return "the company"

    @classmethod
    def current(cls) -> "Company":
        """Unsaved until head office changes something, so that reading it never writes."""
        return cls.objects.first() or cls()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)
