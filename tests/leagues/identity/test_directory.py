from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.identity.services.aliases import add_alias
from leagues.identity.services.merges import merge_players
from leagues.models import League, Player
from leagues.services.games import publish_game
from tests.build import TUESDAY, add_players, entry


def test_head_office_finds_a_hidden_player_by_name_alias_or_address(
    season, players, owner, clock, as_office
):
    ada = players[0]
    clock("2027-01-06 12:00")
    publish_game(season, entry(players[:3]), actor=owner)
    add_alias(ada.roster_entries.get(), "The Feather", actor=owner)
    (twin,) = add_players(season.league, owner, ["Ada Quil"])
    merge_players(ada, twin, actor=owner)
    Player.objects.filter(pk=ada.pk).update(searchable=False, email="aq7@zmail.com", account=owner)
    League.objects.update(visibility="members")

    for search in ("quil ada", "feather", "AQ7", "7@zmail", owner.email):
        (found,) = as_office.rows(f"all-players/?search={search}")
        assert (found["id"], found["leagues"]) == (ada.pk, [season.league_id])
        assert (found["games"], found["last_played"]) == (1, str(TUESDAY))
    assert as_office.rows("all-players/?search=zmail") == []


def test_the_list_comes_in_pages_of_a_fixed_number_of_queries(league, owner, office, browse):
    client, counts = browse(office), []
    client.get(reverse("office-players"))
    for names in (["Ada Quill"], [f"Player {n}" for n in range(55)]):
        add_players(league, owner, names)
        Player.objects.update(account=owner)
        with CaptureQueriesContext(connection) as queries:
            found = client.get(reverse("office-players")).context["found"]
        counts.append(len(queries))
    assert (len(found), counts[1]) == (50, counts[0])
