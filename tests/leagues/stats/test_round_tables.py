from datetime import date
from decimal import Decimal
from random import Random

import pytest
from django.urls import reverse

from leagues.models import RoundTotal
from leagues.office.services.places import add_region
from leagues.services import calendar, corrections, games, league_admin, roster
from leagues.stats.queries.round_tables import RoundTable
from scoring.books import open_book
from tests.build import MONDAY, entry, pub_league
from tests.snapshots import built_once


@pytest.fixture
@built_once
def away(office, season, players):
    """A pub in another region, with the same roster."""
    league = pub_league("The Ship", add_region(actor=office, name="South"), office)
    for player in players:
        roster.put_on_roster(league, player, actor=office)
    return calendar.start_season(league, actor=office, starts_on=MONDAY)


@pytest.fixture
def two_games(season, away, players, office):
    """Ada, Bram, Cleo at home, and Cleo, Dave away."""
    home = games.publish_game(season, entry(players[:3]), actor=office).game
    games.publish_game(away, entry(players[2:4]), actor=office)
    return home


def shown(season, region=None):
    return [(row.rank, row.name, row.points) for row in RoundTable(season.round, region)[0:50]]


def test_the_nation_adds_every_pub_and_a_region_only_its_own(two_games, season, away):
    assert shown(season) == [
        (1, "Cleo Marsh", 790 + 1580),
        (2, "Ada Quill", 1620),
        (3, "Bram Oakes", 1080),
        (4, "Dave Smith", 1040),
    ]
    assert shown(season, away.region) == [(1, "Cleo Marsh", 1580), (2, "Dave Smith", 1040)]


def test_a_withdrawn_game_leaves_the_totals(two_games, season, office):
    corrections.withdraw_game(two_games, actor=office, version=1, reason="Never played")
    assert shown(season) == [(1, "Cleo Marsh", 1580), (2, "Dave Smith", 1040)]
    assert RoundTotal.objects.count() == 2


@pytest.mark.parametrize("visibility", ["unlisted", "members"])
def test_only_public_leagues_count(two_games, season, away, office, visibility):
    before = shown(season)
    league_admin.change_league(away.league, actor=office, visibility=visibility)
    assert shown(season) == [
        (1, "Ada Quill", 1620),
        (2, "Bram Oakes", 1080),
        (3, "Cleo Marsh", 790),
    ]
    assert shown(season, away.region) == []
    league_admin.change_league(away.league, actor=office, visibility="public")
    assert shown(season) == before


@pytest.mark.parametrize("spare", [1, 20])
def test_any_window_is_ranked_as_one_season_of_all_the_games_would_be(
    season, away, players, office, clock, spare, monkeypatch
):
    monkeypatch.setattr("leagues.stats.queries.round_tables._SPARE", spare)
    clock("2027-01-31")
    results = []
    random = Random(4)
    for each in (season, away):
        for day in (5, 12, 19):
            sent = entry(random.sample(players, 2), date(2027, 1, day))
            results.append(games.publish_game(each, sent, actor=office).game.result)
    expected = {row.player: row.rank for row in open_book("pub").score_season(results).standings}
    assert len(set(expected.values())) < len(expected), "the seed should give shared ranks"
    table = RoundTable(season.round)
    for size in (1, 2, 3):
        rows = [row for start in range(0, 12, size) for row in table[start : start + size]]
        assert sorted((row.player, row.rank) for row in rows) == sorted(expected.items())


def test_level_totals_go_to_countback(season, away, players, office):
    ada, bram, *_ = players
    # Last of seven and last of eight both score 40.
    games.publish_game(season, entry([None] * 6 + [bram]), actor=office)
    games.publish_game(away, entry([None] * 7 + [ada]), actor=office)
    assert shown(season) == [(1, "Bram Oakes", 40), (2, "Ada Quill", 40)]


def test_the_page_and_the_api_show_it(two_games, season, away, browse, as_visitor):
    page = browse().get(reverse("national-table"), {"page": "junk"})
    assert [pub.name for pub in page.context["rows"][0].leagues] == ["The Ship", "The Crown"]
    path = f"rounds/{season.round_id}/standings/?region={away.region_id}"
    assert as_visitor.column(path, "points") == [1580, 1040]


def test_thirds_from_two_pubs_are_level_with_those_from_one(season, away, players, office, clock):
    """Ada and Bram each share first place three ways in a field of four, twice: 1,203⅓ a time."""
    clock("2027-01-20 23:00")
    ada, bram, *others = players
    for where, on, player, rest in [
        (season, 5, ada, others[:3]),
        (season, 12, ada, others[3:6]),
        (season, 19, bram, others[6:9]),
        (away, 5, bram, others[2::-1]),
    ]:
        sent = entry([player, *rest], date(2027, 1, on), [1, 1, 1, 4])
        games.publish_game(where, sent, actor=office)
    total = Decimal("2406.666666667")
    assert shown(season)[:2] == [(1, "Ada Quill", total), (1, "Bram Oakes", total)]
    assert [row.rank for row in RoundTable(season.round)[1:2]] == [1]
