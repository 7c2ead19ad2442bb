"""Each week's result, for the players who have asked for it."""

from collections.abc import Iterable
from datetime import date, datetime, time

from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import Game, Player, Season
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY
from pubpoker.outbox.models import Mail
from pubpoker.outbox.services import Letter, queue_letters
from pubpoker.shared.prepared import Given, Prepared

SEND_AT = time(8)
TEMPLATE = "player_result"
_SUBSCRIBERS = Prepared(
    Player.objects.filter(
        roster_entries__league=Given("league"), roster_entries__active=True, wants_results=True
    ).select_related("account")
)


def mail_results(season: Season, games: Iterable[Game], **_: object) -> None:
    """One message for a date's games. It waits for the morning, and so has any quick correction."""
    morning = datetime.combine(season.today, SEND_AT, season.zone)
    if morning <= timezone.now():
        morning += DAY
    dates = {g.played_on for g in games if g.status == GameStatus.PUBLISHED and not g.is_history}
    if not dates or not (subscribers := _SUBSCRIBERS.all(league=season.league_id)):
        return
    waiting = {
        (each["player"], each["on"]) for each in _unsent(season).values_list("context", flat=True)
    }
    queue_letters(
        Letter(
            f"result:{season.pk}:{on}:{player.pk}:{morning.date()}",
            player.address,
            TEMPLATE,
            {"player": player.pk, "season": season.pk, "on": on.isoformat()},
            morning,
        )
        for on in dates
        for player in subscribers
        if player.address and (player.pk, on.isoformat()) not in waiting
    )


def mail_redated_result(season: Season, game: Game, was_on: date, **_: object) -> None:
    """A message that has not gone yet follows its game to the new date."""
    if _unsent(season).filter(context__on=was_on.isoformat()).exists():
        mail_results(season, [game])


def _unsent(season: Season) -> QuerySet[Mail]:
    return Mail.objects.filter(
        state=Mail.State.WAITING, template=TEMPLATE, context__season=season.pk
    )
