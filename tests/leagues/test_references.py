import json

import pytest
from django.apps import apps
from django.db.models import Q

from leagues.models import Player, RosterEntry, Standing
from leagues.references import PLAYER_REFERENCES, Blocks, Moves, Pair, Stays, keep
from pubpoker.shared.problems import Refused


def test_every_foreign_key_to_a_player_says_what_a_merge_and_an_erasure_do():
    keys = {
        f"{model._meta.label_lower}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model in (Player, RosterEntry)
    }
    assert "leagues.placing.entry" in keys
    undeclared = keys - {reference.label for reference in PLAYER_REFERENCES}
    assert not undeclared, "List these in the app's services/references.py."


def test_every_reference_names_a_column():
    for reference in PLAYER_REFERENCES:
        assert reference.model._meta.get_field(reference.column).concrete


def test_rows_that_point_to_a_roster_entry_leave_it_before_it_is_deleted():
    of_entries = [each for each in PLAYER_REFERENCES if each.points_to_entry]
    moving = {each.label for each in of_entries if not isinstance(each, Stays)}
    blocking = {each.label for each in of_entries if isinstance(each, Blocks) and not each.when}
    assert {each.label for each in of_entries} == moving | blocking


@pytest.fixture
def pair(season, players):
    """Ada and Bram, who both have a row in the table."""
    for player in players[:2]:
        Standing.objects.create(season=season, player=player, rank=1, points=10, played=1)
    return Pair(players[0], players[1], (season.league_id,))


def test_a_clash_refuses_the_merge_with_its_cause(pair):
    with pytest.raises(Refused, match="Both stand"):
        Moves(Standing, "player", clash="Both stand.", erase=keep).merge(pair)


def test_a_second_row_is_set_aside_and_comes_back(pair):
    before = list(Standing.objects.order_by("pk").values())
    reference = Moves(Standing, "player", one_per=("season",), erase=keep)
    trail = json.loads(json.dumps(reference.merge(pair)))
    assert Standing.objects.get().player == pair.kept
    reference.undo(pair, trail)
    assert list(Standing.objects.order_by("pk").values()) == before


def test_only_the_rows_named_block_a_merge(pair):
    assert Blocks(Standing, "player", when=Q(rank=2), cause="", erase=keep).merge(pair) == []
    with pytest.raises(Refused, match="Bram Oakes leads"):
        Blocks(Standing, "player", when=Q(rank=1), cause="{name} leads.", erase=keep).merge(pair)
