from dataclasses import replace

import pytest

from leagues.live.models import LeagueStructure
from leagues.live.queries.structures import structure_of
from scoring.formats import PUB_STRUCTURE, Level, Structure, check_structure, finishing_level
from tests.leagues.live.tables import draw

ROWS = {
    "starting_chips": "5000",
    "table_size": 9,
    "small_blind": ["25", "", "100"],
    "big_blind": ["50", "", "200"],
    "minutes": ["20", "10", "20"],
}


@pytest.mark.parametrize(
    ("antes", "typed", "stored"),
    [
        ("everyone", ["", "", "25"], [0, 0, 25]),
        ("big_blind", ["", "", "100"], [0, 0, 100]),
        ("big_blind", ["", "", ""], [50, 0, 200]),
        ("", ["", "", "25"], [0, 0, 0]),
    ],
)
def test_the_form_saves_antes(client, owner, league, antes, typed, stored):
    client.force_login(owner)
    page = f"/leagues/{league.pk}/blinds/"
    client.post(page, ROWS | {"antes": antes, "ante": typed})
    own = structure_of(league)
    assert [each.ante for each in own.levels] == stored
    assert own.big_blind_ante == (antes == "big_blind")
    assert (client.get(page).context["form"]["antes"].value() or "") == antes


def test_antes_for_everyone_need_an_amount(client, owner, league):
    client.force_login(owner)
    page = client.post(f"/leagues/{league.pk}/blinds/", ROWS | {"antes": "everyone"})
    assert page.context["form"].has_error("antes", "no_antes")


def test_a_game_is_drawn_with_its_leagues_antes(season, players, owner, as_owner):
    level = {"minutes": 9, "small_blind": 1, "big_blind": 2, "ante": 2}
    sent = {"levels": [level], "starting_chips": 90, "table_size": 8, "big_blind_ante": True}
    assert as_owner.put(f"leagues/{season.league_id}/structure/", **sent).items() >= sent.items()
    assert as_owner.get(f"tournaments/{draw(season, owner).pk}/")["clock"]["ante"] == 2


def test_a_structure_that_was_stored_without_antes_opens(league):
    level = {"minutes": 9, "small_blind": 1, "big_blind": 2}
    content = {"levels": [level], "starting_chips": 90, "table_size": 8}
    LeagueStructure.objects.create(league=league, content=content)
    assert structure_of(league) == Structure((Level(9, 1, 2),), 90, 8)


@pytest.mark.parametrize(
    ("level", "cause"), [(Level(9, ante=5), "needs blinds"), (Level(9, 1, 2, -1), "from 0 to")]
)
def test_an_impossible_ante_is_refused(level, cause):
    [problem] = check_structure(Structure((level, Level(9, 1, 2)), 90, 8))
    assert cause in problem.detail


def test_the_books_finishing_level_does_not_hold_with_antes():
    levels = tuple(replace(each, ante=25) for each in PUB_STRUCTURE.levels)
    assert finishing_level(replace(PUB_STRUCTURE, levels=levels), 10) is None
