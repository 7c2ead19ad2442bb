"""Recording what became of a week, which games, rests and the sweep all do."""

from django.utils import timezone

from leagues.models import ExtensionRequest, RequestState, Week

BEFORE_JOINING = "Before this league joined"
NO_USUAL_NIGHT = "A short week, without the usual night"


def why_not_owed(week: Week) -> str:
    """The note for a week that is a rest from the start, or nothing."""
    if week.number < week.season.first_week:
        return BEFORE_JOINING
    weekday = week.league.plays_on
    return NO_USUAL_NIGHT if weekday is not None and not week.night(weekday) else ""


def settle(week: Week, outcome: Week.Outcome, note: str = "") -> None:
    now = timezone.now()
    if week.extension_waiting:
        waiting = ExtensionRequest.objects.filter(week=week, state=RequestState.WAITING)
        waiting.update(state=RequestState.OVERTAKEN, answered_at=now)
    week.outcome, week.note, week.extension_waiting = outcome, note, False
    week.settled_at = week.deadline if outcome == Week.Outcome.VOID else now
    week.save(update_fields=["outcome", "note", "extension_waiting", "settled_at", "void_noted"])


def reopen(week: Week) -> None:
    week.outcome, week.note, week.settled_at = Week.Outcome.PENDING, "", None
    week.void_noted = False
    week.save()
