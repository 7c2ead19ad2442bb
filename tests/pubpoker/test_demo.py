import re
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.db.models import Count
from django.utils import timezone

from finals.models import Championship, Offer
from finals.queries.awards import plan_award
from finals.queries.trip import trip_of
from leagues import access
from leagues.clubs.queries.kitty import season_kitties
from leagues.models import Game, GameVersion, League, Placing, Player, Round, Venue, Week
from leagues.office.queries.board import board
from leagues.queries.due import due_from
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.outbox.models import Mail
from scoring.hands import kind_of
from scoring.house.parameters import HouseParameters
from scoring.house.pot import score_night

pytestmark = pytest.mark.django_db


def demo(*arguments):
    """The printed passwords, by address."""
    output = StringIO()
    call_command("demo", "--no-serve", *arguments, stdout=output)
    return dict(re.findall(r"(\S+@\S+) +(\S+)", output.getvalue()))


@pytest.mark.parametrize(
    "now",
    [
        pytest.param("2027-03-28 23:59", id="as the clocks go forward and a week ends"),
        pytest.param("2027-01-04 00:00", id="as a week begins", marks=pytest.mark.variant),
        pytest.param("2028-02-29 12:00", id="on a leap day", marks=pytest.mark.variant),
    ],
)
def test_the_demo_has_one_of_everything_whatever_the_day(clock, now):
    clock(now)
    demo()

    pubs = League.objects.feeding_finals()
    assert (Venue.objects.exclude(town="").count(), pubs.count()) == (8, 9)
    current, finished, *_ = Round.objects.all()
    assert finished.ends_on < current.starts_on < timezone.localdate() < current.ends_on
    assert set(Game.objects.filter(season__round=finished).values_list("is_history")) == {(True,)}
    assert Week.objects.filter(season__round=finished).unsettled().get().number == 12
    assert not AuditEntry.objects.filter(at__gt=timezone.now()).exists()

    assert [name for name, items in vars(board(League.objects.all())).items() if not items] == []
    assert Week.objects.filter(outcome=Week.Outcome.REST, note="Beer festival").exists()
    assert GameVersion.objects.filter(change=GameVersion.Change.CORRECTED).exists()
    assert Placing.objects.filter(entry=None).exists()
    assert Placing.objects.values("game", "place").annotate(n=Count("pk")).filter(n=2).exists()

    organiser = User.objects.get(email="organiser@example.com")
    main, b_league = access.organised_by(organiser).filter(pk__in=pubs)
    assert main.venue == b_league.venue
    assert main.seasons.get(round=current).standings.filter(played__gte=4).count() >= 20
    assert {due.week.league for due in due_from(organiser).weeks} == {main, b_league}

    dollars = access.organised_by(organiser).get(name="Maple Street Poker")
    assert_has_money(dollars.seasons.get())
    clubs = {each.rules: each for each in access.organised_by(organiser) if each != dollars}
    assert_has_a_house_year(clubs["house"])
    assert_has_a_casa_year(clubs["casa"])
    own = Placing.objects.filter(game__season__league=clubs["custom"])
    assert own.filter(dropped=True, knocked_out_by__isnull=False).exists()
    seen_by = [clubs[rules].visibility for rules in ("house", "casa", "custom")]
    assert seen_by == ["members", "public", "public"]

    under_way, over = Championship.objects.all()
    assert_ended_in_las_vegas(over)
    assert_has_regionals_under_way(under_way, [main, b_league])


def assert_ended_in_las_vegas(championship):
    assert championship.trip_ends_on < timezone.localdate()
    assert [final.played for final in championship.finals.all()] == [True] * 9
    assert {each.reason for each in trip_of(championship).cash} == {"second_holiday", "under_age"}
    offers = Offer.objects.filter(final__championship=championship)
    assert offers.get(state="carried").seat.final.month == "may"
    declined = offers.filter(state="declined")
    assert {each.final.kind for each in declined} == {"regional", "national"}
    assert all(each.seat.offers.holding().exists() for each in declined)


