"""Who counts as a guest in a season. One that has ended keeps those that it had."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q

from leagues.models import RosterEntry, Season


def guests_by_season(seasons: Collection[Season]) -> dict[str, set[str]]:
    """Players' ids, by season id."""
    rosters: defaultdict[str, list[RosterEntry]] = defaultdict(list)
    ever = RosterEntry.objects.filter(Q(guest=True) | ~Q(guest_in={}))
    for entry in ever.filter(league__in={season.league_id for season in seasons}):
        rosters[entry.league_id].append(entry)
    return {
        season.pk: {e.player_id for e in rosters[season.league_id] if e.is_guest_in(season.pk)}
        for season in seasons
    }


def guests_of(season: Season) -> set[str]:
    return guests_by_season([season])[season.pk]


def past_status(entries: Sequence[RosterEntry], *, guest: bool) -> dict[str, bool]:
    """The `guest_in` that leaves finished seasons as they are, once `guest` is the status.

    Several entries are being merged. Those that played in a season speak for it.
    """
    ended = [each.pk for each in entries[0].league.seasons.all() if each.has_ended]
    played = {each: set(each.placings.values_list("game__season", flat=True)) for each in entries}
    status = {}
    for season in ended:
        present = [each for each in entries if season in played[each]] or entries
        status[season] = all(each.is_guest_in(season) for each in present)
    return {season: was for season, was in status.items() if was != guest}
