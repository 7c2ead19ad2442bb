from datetime import date, time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.clubs.models import Club, Fixture
from leagues.live.models import Tournament
from leagues.models import Game, League, Placing, Player, RosterEntry, Season, Venue, Week
from leagues.office.services.places import change_venue
from leagues.services import games, league_admin, weeks
from leagues.stats.queries.schedule import next_games
from tests.build import TUESDAY, entry
from tests.pages import text_of


@pytest.fixture
def tuesdays(season, office, clock):
    """It is noon on the day of The Crown's first game."""
    clock("2027-01-05 12:00")
    return league_admin.change_league(season.league, actor=office, plays_on=1, starts_at=time(20))


def on(browse):
    return browse().get("/").context["on"]


def put_on_the_clock(season):
    return Tournament.objects.create(season=season, played_on=TUESDAY, start={}, state={})


def test_a_game_is_coming_then_tonight_then_in_play_then_won(
    tuesdays, season, players, owner, browse, clock
):
    clock("2027-01-04 12:00")
    assert "Coming up Tue 5 Jan The Crown North · 20:00" in text_of(browse().get("/"))
    clock("2027-01-05 12:00")
    assert "Tonight 20:00 The Crown" in text_of(browse().get("/"))
    live = put_on_the_clock(season)
    assert "Tonight In play The Crown" in text_of(browse().get("/"))
    clock("2027-01-05 21:00")
    assert not on(browse).tonight[0].in_play
    live.delete()
    games.publish_game(season, entry(players[:4]), actor=owner)
    page = text_of(browse().get("/"))
    assert "Coming up Tue 12 Jan The Crown" in page
    assert "Latest winners Ada Quill The Crown · Tue 5 Jan" in page
    assert [row.name for row in on(browse).leaders][:2] == ["Ada Quill", "Bram Oakes"]


def test_a_week_off_or_a_pause_is_no_game(tuesdays, season, office):
    weeks.mark_rest(season.weeks.filter(number=1), actor=office)
    assert next_games(League.objects.values_list("pk", flat=True)) == {
        tuesdays.pk: date(2027, 1, 12)
    }
    league_admin.change_league(tuesdays, actor=office, status="paused")
    assert next_games(League.objects.values_list("pk", flat=True)) == {}


def test_a_club_plays_by_its_calendar_and_its_own_clock(house, clock):
    clock("2026-01-10 12:00")
    club = [house.league_id]
    League.objects.update(plays_on=4)
    Club.objects.filter(league=house.league).delete()
    assert next_games(club) == {}
    Club.objects.create(league=house.league)
    assert next_games(club) == {house.league_id: date(2026, 1, 30)}
    Fixture.objects.create(
        league=house.league, usual_on="2026-01-30", date="2026-01-30", cancelled=True
    )
    assert next_games(club) == {house.league_id: date(2026, 2, 27)}
    clock("2026-02-28 03:00")
    assert next_games(club) == {house.league_id: date(2026, 3, 27)}
    Season.objects.update(time_zone="America/Los_Angeles")
    assert next_games(club) == {house.league_id: date(2026, 2, 27)}


def test_a_new_site_says_how_to_claim_it(browse):
    assert "pubpoker invite" in browse().get("/").text


def test_a_site_of_clubs_says_nothing_of_pubs(casa, browse, office):
    League.objects.exclude(pk=casa.league_id).update(visibility="members")
    assert "No league is open to the public yet" in text_of(browse().get("/"))
    league_admin.change_league(casa.league, actor=office, visibility="public")
    page = text_of(browse().get("/"))
    assert "Pick a club" in page
    assert "your local" not in page
    assert "National" not in page


@pytest.mark.parametrize("visibility", ["unlisted", "members"])
def test_a_league_that_is_not_public_leaves_the_page_at_once_for_everyone(
    page_cache, tuesdays, season, players, office, owner, browse, visibility
):
    games.publish_game(season, entry(players[:4]), actor=owner)
    put_on_the_clock(season)
    assert "Ada Quill" in browse().get("/").text
    league_admin.change_league(tuesdays, actor=office, visibility=visibility)
    for reader in (None, owner, office):
        page = browse(reader).get(reverse("whats-on")).text
        assert "The Crown" not in page
        assert "Ada Quill" not in page
    assert "The Crown" not in browse().get("/").text


