"""A percentage, a limit and a player's fewest games, from the standings to the seats."""

from datetime import date, timedelta

import pytest

from finals.queries.league_seats import qualifying_line
from finals.queries.standings import current_windows
from finals.rules.book import FinalsParameters
from finals.services.answers import decline_offer
from finals.services.qualifying import set_list_closed
from leagues.company.services import change_company
from leagues.conduct.services import record_sanction
from leagues.models import Round, Season
from leagues.office.services.rounds import open_round
from leagues.services.standings import rescore, stale_figures
from leagues.stats.queries.what_if import table_after
from tests.api import placings
from tests.build import MONDAY, TUESDAY, add_players
from tests.finals.services.circuit import Circuit
from tests.leagues.company.example import EXAMPLE
from tests.leagues.steps import SET_ASIDE, send, tuesday


@pytest.fixture
def people(league, owner):
    return add_players(
        league, owner, [f"{letter * 4}a {letter}ones" for letter in "ABCDEFGHIJKLMNOPQRSTU"]
    )


@pytest.fixture
def start(league, office, as_owner, clock):
    def start(weeks=12, **qualifying):
        calendar = {"weeks": weeks, "min_games": 1}
        change_company(actor=office, calendar=calendar, **EXAMPLE)
        change_company(actor=office, qualifying=qualifying)
        open_round(actor=office, name="Winter", starts_on=MONDAY)
        return league.seasons.get().pk

    return start


@pytest.fixture
def play(as_owner, clock):
    def play(season, week, rows):
        day: date = TUESDAY + timedelta(weeks=week - 1)
        clock(f"{day} 23:00")
        as_owner.post(f"seasons/{season}/games/", played_on=day, placings=rows)
        return Season.objects.get(pk=season)

    return play


def test_the_top_quarter_follows_the_size_of_the_standings(start, play, people, as_owner):
    pk, rows = start(), placings(people[:9])
    rows[8] |= {"bonus": 30, "bonus_label": "Membership card"}
    season = play(pk, 1, rows)
    points = list(season.standings.order_by("rank").values_list("points", flat=True))
    assert (points[0], points[7], points[8]) == (540, 90, 80)
    assert as_owner.get(f"seasons/{pk}/")["qualifying_places"] == 3
    newcomers = {each.pk: place for place, each in enumerate(people[9:13], 1)}
    assert sum(row.is_qualifying for row in table_after(season, newcomers, 13)) == 4

    season = play(pk, 2, placings(people[:20]))
    assert qualifying_line(season).last_place == 5
    assumes = as_owner.get(f"seasons/{pk}/outlook/")["assumes"]
    assert (assumes["places"], assumes["most_places"], assumes["largest_bonus"]) == (5, 15, 30)
    assert stale_figures(season) == []


def test_an_award_settles_the_number_of_seats(start, play, people):
    season = play(start(), 1, placings(people[:9]))
    season.seats_awarded, season.qualifying_places = True, 2
    rescore(season)
    assert season.qualifying_places == 2


def test_a_player_with_too_few_games_is_skipped_and_uses_no_reach(start, play, people, as_owner):
    pk = start(weeks=2, places=1, min_games=2)
    season = play(pk, 1, placings(people[:20]))
    verdicts = as_owner.get(f"seasons/{pk}/outlook/")["players"]
    assert (verdicts[0]["verdict"], qualifying_line(season).last_place) == ("in_the_places", 1)

    season = play(pk, 2, placings(people[2:8]))
    window = current_windows([season], FinalsParameters())[pk]
    assert [row.player for row in window] == [each.pk for each in people[2:6]]
    line = qualifying_line(season)
    assert (line.last_place, line.last_reserve, line.marks[people[0].pk]) == (2, 6, "short")
    verdicts = [row["verdict"] for row in as_owner.get(f"seasons/{pk}/outlook/")["players"]]
    assert verdicts[:4] == ["too_few_games", "certain", "too_few_games", "reserve"]


