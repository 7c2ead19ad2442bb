import pytest

from leagues.models import League
from tests.api import faults, setting_aside
from tests.leagues.api.routes import ROUTES

CROWN_IDS = {"league", "season", "spare_season", "game", "player", "correction", "extension"}
CROWN_IDS |= {"week", "asked_week", "rest_week", "report", "draft"}


def about_the_crown(route):
    return any(f"{{{name}}}" in route.line for name in CROWN_IDS)


def test_a_null_override_is_no_override(world, as_owner):
    week = as_owner.post(f"weeks/{world['week']}/rest/", 200, override=None)
    assert week["state"] == "rest"


def test_a_members_league_does_not_exist_for_anyone_else(world, as_outsider, as_visitor, as_owner):
    League.objects.filter(pk=world["league"]).update(visibility="members")
    for route in filter(about_the_crown, ROUTES):
        method, path, body = route.request(world)
        overriding = {**(body or {}), "override": setting_aside("history")}
        assert as_outsider.try_out(method, path, overriding).status_code == 404, route
        expected = 401 if route.answers[-1] == 401 else 404
        assert as_visitor.try_out(method, path, body).status_code == expected, route
        assert as_owner.try_out(method, path, body).status_code == route.answers[1], route


@pytest.mark.parametrize("visibility", ["unlisted", "members"])
def test_no_list_mentions_a_league_that_is_not_public(visibility, world, as_outsider):
    League.objects.filter(pk=world["league"]).update(visibility=visibility)
    for route in ROUTES:
        if route.method == "GET" and "{" not in route.line:
            text = as_outsider.send(*route.request(world)).text
            assert not [name for name in CROWN_IDS if world[name] in text], route


@pytest.mark.parametrize(("visibility", "shown"), [("unlisted", True), ("members", False)])
def test_naming_a_league_in_a_filter_is_as_good_as_its_link(visibility, shown, world, as_visitor):
    League.objects.filter(pk=world["league"]).update(visibility=visibility)
    as_visitor.get(f"leagues/{world['league']}/", 200 if shown else 404)
    for name, each in {
        "leagues": "league",
        "seasons": "season",
        "games": "game",
        "players": "player",
    }.items():
        ids = as_visitor.column(f"{name}/?league={world['league']}", "id")
        assert (world[each] in ids) is shown


def test_an_unlisted_league_stays_out_of_a_players_record_unless_named(world, as_visitor):
    League.objects.filter(pk=world["league"]).update(visibility="unlisted")
    path = f"players/{world['player']}/seasons/"
    assert as_visitor.rows(path) == []
    assert as_visitor.column(f"{path}?league={world['league']}", "season") == [world["season"]]


@pytest.mark.parametrize("name", ["reports", "extensions", "corrections", "audit", "drafts"])
def test_private_lists_hold_only_the_callers_own_leagues(name, world, as_owner, as_outsider):
    path = f"{name}/?league={world['league']}"
    assert set(as_owner.column(path, "league")) == {world["league"]}
    assert as_outsider.rows(path) == []


def test_an_id_field_answers_alike_for_a_hidden_row_and_a_missing_one(
    world, as_outsider, other_league
):
    League.objects.filter(pk=world["league"]).update(visibility="members")
    for path, field in (("seasons/", "league"), (f"leagues/{other_league.pk}/players/", "player")):
        hidden, missing = (
            as_outsider.post(path, 400, starts_on="2028-01-03", **{field: each})
            for each in (world[field], "nosuchthing")
        )
        assert faults(hidden) == [("does_not_exist", field)]
        assert str(hidden).replace(world[field], "nosuchthing") == str(missing)
