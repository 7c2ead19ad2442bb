"""Head office's search of every player, whoever else they are hidden from."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from leagues.identity.queries.duplicates import Profile, profiles
from leagues.models import Alias, League, Player
from pubpoker.shared.search import words_in


def every_player(search: str) -> QuerySet[Player]:
    """By name, alias or e-mail address."""
    players = Player.objects.filter(merged_into=None, erased_on=None).select_related("account")
    if not search:
        return players
    aliases = Alias.objects.filter(words_in(search, "name"))
    # Without an "@", only the start of an address counts, or "Mai" would find all of Gmail.
    lookup = "icontains" if "@" in search else "istartswith"
    return players.filter(
        words_in(search, "name")
        | Q(pk__in=aliases.values("entry__player"))
        | Q((f"email__{lookup}", search))
        | Q((f"account__email__{lookup}", search))
    )


def whole_profiles(players: Iterable[Player]) -> list[Profile]:
    return profiles(players, League.objects.all())
