"""A club in 2026, and the short ways to act in it."""

from datetime import date, timedelta

from leagues.access import Power
from leagues.clubs.access import Actor
from leagues.clubs.queries.clubs import entries
from leagues.clubs.queries.fixtures import fixture_at
from leagues.clubs.services import members, organisation, voting
from leagues.models import Player
from leagues.rules.games import Entry
from leagues.services import games
from scoring.results import Finish, Result

FIRST_FRIDAY = date(2026, 1, 2)


def friday(number):
    return FIRST_FRIDAY + timedelta(weeks=number - 1)


class Club:
    def __init__(self, season, organiser):
        self.season, self.league, self.organiser = season, season.league, organiser
        self.entries = list(entries(self.league))
        self.boss = Actor(self.league, organiser, Power.GOVERN)

    def member(self, entry):
        return Actor(self.league, None, Power.READ, entry)

    def fixture(self, usual_on):
        return fixture_at(self.league, usual_on)

    def hand_out_links(self):
        for entry in self.entries:
            Player.objects.filter(pk=entry.player_id).update(email=f"{entry.pk}@example.com")
            members.make_link(entry, actor=self.boss)

    def seat(self, *seated, outsider=False):
        for entry in seated:
            organisation.appoint(entry, outsider=outsider, actor=self.boss)

    def vote(self, vote, choice, voters):
        for entry in voters:
            vote = voting.cast(vote, choice, actor=self.member(entry))
        return vote

    def match(self, on, order=None):
        """The winner knocks everyone out."""
        winner, *others = ids = [each.player_id for each in order or self.entries[:6]]
        finishes = [Finish(winner, 1)]
        finishes += (Finish(each, ids.index(each) + 1, knocked_out_by=winner) for each in others)
        result = Entry(Result(on, tuple(finishes)))
        return games.publish_game(self.season, result, actor=self.organiser).game
