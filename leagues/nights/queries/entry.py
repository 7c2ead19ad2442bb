"""What the screen for a House night starts from."""

from datetime import date, timedelta

from django.utils import timezone

from leagues.models import Night, Season
from leagues.nights.queries.nights import NightSummary, summary_of
from leagues.sheets.proposal import Line, ProposedGame

SMALL_HOURS = timedelta(hours=6)


def likely_night(season: Season) -> date:
    """Tonight, which runs on into the small hours, or else the season's nearest day."""
    tonight = timezone.localdate(timezone.now() - SMALL_HOURS, season.zone)
    return max(season.starts_on, min(tonight, season.ends_on))


def night_so_far(season: Season, played_on: date) -> NightSummary:
    stored = season.nights.filter(played_on=played_on).first()
    return summary_of(stored or Night(season=season, played_on=played_on))


def next_game(so_far: NightSummary) -> ProposedGame:
    """A blank game for whoever played the one before."""
    latest = so_far.games[-1].placings if so_far.games else []
    lines = tuple(
        Line(each.entry.player.name, each.position, player=each.entry.player_id)
        for each in latest
        if each.entry
    )
    return ProposedGame(so_far.night.played_on, lines, so_far.next_number)
