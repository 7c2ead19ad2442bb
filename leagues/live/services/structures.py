"""A league's own blinds, stack and tables. A game in play keeps those that it was drawn with."""

import msgspec
from django.db import transaction

from leagues.live.models import LeagueStructure
from leagues.live.queries.structures import structure_of
from leagues.live.rules.applying import with_structure
from leagues.models import League
from leagues.services.locking import lock_one
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from scoring.formats import Structure

SET = Action("structure.set", "changed the blinds, stacks or tables of {league}")
RESET = Action("structure.reset", "went back to the rule book's blinds in {league}")


@transaction.atomic
def set_structure(league: League, structure: Structure, *, actor: User) -> None:
    league = lock_one(League.objects.all(), league.pk)
    with_structure(league.book.format, structure)
    if structure != structure_of(league):
        content = msgspec.to_builtins(structure)
        LeagueStructure.objects.update_or_create(league=league, defaults={"content": content})
        SET.record(actor, league=league)


@transaction.atomic
def reset_structure(league: League, *, actor: User) -> None:
    if LeagueStructure.objects.filter(league=league).delete()[0]:
        RESET.record(actor, league=league)
