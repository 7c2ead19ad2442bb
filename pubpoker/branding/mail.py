"""Whom mail is from."""

from email.utils import formataddr, parseaddr

from django.conf import settings

from pubpoker.branding.models import Brand


def sender(brand: Brand) -> str:
    """The site's address, under the company's name once it has one."""
    if not brand.is_named:
        return settings.DEFAULT_FROM_EMAIL
    return formataddr((brand.name, parseaddr(settings.DEFAULT_FROM_EMAIL)[1]))


def signature(brand: Brand) -> str:
    if not (brand.is_named or brand.contact):
        return ""
    return f"\n{brand.name}\n{brand.contact}".rstrip() + "\n"
