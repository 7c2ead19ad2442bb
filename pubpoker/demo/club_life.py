"""What the demo's two clubs do besides playing: votes, a kitty, honours and an organisation."""

from datetime import date

from django.utils import timezone

from leagues.clubs.models import Fixture
from leagues.clubs.queries.fixtures import coming_up, fixture_at
from leagues.clubs.queries.honours import fellowships
from leagues.clubs.queries.kitty import kitty_of
from leagues.clubs.rules.kitty import CostKind
from leagues.clubs.rules.organisation import Scope
from leagues.clubs.rules.votes import NO, YES
from leagues.clubs.services import (
    fixtures,
    honours,
    kitty,
    members,
    organisation,
    questions,
    replies,
    voting,
)
from leagues.models import Night
from leagues.rules.weeks import DAY, WEEK
from pubpoker.demo.clock import at
from pubpoker.demo.clubs import Club
from scoring.casa import SCHEME as CASA
from scoring.results import MoveReason


def hand_out_links(club: Club) -> None:
    """The demo's organiser is also the first member, and so can answer and vote."""
    first, *others = (each for each in club.entries if not each.guest)
    members.tie_account(first, club.organiser.email, actor=club.actor())
    for entry in others[:3]:
        members.make_link(entry, actor=club.actor())


def arrange_matches(club: Club, *, moved: date, away: date) -> None:
    """Their results will take the move and the notice from these."""
    with at(moved - 10 * DAY, 12):
        fixtures.move_match(
            _fixture(club, moved), moved - DAY, MoveReason.EVENT, actor=club.actor()
        )
    with at(away - 3 * WEEK, 12):
        fixtures.set_away(_fixture(club, away), "Den Bosch", actor=club.actor())


def honour_a_veteran(club: Club, opened_on: date) -> None:
    """Their earlier years are such that a recent match was their hundredth."""
    veteran, needs = fellowships(club.league)[0], CASA.defaults
    earlier = needs.fellow_matches - veteran.progress.matches + 2
    honours.set_earlier_record(veteran.entry, matches=earlier, wins=11, actor=club.actor())
    others = [each for each in club.entries if each != veteran.entry]
    for place, entry in enumerate([veteran.entry, *others[:2]], 1):
        honours.add_hall_entry(entry, year=opened_on.year - 1, place=place, actor=club.actor())


def govern(club: Club, opened_on: date) -> None:
    seated, today = club.entries[:2], timezone.localdate()
    for entry in seated:
        organisation.appoint(entry, outsider=False, began_on=opened_on, actor=club.actor())
    organisation.volunteer(club.entries[4], outsider=True, actor=club.actor())
    with at(today - 3 * WEEK, 20):
        text = "Phones stay off the table while a hand is being played."
        vote = organisation.propose(text, Scope.PLAY, actor=club.actor(seated[1]))
        for entry in seated:
            voting.cast(vote, YES, actor=club.actor(entry))


def open_a_poll(club: Club) -> None:
    """It is far enough off for the match to count on its new date."""
    fixture = coming_up(club.league, timezone.localdate() + WEEK, 1)[0].fixture
    to = fixture.date + (DAY if fixture.date == fixture.season.starts_on else -DAY)
    poll = questions.open_poll(fixture, to, actor=club.actor())
    roll = [each.entry for each in poll.ballots.exclude(entry=club.entries[0]).order_by("pk")]
    for entry, choice in zip(roll, (YES, YES, NO, YES), strict=False):
        voting.cast(poll, choice, actor=club.actor(entry))


def plan_the_next_night(club: Club) -> None:
    fixture = coming_up(club.league, timezone.localdate(), 1)[0].fixture
    host, absent, *coming = club.entries[:7]
    fixtures.name_host(fixture, host, actor=club.actor())
    for entry in (absent, *coming):
        replies.reply(fixture, entry, entry != absent, actor=club.actor(entry))
    guest = club.entries[-1].player.name
    replies.ask_for_guest(fixture, guest, adult=True, actor=club.actor(coming[0]))


def keep_the_kitty(club: Club) -> None:
    """Earlier nights were settled at the table. The latest had fish and chips, and a crumble."""
    *earlier, night = Night.objects.filter(season__league=club.league)
    for each in earlier:
        kitty.settle_night(each, actor=club.actor())
    players = kitty_of(night).players
    everyone = dict.fromkeys(players, 1)
    kitty.add_cost(night, CostKind.DIVIDED, players[0], everyone, 6150, actor=club.actor())
    portions = {**everyone, players[2]: 2, players[3]: 0}
    kitty.add_cost(night, CostKind.DESSERT, players[1], portions, actor=club.actor())
    for debt in kitty_of(night).debts[:2]:
        kitty.tick_off(night, debt, actor=club.actor())


def _fixture(club: Club, usual_on: date) -> Fixture:
    if fixture := fixture_at(club.league, usual_on):
        return fixture
    raise LookupError(f"{club.league} has no fixture on {usual_on}.")
