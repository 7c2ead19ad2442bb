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
    votes: int | None
    """None until the vote is decided."""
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

        def option(choice: str, label: str, entry: RosterEntry | None = None) -> Option:
            # A running count would give away each ballot as it arrived.
            return Option(choice, label, counts[choice] if self.vote.decided else None, entry)

        if self.vote.kind != Vote.Kind.ELECTION:
            return [option(YES, "For"), option(NO, "Against")]
        options = [
            option(each.pk, each.entry.player.name, each.entry)
            for each in self.vote.candidates.all()
        ]
        if self.vote.threshold != Threshold.MOST:
            options.append(option(NO, "Nobody"))
        return options

    @property
    def choices(self) -> list[str]:
        return [each.choice for each in self.options]

    @property
    def needed(self) -> int:
        """Where the most votes win, the leader's count is as secret as the rest."""
        secret = self.vote.threshold == Threshold.MOST and not self.vote.decided
        return 0 if secret else self.tally.needed

    @property
    def others_have_voted(self) -> bool:
        """Anyone but whoever asked."""
        ballots = self.vote.ballots.all()
        return any(each.voted and each.entry_id != self.vote.asked_by_id for each in ballots)

    @property
    def can_be_withdrawn(self) -> bool:
        return self.vote.takes_ballots and not (self.others_have_voted and self.is_settled)

    @property
    def withdrawal_forfeits(self) -> RosterEntry | None:
        """Or whoever asked to move a night could wait to see how the vote went."""
        at_stake = self.vote.kind == Vote.Kind.NIGHT_MOVE and self.others_have_voted
        return self.vote.asked_by if at_stake else None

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