def test_visitors_share_one_copy_until_something_changes(
    page_cache, tuesdays, season, office, browse, django_assert_max_num_queries
):
    first = browse().get("/").text
    with django_assert_max_num_queries(5):
        assert browse().get("/").text == first
    change_venue(tuesdays.venue, actor=office, town="Otley")
    assert "Otley" in browse().get("/").text
    put_on_the_clock(season)
    assert "In play" in browse().get("/").text


def add_pubs(count, like):
    """Each plays tonight, and has a winner from yesterday."""
    venues = [Venue(name=f"Pub {n}", region=like.region) for n in range(count)]
    leagues = [
        League(
            name=each.name,
            venue=each,
            rules="pub",
            time_zone=like.time_zone,
            plays_on=1,
            feeds_finals=True,
        )
        for each in venues
    ]
    copied = ["round_id", "region_id", "starts_on", "ends_on", "rules", "parameters", "time_zone"]
    shared = {name: getattr(like, name) for name in [*copied, "qualifying_places"]}
    seasons = [Season(league=each, **shared) for each in leagues]
    days = like.weeks.values("number", "starts_on", "opens_at", "deadline").first()
    players = [Player(name=f"Winner at {each}", home_league=each) for each in leagues]
    entries = [RosterEntry(league=each.home_league, player=each) for each in players]
    results = [Game(season=each, played_on=like.starts_on, status="published") for each in seasons]
    for rows in (venues, leagues, seasons, players, entries, results):
        type(rows[0]).objects.bulk_create(rows)
    Week.objects.bulk_create(Week(season=each, **days) for each in seasons)
    Placing.objects.bulk_create(
        Placing(game=game, entry=winner, position=1, place=1)
        for game, winner in zip(results, entries, strict=True)
    )


def test_it_takes_no_more_queries_or_room_at_2000_pubs(tuesdays, season, players, owner, browse):
    games.publish_game(season, entry(players[:4]), actor=owner)

    def visit():
        with CaptureQueriesContext(connection) as queries:
            return browse().get("/"), len(queries)

    _, for_one = visit()
    add_pubs(2000, like=season)
    page, for_many = visit()
    assert for_many == for_one
    assert "1994 more tonight" in page.text
    assert len(page.content) < 20_000
    assert len(browse().get(reverse("search")).content) < 50_000


def test_a_pub_has_its_next_game_leaders_and_directions(
    tuesdays, season, players, owner, office, browse
):
    venue = change_venue(tuesdays.venue, actor=office, address="1 Kirkgate", postcode="ls211aa")
    page = browse().get(venue.get_absolute_url())
    assert "Tuesdays at 20:00 Next game: tonight" in text_of(page)
    assert "destination=The+Crown%2C+1+Kirkgate%2C+LS21+1AA" in page.text
    games.publish_game(season, entry(players[:4]), actor=owner)
    change_venue(venue, actor=office, latitude=53.9, longitude=-1.7)
    page = browse().get(venue.get_absolute_url())
    assert "Next game: Tue 12 Jan" in text_of(page)
    assert "1 Ada Quill" in text_of(page)
    assert "destination=53.90000%2C+-1.70000" in page.text


def test_the_api_has_the_same(tuesdays, season, players, owner, as_visitor):
    before = as_visitor.get("whats-on/")
    assert [(each["league"], each["on"]) for each in before["tonight"]] == [
        (tuesdays.pk, "2027-01-05")
    ]
    assert before["round"] is None
    game = games.publish_game(season, entry(players[:4]), actor=owner).game
    assert as_visitor.get("whats-on/")["wins"][0]["winners"] == ["Ada Quill"]
    picture = as_visitor.get(f"games/{game.pk}/message/")["picture"]
    assert as_visitor.client.get(picture)["Content-Type"] == "image/png"
    assert as_visitor.column("leagues/?plays_on=1", "id") == [tuesdays.pk]
    assert as_visitor.column("leagues/?plays_on=0", "id") == []
