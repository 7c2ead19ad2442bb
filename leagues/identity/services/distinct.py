"""Remembering that two players are not the same person."""

from django.db import transaction

from leagues.identity.access import shared_home
from leagues.models import Player
from leagues.models.identity import DistinctPair
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused

MARKED = Action("distinct.marked", "said that {one} and {other} are two people")
UNMARKED = Action("distinct.unmarked", "took back that {one} and {other} are two people")

SAME_PLAYER = Problem("same_player", "Choose two different players.")


@transaction.atomic
def mark_distinct(one: Player, other: Player, *, actor: User) -> tuple[DistinctPair, bool]:
    """They are no longer suggested as duplicates. Also returns whether it is new."""
    if one == other:
        raise Refused(SAME_PLAYER)
    one, other = sorted([one, other], key=lambda each: each.pk)
    pair, new = DistinctPair.objects.get_or_create(one=one, other=other)
    if new:
        _record(MARKED, pair, actor)
    return pair, new


@transaction.atomic
def unmark_distinct(pair: DistinctPair, *, actor: User) -> None:
    if DistinctPair.objects.filter(pk=pair.pk).delete()[0]:
        _record(UNMARKED, pair, actor)


def _record(action: Action, pair: DistinctPair, actor: User) -> None:
    league = shared_home(actor, pair.one, pair.other)
    if league:
        action.record(actor, league=league, one=pair.one, other=pair.other)
    else:
        action.record(actor, one=pair.one, other=pair.other)
