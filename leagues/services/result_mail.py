"""Each week's result, for the players who have asked for it."""

from collections.abc import Iterable
from datetime import date, datetime, time

from django.utils import timezone

from leagues.models import Player, Season
from leagues.rules.weeks import DAY
from pubpoker.outbox.services import Letter, queue_letters

BREAKFAST = time(8)


def mail_results(season: Season, dates: Iterable[date]) -> None:
    """One message for a date's games. It waits for the morning, and so has any quick correction."""
    subscribers = Player.objects.filter(
        roster_entries__league=season.league_id, roster_entries__active=True, wants_results=True
    ).select_related("account")
    morning = datetime.combine(season.today, BREAKFAST, season.zone)
    if morning < timezone.now():
        morning += DAY
    queue_letters(
        Letter(
            f"result:{season.pk}:{on}",
            player.address,
            "player_result",
            {"player": player.pk, "season": season.pk, "on": on.isoformat()},
            morning,
        )
        for on in set(dates)
        for player in subscribers
        if player.address
    )