def assert_has_regionals_under_way(championship, organisers_pubs):
    played, *to_come = championship.finals.filter(kind="regional")
    assert played.played
    assert played.held_on < timezone.localdate()
    assert played.national.offers.holding().count() == 2
    assert [timezone.now() < each.reply_by for each in to_come] == [True, True]
    assert [each.waiting for each in plan_award(to_come).entrants] == [("weeks_open",)]
    for league in organisers_pubs:
        states = {each.current_state for each in league.offers.filter(final__in=to_come)}
        assert states == {"open", "accepted", "declined"}


def assert_has_money(season):
    placings = Placing.objects.filter(game__season=season)
    for used in ({"rebuys": 1}, {"addons": 1}, {"bonus": 5}, {"game__weight": 2}):
        assert placings.filter(**used).exists()
    assert placings.filter(game__deal=True, prize_pence__gt=0).exists()
    assert sum(each.spent_pence - each.won_pence for each in placings) == 200 * len(placings)
    assert [bool(each.debts) for each in season_kitties(season)] == [False] * 7 + [True]


def assert_has_a_house_year(league):
    assert league.seasons.filter(starts_on__year=timezone.localdate().year).exists()
    games = Game.objects.filter(season__league=league)
    *_, tied, latest = days = sorted({game.played_on for game in games})
    assert len(days) == 12
    assert games.filter(placings__entry__guest=True).exists()
    assert games.filter(dead_chips__gt=0).exists()
    assert not games.exclude(flag="").exists()

    night = score_night(
        [each.result for each in games.filter(played_on=tied)], HouseParameters(), str
    )
    assert [row.pence for row in night.rows[:3]] == [4000, 4000, 1000]
    assert games.get(played_on=latest, number=2).placings.filter(place=2).count() == 2
    # Both have a queen-high straight, and the runner-up's next-best hand takes the bonus.
    top_two = games.get(played_on=latest, number=3).placings.all()[:2]
    assert [(kind_of(each.hands[0]), each.points) for each in top_two] == [("straight", 3)] * 2


def assert_has_a_casa_year(league):
    games = Game.objects.filter(season__league=league, is_history=False, flag="")
    assert games.count() == 52
    (unranked,) = games.exclude(unranked_because="")
    assert unranked.placings.count() == 4
    ranked = games.filter(unranked_because="")
    assert ranked.filter(moved__reason="event").count() == 1
    assert ranked.filter(away__has_key="announced_on").count() == 1
    summer = ranked.filter(season__parameters__summer=True)
    assert summer.annotate(players=Count("placings")).filter(players=4).exists()


@pytest.mark.variant
def test_the_demo_sends_no_mail_and_leaves_none_waiting(
    mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        demo("--leagues=5")
        call_command("sweep", stdout=StringIO())
    assert (mailoutbox, Mail.objects.get().state) == ([], "failed")
    assert not User.objects.exclude(email__regex=r"@(example\.com|stand-in\.invalid)$").exists()


def test_running_it_again_keeps_the_league_and_changes_the_passwords():
    old = demo("--leagues=1")
    games = set(Game.objects.all())
    new = demo()
    assert set(Game.objects.all()) == games
    users = [authenticate(email=email, password=password) for email, password in new.items()]
    assert [user.is_head_office for user in users] == [True, False, False]
    assert not any(authenticate(email=email, password=password) for email, password in old.items())


@pytest.mark.django_db(transaction=True)
def test_a_fresh_demo_replaces_the_earlier_one():
    demo("--leagues=1")
    old = Player.objects.first()
    demo("--leagues=2", "--fresh")
    assert League.objects.feeding_finals().count() == 2
    assert not Player.objects.filter(pk=old.pk).exists()


@pytest.mark.parametrize("arguments", [(), ("--fresh",)])
def test_real_data_is_refused_even_under_the_demos_own_address(office, league, arguments):
    with pytest.raises(CommandError, match="holds real data"):
        demo(*arguments)
    assert list(League.objects.all()) == [league]
    assert not User.objects.get(email="office@example.com").has_usable_password()


@pytest.mark.variant
def test_a_demo_that_a_real_person_has_joined_is_not_replaced():
    demo("--leagues=1")
    User.objects.create_user("landlord@pub.test")
    with pytest.raises(CommandError, match="holds real data"):
        demo("--fresh")
    assert League.objects.exists()
