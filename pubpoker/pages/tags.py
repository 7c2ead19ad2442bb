"""Filters that every template has."""

from datetime import date, datetime
from decimal import Decimal

from django import template
from django.utils import timezone

from pubpoker import phrases

register = template.Library()
register.filter("ordinal", phrases.ordinal)
register.filter("counted", phrases.counted)
register.filter("money", phrases.money)
register.filter("listed", phrases.listed)


@register.filter
def points(value: Decimal | int | None) -> str:
    return "" if value is None else phrases.points(value)


@register.filter
def day(when: date) -> str:
    """“Tue 5 Jan”, with the year too once it is no longer obvious."""
    if isinstance(when, datetime):
        when = timezone.localdate(when)
    return phrases.day(when, year=abs((when - timezone.localdate()).days) > 180)


@register.filter
def moment(when: datetime) -> str:
    return f"{day(when)}, {timezone.localtime(when):%H:%M}"


@register.filter
def time_left(deadline: datetime) -> str:
    left = deadline - timezone.now()
    return f"{phrases.duration(left)} left" if left.total_seconds() > 0 else "deadline passed"
