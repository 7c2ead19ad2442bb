from datetime import date

from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.models import League
from leagues.services import roster
from tests.build import roster_of
from tests.leagues.nights.build import play


def test_a_night_shares_its_pot_to_the_penny_in_name_order(as_owner, house, owner):
    ada, bram, cleo, *_ = seven = roster_of(house)[:7]
    roster.change_player(cleo, actor=owner, name="Ábel Marsh")
    roster.correct_guest(house, bram, True, actor=owner)
    game = play(house, owner, seven, [5000, 5000, 5000])
    [night] = as_owner.rows(f"seasons/{house.pk}/nights/")
    assert (night["played_on"], night["pot_pence"]) == ("2026-11-27", 7000)
    columns = ("player", "guest", "rank", "points", "chips", "pence")
    assert [tuple(row[name] for name in columns) for row in night["players"][:4]] == [
        (cleo.pk, False, 1, 3, 5000, 2334),
        (ada.pk, False, 1, 3, 5000, 2333),
        (bram.pk, True, 1, 3, 5000, 2333),
        (seven[3].pk, False, 4, 0, 0, 0),
    ]
    assert [each["id"] for each in night["games"]] == [game.pk]
    assert night["url"].endswith(game.night.get_absolute_url())
    assert as_owner.get(f"nights/{night['id']}/") == night


def test_nights_are_as_open_as_their_league(as_visitor, as_outsider, house, season, owner):
    night = play(house, owner, roster_of(house)[:6], [9000, 4000, 2000]).night
    for visibility, status in (("members", 404), ("unlisted", 200)):
        League.objects.filter(pk=house.league_id).update(visibility=visibility)
        for caller in (as_visitor, as_outsider):
            for path in (f"seasons/{house.pk}/nights/", f"nights/{night.pk}/"):
                assert caller.send("GET", path).status_code == status
    assert as_visitor.rows(f"seasons/{season.pk}/nights/") == []


def test_more_nights_and_games_take_no_more_queries(as_owner, house, owner):
    six, path, counts = roster_of(house)[:6], f"seasons/{house.pk}/nights/", []
    for month in (11, 10, 9):
        for extra in range(12 - month):
            play(house, owner, six, [9000 + extra, 4000, 2000], on=date(2026, month, 25))
        with CaptureQueriesContext(connection) as queries:
            nights = as_owner.rows(path)
        counts.append(len(queries))
    assert [len(night["games"]) for night in nights] == [3, 2, 1]
    assert counts[1] == counts[2] <= counts[0]
