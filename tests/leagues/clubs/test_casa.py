from datetime import date

import pytest

from leagues.clubs.rules.organisation import Scope
from leagues.clubs.rules.votes import NO, YES
from leagues.clubs.services import fixtures, honours, organisation, questions
from leagues.clubs.services.voting import sweep_votes
from leagues.services import calendar
from scoring.results import MoveReason
from tests.leagues.clubs.club import friday
from tests.leagues.steps import fresh, refused
from tests.pages import text_of

THURSDAY = date(2026, 2, 5)


@pytest.mark.parametrize(
    ("announced", "to", "ranked"),
    [
        ("2026-02-02 22:59", THURSDAY, True),
        ("2026-02-02 23:00", THURSDAY, False),  # Tuesday has begun in Amsterdam.
        ("2026-02-02 12:00", date(2026, 2, 9), False),
    ],
)
def test_a_result_takes_its_move_from_the_fixture(club, clock, announced, to, ranked):
    clock(announced)
    moved = fixtures.move_match(club.fixture(friday(6)), to, MoveReason.EVENT, actor=club.boss)
    assert bool(moved.unranked_because) != ranked
    clock("2026-02-10 12:00")
    assert club.match(to).ranked == ranked


@pytest.mark.parametrize(("announced", "ranked"), [("2026-02-06", True), ("2026-02-07", False)])
def test_a_match_out_of_town_needs_fourteen_days(club, clock, announced, ranked):
    clock(f"{announced} 12:00")
    fixtures.set_away(club.fixture(friday(8)), "Den Bosch", actor=club.boss)
    clock("2026-02-21 12:00")
    assert club.match(friday(8)).ranked == ranked


def test_only_a_real_holiday_is_a_reason(club):
    with refused("not_a_holiday"):
        fixtures.move_match(club.fixture(friday(6)), THURSDAY, MoveReason.HOLIDAY, actor=club.boss)


@pytest.mark.parametrize(("ayes", "state"), [(3, "failed"), (4, "passed")])
def test_a_poll_needs_more_than_half_of_the_regulars(club, clock, ayes, state):
    club.match(friday(1))
    poll = questions.open_poll(club.fixture(friday(6)), THURSDAY, actor=club.boss)
    with refused("not_on_roll"):
        club.vote(poll, YES, club.entries[6:7])
    club.vote(poll, YES, club.entries[:ayes])
    clock("2026-02-05 12:00")
    sweep_votes()
    assert fresh(poll).state == state
    assert (club.fixture(friday(6)).date == THURSDAY) == (state == "passed")


def test_the_api_names_the_regulars(club, as_owner):
    for number in range(1, 5):
        club.match(friday(number), club.entries[:6] if number > 1 else club.entries[:7])
    names = as_owner.column(f"seasons/{club.season.pk}/regulars/", "player")
    assert sorted(names) == sorted(each.player_id for each in club.entries[:6])


def test_fellowship_comes_with_the_match_that_earns_it(club, as_owner):
    ada, address = club.entries[0], f"leagues/{club.league.pk}/fellows/"
    honours.set_earlier_record(ada, matches=98, wins=9, actor=club.boss)
    honours.add_hall_entry(ada, year=2020, place=3, actor=club.boss)
    club.match(friday(1))
    assert as_owner.rows(address) == []
    hundredth = club.match(friday(2))
    club.match(friday(3))
    (fellow,) = as_owner.rows(address)
    assert (fellow["player"], fellow["game"]) == (ada.player_id, hundredth.pk)


def test_a_season_enters_the_hall_once_its_last_day_has_passed(club, as_owner, clock):
    club.match(friday(1))
    for now, places in {"2026-12-31 22:59": [], "2026-12-31 23:00": [1, 2, 3]}.items():
        clock(now)
        assert as_owner.column(f"leagues/{club.league.pk}/hall-of-fame/", "place") == places


def test_a_proposal_needs_everyone_and_changes_only_the_next_season(club, clock, as_owner):
    club.seat(*club.entries[:2])

    def propose(*choices):
        vote = organisation.propose("Four", Scope.RANKING, {"min_players": 4}, actor=club.boss)
        for entry, choice in zip(club.entries, choices, strict=False):
            vote = club.vote(vote, choice, [entry])
        return vote.state

    assert [propose(YES, NO), propose(YES, YES)] == ["failed", "passed"]
    clock("2027-01-01 12:00")
    later = calendar.start_season(club.league, actor=club.organiser, starts_on=date(2027, 1, 1))
    assert [fresh(each).book.parameters.min_players for each in (club.season, later)] == [2, 4]
    history = as_owner.rows(f"leagues/{club.league.pk}/rule-history/")
    assert [each["changed"] for each in history] == [["min_players"], []]


def test_with_no_casa_member_the_rules_are_frozen_and_one_decides_alone(club):
    ada, bram = club.entries[:2]
    club.seat(bram, outsider=True)
    with refused("rules_frozen"):
        organisation.propose("No phones", Scope.PLAY, actor=club.boss)
    club.seat(ada)
    vote = organisation.propose("No phones", Scope.PLAY, actor=club.boss)
    assert club.vote(vote, YES, [ada]).state == "passed"


def test_an_election_seats_the_volunteer_with_most_of_the_votes(club):
    ada, bram, cleo, dave = club.entries[:4]
    club.seat(ada, bram)
    terms = [organisation.volunteer(e, outsider=False, actor=club.boss)[0] for e in (cleo, dave)]
    vote = organisation.open_election(actor=club.boss)
    club.vote(vote, terms[1].pk, [ada, bram])
    assert [fresh(each).sitting for each in terms] == [False, True]


def test_a_change_for_one_match_is_noted_on_it(club, clock, browse, owner):
    ada = club.entries[0]
    club.seat(ada)
    clock("2026-02-06 19:00")
    fixture = club.fixture(friday(6))
    with refused("nobody_present"):
        questions.ask_to_change_match(fixture, "Antes", club.entries[1:2], actor=club.boss)
    vote = questions.ask_to_change_match(fixture, "Antes from level 3", [ada], actor=club.boss)
    club.vote(vote, YES, [ada])
    game = club.match(friday(6))
    assert "Antes from level 3" in text_of(browse(owner).get(game.get_absolute_url()))
