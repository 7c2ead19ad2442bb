"""The one search, for pubs, towns and players."""

from django.db.models import QuerySet

from leagues.models import League, RosterEntry
from pubpoker.shared.search import words_in

MIN_LETTERS = 2


def players_matching(search: str, leagues: QuerySet[League]) -> QuerySet[RosterEntry]:
    """A row for each of these leagues that a player is in. Each word must be in their name."""
    entries = RosterEntry.objects.filter(league__in=leagues, player__searchable=True)
    entries = entries.select_related("player", "league__venue__region")
    if len(search) < MIN_LETTERS:
        return entries.none()
    entries = entries.filter(words_in(search, "player__name"))
    return entries.order_by("player__name", "player", "league__name")
