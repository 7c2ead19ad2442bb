"""What is in a regional manager's pages. `tests/everywhere` holds which of them open."""

import pytest
from django.urls import reverse

from finals.models import Manager
from finals.services.planning import add_manager
from leagues.access import may_see_money
from leagues.models import League, Player
from leagues.office.queries.figures import FIGURE_TABLES
from leagues.office.services.places import add_region
from leagues.privacy.services.erasure import erase_player
from leagues.services import calendar, reports, weeks
from leagues.services.league_admin import add_league
from leagues.services.organisers import add_organiser
from pubpoker.outbox.models import Mail
from tests.api import Caller
from tests.build import MONDAY, add_players, pub_league
from tests.leagues.steps import DEADLINE, fresh, send, week


@pytest.fixture
def manager(region, office):
    return add_manager(region, "manager@example.com", actor=office)[0].user


@pytest.fixture
def ship(season, players, office, clock):
    """In another region, and like The Crown it has something in each of the board's lists."""
    ship = pub_league("The Ship", add_region(actor=office, name="Southland"), office)
    add_organiser(ship, "sam@example.com", actor=office)
    ships = calendar.start_season(ship, actor=office, starts_on=MONDAY)
    send(ships, add_players(ship, office, ["Al Ash", "Bo Birch"]), office)
    send(season, players, office)
    for each in (season, ships):
        weeks.ask_for_extension(week(each, 3), actor=office, reason="Ill")
        reports.report_mistake(each, address="192.0.2.1", message="I came third")
    clock("2027-02-15 09:00")
    return ship


def test_nothing_of_another_region_is_in_their_pages_or_files(ship, season, manager, browse):
    addresses = [reverse(name) for name in ("board", "figures", "venues")]
    for name in FIGURE_TABLES:
        addresses += [
            reverse("figure-rows", args=[name]),
            reverse("figure-file", args=[name, "csv"]),
        ]
    client = browse(manager)
    for address in addresses:
        page = client.get(address)
        private = ("The Ship", "Southland", "sam@", "I came third")
        assert (page.status_code, [word for word in private if word in page.text]) == (200, [])
    board = client.get("/", follow=True)
    assert (board.wsgi_request.path, board.context["week"].pubs) == (reverse("board"), 1)
    assert "The Crown" in board.text
    assert client.get(reverse("figures")).context["figures"].total.attendance == 11
    assert client.get(reverse("figures"), {"region": ship.venue.region_id}).status_code == 404


def test_nor_in_the_api(ship, season, manager):
    caller, far = Caller(manager), ship.venue.region_id
    figures = f"rounds/{season.round_id}/figures"
    for path in ("board/missing/", "board/voided/", "board/nearly-due/", f"{figures}/pubs/"):
        assert set(caller.column(path, "league")) <= {season.league_id}
    assert caller.column(f"{figures}/seats/", "region") == [season.region_id]
    counts = caller.get("board/")
    assert (counts["extensions"], counts["voided"], counts["reports"]) == (1, 1, 0)
    assert caller.rows(f"board/missing/?region={far}") == []
    assert caller.get(f"board/week/?region={far}")["pubs"] == 0
    caller.get(f"{figures}/pubs/?region={far}", 400)


def test_they_chase_only_their_own(ship, owner, manager, browse, mailoutbox):
    Caller(manager).post("board/chase/", 400, league=ship.pk)
    client, address = browse(manager), reverse("chase-results")
    assert client.post(f"{address}?league={ship.pk}").status_code == 404
    client.post(address)
    assert [each.to for each in Mail.objects.filter(template="chase")] == [owner.email]


def test_head_office_appoints_and_removes_them_from_the_regions_page(
    season, region, office, browse, clock
):
    League.objects.update(visibility="members")
    clock(DEADLINE)
    desk, page = browse(office), reverse("edit-region", args=[region.pk])
    appoint = reverse("appoint-manager", args=[region.pk])
    assert appoint in desk.get(page).text
    for _ in range(2):
        desk.post(appoint, {"email": "pat@example.com"})
    manager = Manager.objects.get()
    client, remove = browse(manager.user), reverse("remove-manager", args=[manager.pk])

    def answers():
        return [
            client.get(each).status_code for each in (reverse("board"), season.get_absolute_url())
        ]

    assert (answers(), remove in desk.get(page).text) == ([200, 200], True)
    desk.post(remove)
    assert answers() == [403, 404]


def test_a_private_club_that_meets_at_one_of_their_pubs_is_not_theirs(
    league, manager, office, browse
):
    fields = {"venue": league.venue, "rules": "custom", "visibility": "members"}
    club = add_league(actor=office, name="Back Room", **fields)
    client = browse(manager)
    assert client.get(club.get_absolute_url()).status_code == 404
    assert Caller(manager).column("leagues/", "id") == [league.pk]
    assert not may_see_money(club, manager)
    pub = client.get(reverse("edit-venue", args=[league.venue_id]))
    assert list(pub.context["leagues"]) == [league]
    assert not client.get(reverse("venues"), {"q": "Back Room"}).context["page"]


def test_erasing_their_own_results_leaves_their_account(manager, players, office):
    Player.objects.filter(pk=players[0].pk).update(account=manager)
    erase_player(players[0], actor=manager)
    assert fresh(manager).email == "manager@example.com"
