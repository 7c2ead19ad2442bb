"""Dismissing the set-up guide, and bringing it back."""

from leagues.office.models import GuideDismissal


def set_guide_dismissed(dismissed: bool) -> None:
    if dismissed:
        GuideDismissal.objects.get_or_create()
    else:
        GuideDismissal.objects.all().delete()
