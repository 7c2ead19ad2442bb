from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.identity.services.aliases import add_alias
from leagues.models import Player
from leagues.services import roster
from leagues.transfer.queries.files import league_file, roster_file, season_file
from tests.build import add_players, entry, roster_of
from tests.files import rows_of, sheets_of
from tests.leagues.nights.build import ROYAL, play
from tests.leagues.steps import fresh, publish, send, tuesday
from tests.scoring.games import friday, match


def fetch(client, name, *args):
    response = client.get(reverse(name, args=args))
    assert response["Content-Disposition"].startswith("attachment")
    return response.content


def test_a_table_ranks_ties_as_its_page_does_and_tells_namesakes_apart(
    season, players, owner, browse
):
    ada, bram, cleo = players[:3]
    [twin] = add_players(season.league, owner, ["Ada Quill"])
    publish(season, entry([twin, cleo, bram, ada], places=[1, 2, 2, 4]).result, owner)
    expected = [(1, "Ada Quill (2)"), (2, "Bram Oakes"), (2, "Cleo Marsh"), (4, "Ada Quill (1)")]
    rows = rows_of(fetch(browse(), "export-season", season.pk, "standings", "csv"))
    assert rows[0] == ["Rank", "Player", "Week 1", "Games", "Points", "Note"]
    assert rows[1][2:5] == ["1660", "1", "1660"]
    assert [(int(row[0]), row[1]) for row in rows[1:]] == expected
    for data in (
        fetch(browse(), "export-season", season.pk, "standings", "xlsx"),
        fetch(browse(owner), "export-league", season.league_id),
    ):
        headings, *cells = sheets_of(data)["Standings"]
        rank = headings.index("Rank")
        assert [(row[rank], row[rank + 1]) for row in cells] == expected
    page = browse().get(season.get_absolute_url()).text.partition("<tbody>")[2]
    assert sorted(expected, key=lambda each: page.index(each[1])) == expected


def test_private_details_go_only_to_the_league_that_added_the_player(
    league, other_league, players, people, browse
):
    [guest] = add_players(other_league, people["outsider"], ["Zed Young"])
    roster.put_on_roster(league, guest, actor=people["owner"])
    add_alias(players[0].roster_entries.get(), "The Quill", actor=people["owner"])
    Player.objects.filter(pk=players[0].pk).update(email="ada@example.com")
    Player.objects.filter(pk=guest.pk).update(email="zed@example.com")
    secrets = ["The Quill", "ada@example.com", "zed@example.com"]

    def seen(text):
        return [each for each in secrets if each in text]

    files = {
        who: fetch(browse(user), "export-roster", league.pk, "csv") for who, user in people.items()
    }
    assert {who: seen(data.decode()) for who, data in files.items()} == {
        "visitor": [],
        "outsider": [],
        "owner": secrets[:2],
        "office": secrets,
    }
    assert rows_of(files["visitor"])[0] == ["Player", "Games", "Last played", "Active", "Guest"]
    workbook = fetch(browse(people["owner"]), "export-league", league.pk)
    assert seen(str(sheets_of(workbook))) == secrets[:2]


def test_a_night_has_its_payouts_and_its_game_the_chips_and_hands(house, owner, browse):
    people = roster_of(house)
    game = play(house, owner, people[:6], [9000, 4000, 2000], hands={people[0]: ROYAL})
    night = rows_of(fetch(browse(owner), "export-night", game.night_id, "csv"))
    assert night[1] == ["2026-11-27", "1", "Ada Quill", "4", "9000", "30"]
    assert night == rows_of(fetch(browse(owner), "export-season", house.pk, "nights", "csv"))
    rows = rows_of(fetch(browse(owner), "export-game", game.pk, "csv"))
    assert rows[1] == ["2026-11-27", "1", "Ada Quill", "9000", ROYAL, "4"]
    assert rows[-1] == ["2026-11-27", "", "Finn Ridley", "", "", "0"]


def test_the_api_gives_bounties_and_collectors_whatever_is_accepted(casa, owner, as_owner):
    ids = [player.pk for player in roster_of(casa)]
    game = publish(casa, match(ids[:5], {ids[4]: ids[3]}, friday(0)), owner)
    address = f"/api/v1/seasons/{casa.pk}/export/?table=bounties&type=xlsx"
    data = as_owner.client.get(address, headers={"Accept": "text/csv"}).content
    board = as_owner.rows(f"seasons/{casa.pk}/bounties/")
    expected = [[each["name"], each["bounty"]] for each in board]
    assert [row[:2] for row in sheets_of(data)["Bounties"][1:]] == expected
    rows = rows_of(as_owner.send("GET", f"games/{game.pk}/export/").content)
    assert rows[-1][2:4] == ["Esme Vance", "Dave Smith"]


def test_files_take_as_many_queries_for_three_games_as_for_one(season, players, owner, clock):
    clock("2027-01-20 12:00")

    def queries():
        again = fresh(season)
        with CaptureQueriesContext(connection) as caught:
            league_file(again.league, owner)
            roster_file(again.league, owner, "csv")
            season_file(again, "standings", "csv")
        return len(caught)

    send(season, players[:2], owner)
    few = queries()
    for number in (2, 3):
        send(season, [*players, None], owner, tuesday(number))
    assert queries() == few


def test_the_score_sheet_lists_those_who_still_come(season, players, house, owner, browse):
    roster.take_off_roster(season.league, players[1], actor=owner)
    page = browse(owner).get(reverse("score-sheet", args=[season.pk])).text
    assert [each.name in page for each in players[:3]] == [True, False, True]
    assert "Game 5" in browse(owner).get(reverse("score-sheet", args=[house.pk])).text
