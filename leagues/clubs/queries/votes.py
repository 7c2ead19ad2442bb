"""Votes, with their counts."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.db.models.functions import Lower

from leagues.clubs.models import Ballot, Term, Vote
from leagues.clubs.rules.votes import NO, YES, Tally, Threshold, tally
from leagues.models import League, RosterEntry

_BY_NAME = Lower("entry__player__name")
VOTES: QuerySet[Vote] = Vote.objects.select_related(
    "league", "fixture", "asked_by__player"
).prefetch_related(
    Prefetch("ballots", Ballot.objects.select_related("entry__player").order_by(_BY_NAME)),
    Prefetch("candidates", Term.objects.select_related("entry__player").order_by(_BY_NAME)),
)


@dataclass(frozen=True)
class Option:
    choice: str
    label: str
    votes: int
    entry: RosterEntry | None = None
    """A candidate's."""


@dataclass(frozen=True)
class Count:
    """Of a vote that came from `VOTES`."""

    vote: Vote

    @property
    def tally(self) -> Tally:
        ballots = (each.choice for each in self.vote.ballots.all())
        return tally(Threshold(self.vote.threshold), ballots)

    @property
    def options(self) -> list[Option]:
        counts = self.tally.counts
        if self.vote.kind != Vote.Kind.ELECTION:
            return [Option(YES, "For", counts[YES]), Option(NO, "Against", counts[NO])]
        options = [
            Option(each.pk, each.entry.player.name, counts[each.pk], each.entry)
            for each in self.vote.candidates.all()
        ]
        if self.vote.threshold != Threshold.MOST:
            options.append(Option(NO, "Nobody", counts[NO]))
        return options

    @property
    def choices(self) -> list[str]:
        return [each.choice for each in self.options]

    @property
    def is_settled(self) -> bool:
        return self.tally.is_settled(self.choices)

    @property
    def elected(self) -> RosterEntry | None:
        return next((each.entry for each in self.vote.candidates.all() if each.began_on), None)

    def ballot_of(self, entry: RosterEntry | None) -> Ballot | None:
        return next((each for each in self.vote.ballots.all() if each.entry == entry), None)


def open_votes(league: League) -> QuerySet[Vote]:
    return VOTES.filter(league=league, state=Vote.State.OPEN).order_by("closes_at", "id")
