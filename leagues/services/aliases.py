"""The other names by which a league knows its players."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Q

from leagues.models import Game, League, RosterEntry
from leagues.models.identity import Alias
from leagues.rules.people import name_problems
from leagues.services.locking import lock_one, read_again
from leagues.sheets.limits import MAX_NAME_LENGTH
from leagues.sheets.names import name_key, tidy_name
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused, refuse_if

ALIAS_ADDED = Action("alias.added", "gave {player} another name in {league}")
ALIAS_REMOVED = Action("alias.removed", "removed one of the other names of {player} in {league}")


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
    """A game was wrong, so the answers given for it may be, and any that led to `taken_out`."""
    doubtful = Q(answered_for=game) | Q(entry__player__in=taken_out)
    game.league.aliases.filter(doubtful, is_answer=True).delete()


@transaction.atomic
def add_alias(entry: RosterEntry, name: str, *, actor: User) -> tuple[Alias, bool]:
    """The alias, and whether it is new."""
    league = lock_one(League.objects.all(), entry.league_id)
    entry = read_again(league.roster.select_related("player"), entry.pk)
    if not 0 < len(tidy_name(name)) <= MAX_NAME_LENGTH:
        detail = f"A name needs from 1 to {MAX_NAME_LENGTH} characters."
        raise Refused(Problem("invalid", detail, "name"))
    refuse_if(name_problems(tidy_name(name)))
    if made := remember_aliases(league, {name: entry.player_id}):
        ALIAS_ADDED.record(actor, league=league, player=entry.player)
        return made[0], True
    alias = league.aliases.filter(key=name_key(name)).first()
    if alias and alias.entry == entry:
        return alias, False
    detail = (
        f"“{alias}” already means {alias.entry.player}. Remove it from them first."
        if alias
        else "A player on the roster has that name. If they are the same person, merge them."
    )
    raise Refused(Problem("name_taken", detail, "name", conflict=True))


@transaction.atomic
def remove_alias(alias: Alias, *, actor: User) -> None:
    """Results already entered under it stay where they are."""
    if Alias.objects.filter(pk=alias.pk).delete()[0]:
        ALIAS_REMOVED.record(actor, league=alias.league, player=alias.entry.player)
