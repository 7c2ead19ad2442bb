"""Who sees a league's money, and tables that are ranked by something other than points."""

import re
from io import BytesIO

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from python_calamine import CalamineWorkbook

from leagues.identity.services.merges import merge_players, undo_merge
from leagues.links import secret_path
from leagues.models import Game, League, Membership, Player
from leagues.privacy.queries import personal_file
from leagues.privacy.services.erasure import erase_player
from leagues.services.league_admin import change_league
from leagues.services.standings import stale_figures
from leagues.setup.services import make_secret_link
from tests.api import ROOT, Caller, openapi
from tests.build import own_season, roster_of
from tests.pages import text_of
from tests.snapshots import built_once

RULES = {
    "formula": {"Finish": "n - r + 1", "Cash": "won / 1000000"},
    "rank_by": "profit",
    "currency": "USD",
    "money": {"buy_in_pence": 7319, "rebuy_pence": 4673, "season_pot_pence": 1187},
}
# The prices; what Bram spent; each prize and profit; the takings, the pool and the season pot.
AMOUNTS = (7319, 4673, 1187, 11992, 15913, 7156, 8594, 4836, 23069, 26630, 3561, 15750)
AN_AMOUNT = re.compile(
    "|".join(rf"(?<![\w.-])-?{each // 100}\.?{each % 100:02}(?![\w%])" for each in AMOUNTS)
)


def play(season, as_owner, day, *placings, **game):
    rows = [{"player": player.pk, **details} for player, details in placings]
    sent = as_owner.post(f"seasons/{season.pk}/games/", played_on=day, placings=rows, **game)
    return Game.objects.get(pk=sent["id"])


@pytest.fixture
@built_once
def club(owner, as_owner):
    """One game, corrected to a deal."""
    season = own_season("Dollars", "custom", owner, parameters=RULES, visibility="public")
    ada, bram, cleo = roster_of(season)[:3]
    game = play(season, as_owner, "2026-02-01", (ada, {}), (bram, {"rebuys": 1}), (cleo, {}))
    read = as_owner.get(f"games/{game.pk}/")
    read["placings"][0]["prize_pence"], read["placings"][1]["prize_pence"] = 15913, 7156
    as_owner.put(f"games/{game.pk}/", **read | {"deal": True, "reason": "They made a deal"})
    return season


def cells(content):
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def addresses(season):
    """Every page and API route that a league's, season's, game's or player's id can open."""
    ada, bram = roster_of(season)[:2]
    ids = {"leagues": season.league_id, "seasons": season.pk, "games": season.games.get().pk}
    ids["players"] = ada.pk
    pages = [each for each in routes(get_resolver().url_patterns) if not each.startswith(ROOT)]
    calls = [path for path, methods in openapi()["paths"].items() if "get" in methods]
    for route in (*pages, *calls):
        kind = route.removeprefix(ROOT).lstrip("/").partition("/")[0]
        address = re.sub(r"<(\w+:)?pk>|{id}", ids.get(kind, "<>"), route)
        address = re.sub(r"[<{](\w+:)?(player|rival)\w*[>}]", bram.pk, address)
        for table, filetype in (("standings", "csv"), ("results", "xlsx")):
            filled = re.sub(r"<(\w+:)?table>", table, address)
            filled = re.sub(r"<(\w+:)?filetype>", filetype, filled)
            if kind in ids and not re.search("[<{^]", filled):
                yield filled + (
                    "?table=results" if "export" in filled and table == "results" else ""
                )
    yield from ("/", f"{ROOT}calculator/?season={season.pk}", f"/calculator/?season={season.pk}")


def showing_money(client, season):
    found = set()
    for address in sorted(set(addresses(season))):
        response = client.get(address)
        # What a result's picture shows is checked where it is drawn.
        if response.status_code == 200 and not response["Content-Type"].startswith("image/"):
            is_workbook = "spreadsheet" in response["Content-Type"]
            text = str(cells(response.content)) if is_workbook else response.text
            if AN_AMOUNT.search(re.sub(r"<svg.*?</svg>", "", text, flags=re.DOTALL)):
                found.add(address)
    return found


def result_mail(season):
    ada = roster_of(season)[0]
    Player.objects.filter(pk=ada.pk).update(wants_results=True, email="ada@example.com")
    context = {"player": ada.pk, "season": season.pk, "on": "2026-02-01", "headers": {}}
    return render_to_string("mail/player_result.txt", context)


@pytest.mark.sweep
def test_money_shows_nowhere_but_to_members_until_it_is_made_public(club, owner, outsider):
    visitor, signed_in = Client(), Caller(outsider).client
    signed_in.force_login(outsider)
    assert showing_money(visitor, club) == showing_money(signed_in, club) == set()
    assert "you are 1st in the standings." in result_mail(club)
    assert not AN_AMOUNT.search(result_mail(club))

    club.league.memberships.create(user=outsider, role=Membership.Role.MEMBER)
    to_members, embed = showing_money(signed_in, club), reverse("embed", args=[club.league_id])
    game, ada = club.games.get(), roster_of(club)[0]
    api = [f"games/{game.pk}/", f"seasons/{club.pk}/standings/", f"players/{ada.pk}/seasons/"]
    pages = [each.get_absolute_url() for each in (club, game, ada)]
    assert {*pages, *(ROOT + each for each in api)} <= to_members
    assert embed not in to_members

    change_league(club.league, actor=owner, money_visibility="public")
    assert {*pages, embed} <= showing_money(visitor, club)
    assert "you are 1st in the standings, on $85.94 profit." in result_mail(club)
    change_league(club.league, actor=owner, money_visibility="members")
    assert showing_money(visitor, club) == set()


