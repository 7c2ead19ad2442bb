"""Each of a placing's extras is known wherever a placing is stored, sent or exported."""

import pytest

from leagues.api.results import FinishSerializer, PlacingSerializer
from leagues.entry.api.previews import PreviewedPlacingSerializer
from leagues.models import Game, Placing
from leagues.rules.games import keeping_extras
from leagues.sheets.extras import OWN_COLUMNS
from leagues.transfer.queries.workbook import EXTRA_COLUMNS
from scoring.results import EXTRAS, GAME_EXTRAS, Finish, Result


def test_every_extra_has_a_column_in_the_database_and_in_the_export():
    assert set(EXTRAS) <= {field.name for field in Placing._meta.fields}
    assert set(GAME_EXTRAS) <= {field.name for field in Game._meta.fields}
    assert {*EXTRAS, *GAME_EXTRAS} == {*EXTRA_COLUMNS, *(each.field for each in OWN_COLUMNS)}


@pytest.mark.parametrize("shape", [FinishSerializer, PlacingSerializer, PreviewedPlacingSerializer])
def test_every_extra_is_in_the_api(shape):
    assert set(EXTRAS) <= shape().fields.keys()


def test_a_correction_keeps_each_players_extras_unless_it_gives_some():
    stored = Result(None, (Finish("a", 1, chips=900), Finish("b", 2), Finish(None, 3, chips=5)))
    order = Result(None, (Finish("c", 1), Finish("a", 2), Finish(None, 3)))
    assert [each.chips for each in keeping_extras(order, stored).finishes] == [None, 900, 5]
    counted = Result(None, (Finish("b", 1, chips=700), Finish("a", 2)))
    assert keeping_extras(counted, stored) == counted


def test_a_name_that_is_put_right_keeps_the_rebuys_of_its_place():
    stored = Result(None, (Finish("a", 1), Finish("wrong", 2, rebuys=2), Finish(None, 3, rebuys=1)))
    named = Result(None, (Finish("a", 1), Finish("b", 2), Finish("c", 3), Finish("d", 4)))
    assert [each.rebuys for each in keeping_extras(named, stored).finishes] == [0, 2, 1, 0]
