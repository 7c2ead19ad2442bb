"""The one search, for pubs, towns and players."""

from django.db.models import QuerySet

from leagues.models import League, RosterEntry

MIN_LETTERS = 2


def players_matching(search: str, leagues: QuerySet[League]) -> QuerySet[RosterEntry]:
    """A row for each of these leagues that a player is in. Each word must be in their name."""
    entries = RosterEntry.objects.filter(league__in=leagues, player__searchable=True)
    entries = entries.select_related("player", "league")
    if len(search) < MIN_LETTERS:
        return entries.none()
    for word in search.split()[:10]:
        entries = entries.filter(player__name__icontains=word)
    return entries.order_by("player__name", "player", "league__name")
