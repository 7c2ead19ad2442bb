"""Fitting a season's weeks to a new calendar or last day, and keeping what was said of them."""

from collections.abc import Iterator, Sequence

from leagues.models import Season, Week
from leagues.services.calendar import SEASONS_AT_A_TIME, weeks_of
from leagues.services.week_outcomes import NO_USUAL_NIGHT
from pubpoker.shared.bulk import update_rows

_CHANGING = ["turns", "opens_at", "deadline", "outcome", "note", "settled_at"]


def refit_weeks(seasons: Sequence[tuple[Season, Season]]) -> None:
    """Each season as it was and as it is, with the same first day and no games. Lock them first."""
    for start in range(0, len(seasons), SEASONS_AT_A_TIME):
        batch = seasons[start : start + SEASONS_AT_A_TIME]
        stored: dict[str, list[Week]] = {season.pk: [] for _, season in batch}
        rows = Week.objects.filter(season__in=stored)
        for week in rows:
            stored[week.season_id].append(week)
        weeks = [each for was, now in batch for each in _fitted(was, now, stored[now.pk])]
        kept = [week for week in weeks if not week._state.adding]
        gone = {week.pk for week in rows} - {week.pk for week in kept}
        Week.objects.filter(pk__in=gone).delete()
        values = ([getattr(week, name) for name in (*_CHANGING, "id")] for week in kept)
        update_rows(Week, _CHANGING, values, by=["id"])
        Week.objects.bulk_create(week for week in weeks if week._state.adding)


def _fitted(was: Season, season: Season, stored: Sequence[Week]) -> Iterator[Week]:
    """Rests, extensions and requests for more time stay, and a week with no game gains none."""
    usual_deadlines = {week.number: week.deadline for week in weeks_of(was)}
    for planned in weeks_of(season):
        same_week = [week for week in stored if week.number == planned.number]
        if week := next((each for each in same_week if each.turn == planned.turn), None):
            is_extended = week.deadline > usual_deadlines[week.number]
            week.deadline = (
                max(week.deadline, planned.deadline) if is_extended else planned.deadline
            )
            week.turns, week.opens_at = planned.turns, planned.opens_at
            if _follows_usual_night(week, planned):
                _copy_outcome(planned, week)
        elif same_week and all(each.outcome == Week.Outcome.REST for each in same_week):
            _copy_outcome(same_week[0], planned)
        yield week or planned


def _follows_usual_night(week: Week, planned: Week) -> bool:
    """A new last day can give the last week its usual night, or take that away."""
    is_untouched = week.outcome == Week.Outcome.PENDING and not week.extension_waiting
    return week.note == NO_USUAL_NIGHT or (is_untouched and planned.note == NO_USUAL_NIGHT)


def _copy_outcome(source: Week, target: Week) -> None:
    target.outcome, target.note, target.settled_at = source.outcome, source.note, source.settled_at