@pytest.mark.parametrize(("barred", "last_place"), [(0, 1), (1, 2), (5, 4)])
def test_the_line_follows_a_barred_players_seat_down_the_reserves(
    start, play, people, owner, barred, last_place
):
    season = play(start(weeks=2, places=1), 1, placings(people[:20]))
    for player in people[:barred]:
        record_sanction(season.league, player, actor=owner, kind="bar", grounds="Cheating")
    line = qualifying_line(season)
    assert (line.last_place, line.last_reserve) == (last_place, 4)
    imagined = table_after(season, {people[19].pk: 20}, 20)
    assert sum(row.is_above_line for row in imagined) == last_place
    assert [row.player for row in imagined if row.is_qualifying] == people[barred:last_place]


def test_what_if_shows_no_ban_that_the_standings_do_not(start, play, people, owner, office):
    season = play(start(weeks=2, places=1), 1, placings(people[:20]))
    for player in (people[0], people[20]):
        record_sanction(season.league, player, actor=owner, kind="bar", grounds="Cheating")

    def passed_over():
        rows = table_after(season, {people[20].pk: 1}, 1000)
        return [row.player for row in rows if row.is_passed_over]

    assert passed_over() == [people[0]]
    set_list_closed(regional_of_the_round(office), True, actor=office)
    assert (passed_over(), qualifying_line(season).last_place) == ([], 1)


@pytest.mark.usefixtures("page_cache")
def test_the_standings_follow_a_list_as_it_closes_and_reopens(start, play, people, office, browse):
    address = play(start(places=1), 1, placings(people[:20])).get_absolute_url()
    regional = regional_of_the_round(office)
    for closed in (False, True, False):
        set_list_closed(regional, closed, actor=office)
        assert ("out of reach" in browse().get(address).text) is not closed


def regional_of_the_round(office):
    Round.objects.update(name="Round 0", ends_on=MONDAY + timedelta(days=83))
    return Circuit(office).north


@pytest.mark.parametrize(("limited", "verdict"), [(True, "certain"), (False, "in_the_places")])
def test_nobody_is_certain_while_an_organiser_can_give_any_bonus(
    league, office, play, people, as_owner, limited, verdict
):
    parameters = {"places": [10], "no_other_bonuses": limited}
    calendar, qualifying = {"weeks": 3, "min_games": 1}, {"places": 1}
    change_company(
        actor=office,
        rules="custom",
        parameters=parameters,
        calendar=calendar,
        qualifying=qualifying,
    )
    pk = open_round(actor=office, name="Winter", starts_on=MONDAY)[0].seasons.get().pk
    for week in (1, 2):
        play(pk, week, placings(people[:4]))
    assert as_owner.get(f"seasons/{pk}/outlook/")["players"][0]["verdict"] == verdict


def test_a_late_result_whose_week_has_its_game_makes_nobody_eligible(
    start, play, people, office, as_owner, clock
):
    pk = start(weeks=2, places=1, min_games=2)
    season = play(pk, 1, placings(people[:20]))
    clock("2027-03-01 12:00")
    send(season, people[:3], office, tuesday(2))
    assert "short" not in [qualifying_line(season).marks.get(each.pk) for each in people[:3]]
    send(season, people[2:4], office, tuesday(2) + timedelta(days=1), SET_ASIDE)
    verdicts = [row["verdict"] for row in as_owner.get(f"seasons/{pk}/outlook/")["players"]]
    assert verdicts[:3] == ["too_few_games", "too_few_games", "certain"]


def test_seats_skip_a_player_with_too_few_games_and_pass_down_one_further(office):
    circuit = Circuit(office)
    season = circuit.pub("Ada Bo Cy Di Ed Flo Gus", places=1)
    Season.objects.update(qualifying={"min_games": 2})
    season.standings.exclude(player__name__in=["Ada", "Cy"]).update(played=2)
    circuit.award(circuit.north)
    offered = []
    while offer := circuit.north.offers.holding().first():
        offered.append(offer.player.name)
        decline_offer(offer, actor=None)
    assert offered == ["Bo", "Di", "Ed", "Flo"]
