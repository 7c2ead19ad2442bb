"""A league that was made by mistake goes whole, or stays with a reason."""

import pytest

from leagues.conduct import services as conduct
from leagues.models import ClosedDraft, League, Player, Sanction
from leagues.office.services.rounds import delete_round
from leagues.services import calendar, roster
from leagues.setup.services import delete_league
from tests.build import roster_of
from tests.leagues.steps import draft_of, refused, typed
from tests.pages import text_of


def bar(league, player, actor):
    return conduct.record_sanction(league, player, actor=actor, kind="bar", grounds="Cheating")[0]


def test_its_conduct_records_go_with_it(house, owner):
    bar(house.league, roster_of(house)[0], owner)
    delete_league(house.league, actor=owner)
    assert not League.objects.filter(pk=house.league_id).exists()
    assert (Sanction.objects.count(), Player.objects.count()) == (0, 0)


@pytest.mark.parametrize("on_its_roster", [True, False])
def test_it_stays_while_another_league_has_a_record_of_its_player(
    on_its_roster, house, league, owner
):
    ada = roster_of(house)[0]
    roster.put_on_roster(league, ada, actor=owner)
    bar(league, ada, owner)
    if not on_its_roster:
        league.roster.all().delete()
    with refused("in_use"):
        delete_league(house.league, actor=owner)
    assert house.league.roster.count() == 11


def test_deleting_it_cannot_lift_a_bar_from_every_pub(house, players, owner, office):
    roster.put_on_roster(house.league, players[0], actor=owner)
    conduct.extend_sanction(bar(house.league, players[0], owner), actor=office)
    with refused("in_use"):
        delete_league(house.league, actor=owner)


@pytest.mark.parametrize("whole_round", [False, True])
def test_a_draft_says_that_its_season_was_deleted(season, owner, office, browse, whole_round):
    draft = draft_of(season, owner, typed("Ada Quill", "Bram Oakes"))
    if whole_round:
        delete_round(season.round, actor=office)
    else:
        calendar.delete_season(season, actor=office)
    assert ClosedDraft.Fate.SEASON_DELETED.label in text_of(
        browse(owner).get(draft.get_absolute_url())
    )
