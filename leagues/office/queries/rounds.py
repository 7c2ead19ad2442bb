"""The dates to suggest for a round, and what its dates mean for the pubs."""

from collections.abc import Iterator
from datetime import date

from django.utils import timezone

from leagues.models import Company, Round
from leagues.rules.weeks import (
    DAY,
    WEEK,
    following_dates,
    games_owed,
    last_day,
    monday_of,
    plan_weeks,
    week_end,
)
from pubpoker.shared.phrases import counted, day

REMINDED_BEFORE, REMINDED_AFTER = 2 * WEEK, 8 * WEEK


def round_to_follow() -> Round | None:
    """The latest round, from shortly before its end, since no pub has a season after it."""
    latest, today = Round.objects.first(), timezone.localdate()
    if latest and today - REMINDED_AFTER <= latest.ends_on <= today + REMINDED_BEFORE:
        return latest
    return None


def next_dates() -> tuple[date, date | None]:
    latest, company = Round.objects.first(), Company.current()
    if latest is None:
        return monday_of(company.today), None
    return following_dates(latest.starts_on, latest.ends_on, company.weekly, company.today)


def describe_round(round_: Round) -> Iterator[str]:
    weekly, zone = round_.weekly, Company.current().zone
    starts_on, ends_on = round_.starts_on, round_.ends_on
    weeks = [each for each in plan_weeks(starts_on, ends_on, weekly, zone) if each.turn == 1]
    yield (
        f"It runs from {day(starts_on)} to {day(ends_on)}, in {counted(len(weeks), 'week')} with "
        f"{counted(weekly.games_a_week, 'game')} a week."
    )
    yield f"It gives a season to {counted(round_.seasons.count(), 'league')}."
    yield round_.qualifying_rule.describe()
    for week in weeks:
        length = week_end(week.starts_on, ends_on) + DAY - week.starts_on
        if length < WEEK:
            yield (
                f"Week {week.number} has only {counted(length.days, 'day')}, from "
                f"{day(week.starts_on)}. A pub that plays on another night owes no game in it."
            )
    fewest, most = games_owed(starts_on, ends_on, weekly)
    if fewest < weekly.min_games:
        who = "Pubs will" if most == fewest else "Some pubs may"
        yield (
            f"{who} have only {counted(fewest, 'game')} of the {weekly.min_games} that they need. "
            "Their seats would wait for your approval."
        )
    if overdue := sum(week.deadline <= timezone.now() for week in weeks):
        yield f"It is too late to send {counted(overdue, 'week')}, which will be marked as no game."
    yield f"The last results are due by {day(last_day(weeks[-1].deadline, zone))}."
    before = Round.objects.filter(ends_on__lt=starts_on).first()
    if before and (gap := (starts_on - before.ends_on).days - 1):
        yield f"It leaves {counted(gap, 'day')} with no round, after {before}."
