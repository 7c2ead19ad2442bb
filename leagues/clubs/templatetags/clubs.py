"""What other pages show of a club, and what its own pages ask of their rows."""

from dataclasses import dataclass

from django import template
from django.db.models import QuerySet

from leagues import access
from leagues.clubs.models import Club, Reply, Vote
from leagues.clubs.queries import honours
from leagues.clubs.queries.clubs import CLUB_FEATURES
from leagues.clubs.queries.fixtures import FixtureRow, coming_up, fixture_of, fixtures_of
from leagues.clubs.queries.votes import Count, open_votes
from leagues.models import Game, League, Player, RosterEntry, Season
from pubpoker.shared.phrases import money
from scoring.scheme import Feature

register = template.Library()


@dataclass(frozen=True)
class Glance:
    league: League
    next: FixtureRow | None
    votes: list[Count]


@dataclass(frozen=True)
class GameNotes:
    changes: list[Vote]
    fellows: list[honours.Fellowship]


@register.filter
def has_club_pages(row: League | Season) -> bool:
    return bool(row.book.features & CLUB_FEATURES)


@register.simple_tag
def shown_club(league: League) -> Club | None:
    """It costs no query for a rule book with no club."""
    return (
        Club.objects.filter(league=league, shown=True).first() if has_club_pages(league) else None
    )


@register.simple_tag
def club_at_a_glance(league: League) -> Glance | None:
    return _glance(league) if shown_club(league) else None


@register.simple_tag
def clubs_run_by(reader: access.Reader) -> list[Glance]:
    shown = access.organised_by(reader).filter(club__shown=True)
    return [_glance(each) for each in shown if has_club_pages(each)]


@register.simple_tag
def game_notes(game: Game) -> GameNotes | None:
    if Feature.HONOURS not in game.season.book.features or not shown_club(game.league):
        return None
    fixture = fixture_of(game, fixtures_of(game.season))
    agreed = game.league.votes.filter(kind=Vote.Kind.MATCH_CHANGE, state=Vote.State.PASSED)
    return GameNotes(
        list(agreed.filter(fixture=fixture)) if fixture and fixture.pk else [],
        [each for each in honours.fellows(game.league) if each.game == game.pk],
    )


@register.simple_tag
def honours_of(
    player: Player, leagues: QuerySet[League]
) -> list[tuple[League, bool, list[honours.Mention]]]:
    """In each club that shows itself: whether they are a fellow, and their places in the Hall."""
    found = []
    for league in leagues.filter(club__shown=True, roster__player=player):
        if Feature.HONOURS in league.book.features:
            fellow = any(each.entry.player == player for each in honours.fellows(league))
            mentions = [each for each in honours.hall_of_fame(league) if each.player == player]
            found += [(league, fellow, mentions)] if fellow or mentions else []
    return found


@register.filter
def reply_of(row: FixtureRow, entry: RosterEntry) -> Reply | None:
    return next((each for each in row.replies if each.entry_id == entry.pk), None)


@register.filter
def awaits(count: Count, entry: RosterEntry) -> bool:
    ballot = count.ballot_of(entry)
    return bool(ballot and not ballot.voted and count.vote.takes_ballots)


@register.filter
def signed_money(pence: int) -> str:
    return f"{'−' if pence < 0 else '+' if pence else ''}{money(abs(pence))}"


@register.filter
def unsigned_money(pence: int) -> str:
    return money(abs(pence))


def _glance(league: League) -> Glance:
    ahead = [each for each in coming_up(league, league.today, 3) if not each.fixture.cancelled]
    return Glance(league, ahead[0] if ahead else None, [Count(each) for each in open_votes(league)])