def test_the_secret_link_opens_the_table_and_not_its_money(club, owner, client):
    league = change_league(club.league, actor=owner, visibility="members")
    client.get(secret_path(make_secret_link(league, actor=owner)[0]))
    page = text_of(client.get(club.get_absolute_url()))
    assert "The standings are ranked by profit. Only members can see the amounts." in page
    assert "$" not in page


def test_a_sum_that_is_made_of_money_is_for_those_who_see_money(club, as_owner, as_visitor, client):
    game, ada = club.games.get(), roster_of(club)[0]
    assert as_owner.get(f"games/{game.pk}/")["placings"][0]["parts"][1]["label"] == "Cash"
    assert as_visitor.get(f"games/{game.pk}/")["placings"][0]["parts"] == []
    assert as_visitor.rows(f"players/{ada.pk}/seasons/")[0]["games"][0]["parts"] == []
    assert all("(Cash)" not in client.get(each.get_absolute_url()).text for each in (game, ada))


def test_only_a_league_with_money_is_asked_who_sees_it(club, casa, owner, client, as_owner):
    client.force_login(owner)
    asked, not_asked = (
        client.get(reverse("league-settings", args=[s.league_id])) for s in (club, casa)
    )
    assert 'name="money_visibility"' in asked.text
    assert "money" not in text_of(not_asked)
    as_owner.patch(f"leagues/{club.league_id}/", money_visibility="public")
    assert League.objects.get(pk=club.league_id).money_visibility == "public"


def test_a_member_sees_profit_and_the_season_pot(club, owner, client, as_owner):
    client.force_login(owner)
    page = text_of(client.get(club.get_absolute_url()))
    assert "Games Points Spent Won Profit" in page
    assert "The season pot holds $35.61" in page
    assert as_owner.get(f"seasons/{club.pk}/")["season_pot_pence"] == 3561
    table = as_owner.client.get(f"{ROOT}seasons/{club.pk}/export/?type=csv").text
    table = table.replace('"', "").splitlines()
    assert table[0].endswith("Points,Spent (USD),Won (USD),Profit (USD),Note")
    assert table[2].endswith("119.92,71.56,-48.36,")


def test_a_games_download_reads_back_as_the_same_game(club, as_owner):
    game = club.games.get()
    text = as_owner.client.get(f"{ROOT}games/{game.pk}/export/?type=csv").text
    draft = as_owner.post(f"seasons/{club.pk}/drafts/", text=text, corrects=game.pk, version=2)
    assert (draft["question"], draft["preview"]["errors"], draft["preview"]["changes"]) == (
        None,
        [],
        [],
    )


def test_a_players_download_has_their_own_money(club, outsider):
    bram = roster_of(club)[1]
    assert "Winnings" not in cells(personal_file(bram, outsider).content)
    bram.account = outsider
    sheets = cells(personal_file(bram, outsider).content)
    assert sheets["Winnings"][1][2:] == ["USD", 119.92, 71.56]
    assert (sheets["Games"][0][-1], sheets["Games"][1][-1]) == ("Rebuys", 1)


def test_merges_and_erasure_move_no_money(club, as_owner, office):
    ada, bram, cleo, dave = roster_of(club)[:4]
    play(club, as_owner, "2026-02-08", (dave, {}), (cleo, {}))

    def accounts():
        assert stale_figures(club) == []
        return {each.player_id: (each.spent_pence, each.won_pence) for each in club.standings.all()}

    before = accounts()
    outcome = merge_players(ada, dave, actor=office)
    assert accounts()[ada.pk] == (2 * 7319, 15913 + 2 * (7319 - 1187))
    undo_merge(outcome.merge, actor=office)
    erase_player(bram, actor=office)
    assert accounts() == before


@pytest.mark.parametrize(
    ("rank_by", "leader", "race"),
    [("average", "(8.5 a game)", [10, 8.5, 8.5]), ("wins", "(1 win)", [1, 1, 1])],
)
def test_everything_follows_the_ranking(owner, as_owner, client, rank_by, leader, race):
    rules = {"rank_by": rank_by, "min_games": 2, "tie_breaks": ["average"]}
    season = own_season("Ranked", "custom", owner, parameters=rules, visibility="public")
    ada, bram, cleo, dave = ((each, {}) for each in roster_of(season)[:4])
    play(season, as_owner, "2026-02-01", ada, bram)
    play(season, as_owner, "2026-02-08", bram, ada)
    game = play(season, as_owner, "2026-02-15", cleo, dave, bram)

    assert as_owner.column(f"seasons/{season.pk}/standings/", "points") == [17, 22, 10, 7]
    text = client.get(reverse("share-game", args=[game.pk])).context["text"]
    assert f"1st Ada Quill {leader}" in text
    for address in (season.get_absolute_url(), reverse("embed", args=[season.league_id])):
        page = text_of(client.get(address))
        assert f"{rank_by.capitalize()} 1" in page
        assert "Has played 1 of the 2 games needed." in page
        assert "Anyone with fewer than 2 games ranks below the rest." in page
    assert as_owner.get(f"seasons/{season.pk}/race/")["players"][0]["ranked_on"] == race
    assert leader.strip("()") in text_of(client.get(ada[0].get_absolute_url()))


def test_the_knockouts_page_adds_counts_to_collectors(owner, as_owner, client):
    season = own_season(
        "Hits", "custom", owner, parameters={"per_knockout": 1}, visibility="public"
    )
    ada, bram = roster_of(season)[:2]
    play(season, as_owner, "2026-02-01", (ada, {}), (bram, {"knocked_out_by": ada.pk}))
    play(
        season,
        as_owner,
        "2026-02-08",
        (ada, {"knockouts": 0.5}),
        (bram, {"knocked_out_by": ada.pk}),
    )
    assert "1.5 knockouts" in text_of(client.get(reverse("knockouts", args=[season.pk])))
