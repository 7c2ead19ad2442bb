"""Tags and filters that every template has."""

from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal

import segno
from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from pubpoker.pages import tokens
from pubpoker.pages.caching import PERIOD
from pubpoker.shared import phrases
from pubpoker.shared.links import absolute
from pubpoker.shared.paths import path_to

register = template.Library()
register.filter("ordinal", phrases.ordinal)
register.filter("counted", phrases.counted)
register.filter("money", phrases.money)
register.filter("listed", phrases.listed)
register.filter("absolute", absolute)
register.simple_tag(path_to)
register.simple_tag(tokens.form_key)
register.simple_tag(tokens.tokens_after_cache)


@register.filter
def points(value: Decimal | int | None) -> str:
    return "" if value is None else phrases.points(value)


@register.filter
def day(when: date, zone: tzinfo | None = None) -> str:
    """“Tue 5 Jan”, with the year too once it is no longer obvious."""
    if isinstance(when, datetime):
        when = timezone.localdate(when, zone or None)
    return phrases.day(when, year=abs((when - timezone.localdate()).days) > 180)


@register.filter
def moment(when: datetime, zone: tzinfo | None = None) -> str:
    """“Tue 5 Jan, 19:30 GMT”. Give it the league's zone, wherever there is a league."""
    local = timezone.localtime(when, zone or None)
    name = f"{local:%Z}"  # Some zones have only an offset, such as +04.
    return f"{day(local.date())}, {local:%H:%M} {name if name.isalpha() else f'UTC{name}'}"


@register.filter
def zone_unless_home(key: str) -> str:
    """“ Los Angeles time”, to follow a time of day. The site's own zone goes without saying."""
    return "" if key == settings.TIME_ZONE else f" {phrases.zone_name(key)} time"


@register.filter
def time_left(deadline: datetime, exact: bool = True) -> str:
    """Unless `exact`, it stays true for as long as a page is cached."""
    left, step = deadline - timezone.now(), timedelta(minutes=1) if exact else PERIOD
    if left <= timedelta(0):
        return "deadline passed"
    if left < step:
        return f"under {phrases.duration(step)} left"
    return f"{phrases.duration(left - left % step)} left"


@register.filter
def qr_code(address: str) -> SafeString:
    """Black on white in any theme, as some cameras read nothing else."""
    svg = segno.make_qr(address).svg_inline(omitsize=True, light="#fff", border=3)
    drawn = mark_safe(svg)  # noqa: S308 - the address is in it only as squares
    return format_html('<span class="qr" role="img" aria-label="QR code">{}</span>', drawn)
