"""The other names by which a league knows its players."""

from collections.abc import Collection, Mapping

from django.db.models import Q

from leagues.models import Game, League
from leagues.models.identity import Alias
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.sheets.names import name_key, tidy_name


def remember_aliases(
    league: League, players: Mapping[str, str], *, are_answers: bool = False
) -> list[Alias]:
    """Take each written name to mean that player's id from now on. Call with the league locked.

    Returns the aliases made. A name that the league already uses is passed over, so one that two
    players share is asked about every time.
    """
    if not players:
        return []
    roster = list(league.roster.select_related("player"))
    entries = {entry.player_id: entry for entry in roster}
    taken = {name_key(entry.player.name) for entry in roster}
    taken.update(league.aliases.values_list("key", flat=True))
    aliases = []
    for written, player in players.items():
        name, key = tidy_name(written), name_key(written)
        if key not in taken and player in entries and 0 < len(name) <= MAX_NAME_LENGTH:
            taken.add(key)
            entry = entries[player]
            aliases.append(
                Alias(league=league, entry=entry, name=name, key=key, is_answer=are_answers)
            )
    return Alias.objects.bulk_create(aliases)


def forget_answers(game: Game, taken_out: Collection[str]) -> None:
    """Delete the aliases learnt from a corrected game, and those of players `taken_out` of it."""
    doubtful = Q(answered_for=game) | Q(entry__player__in=taken_out)
    game.league.aliases.filter(doubtful, is_answer=True).delete()
