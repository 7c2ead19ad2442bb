"""The weeks of a league that stops playing, and of one that starts again."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import League, Week
from leagues.services.locking import lock_one, lock_weeks
from leagues.services.weeks import cancel_rest, mark_rest
from pubpoker.accounts.models import User

NOT_PLAYING = "The league is not playing"
"""The note that tells these rests from an organiser's own."""


@transaction.atomic
def rest_weeks_to_come(league: League, *, actor: User) -> int:
    """Returns how many weeks that changed, which is none for an active league."""
    if lock_one(League.objects.all(), league.pk).status == League.Status.ACTIVE:
        return 0
    to_come = Week.objects.filter(season__league=league, opens_at__gt=timezone.now())
    return mark_rest(to_come, actor=actor, note=NOT_PLAYING)


def paused_weeks(league: League) -> QuerySet[Week]:
    return Week.objects.filter(season__league=league, outcome=Week.Outcome.REST, note=NOT_PLAYING)


def resume_weeks(league: League, *, actor: User) -> None:
    """From this week on. Call with the league locked."""
    for week in lock_weeks(paused_weeks(league)):
        if week.ends_on >= week.season.today:
            cancel_rest(week, actor=actor)
