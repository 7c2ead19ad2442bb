"""Asking organisers for the results that they owe."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from leagues.models import League
from leagues.office.queries.missing import (
    CHASED,
    MissingResults,
    leagues_missing_results,
    missing_results,
)
from leagues.services.locking import lock
from pubpoker.accounts.models import User
from pubpoker.outbox.services import Letter, queue_letters
from pubpoker.shared.links import absolute
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem, Refused

NO_MAIL_SERVER = Problem(
    "no_mail_server",
    "This site sends no e-mail, so it cannot chase anyone. The board has their addresses.",
    conflict=True,
)


@dataclass(frozen=True)
class ChaseCounts:
    """Each is a number of leagues."""

    chased: int
    already_chased: int
    nobody_to_mail: int


@transaction.atomic
def chase_results(leagues: QuerySet[League], *, actor: User) -> ChaseCounts:
    """Mail the organisers of those with a missing result, unless they were chased lately."""
    if not settings.HAS_MAIL_SERVER:
        raise Refused(NO_MAIL_SERVER)
    owing = League.objects.filter(pk__in=leagues_missing_results(leagues).values("pk"))
    missing = missing_results(lock(owing.select_related("venue__region")))
    letters = []
    for each in missing:
        for organiser in each.organisers:
            if organiser.can_chase:
                letters.append(_letter(each, organiser.user))
                CHASED.record(actor, league=each.league, user=organiser.user)
    queue_letters(letters)
    chased = sum(each.can_chase for each in missing)
    nobody = sum(each.has_nobody_to_mail for each in missing)
    return ChaseCounts(chased, len(missing) - chased - nobody, nobody)


def _letter(missing: MissingResults, organiser: User) -> Letter:
    weeks = [
        {
            "label": week.label,
            "starts_on": day(week.starts_on),
            "due": day(week.due_on),
            "link": absolute(week.get_absolute_url()),
        }
        for week in missing.weeks
    ]
    league = missing.league
    context = {"league": league.label, "league_id": league.pk, "weeks": weeks}
    return Letter(f"chase:{league.pk}:{league.today}", organiser.email, "chase", context)
