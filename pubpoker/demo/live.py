"""A game that is in play as the demo opens, for the phone's page and the TV."""

from random import Random

from django.utils import timezone

from leagues.access import organised_by
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.rules.actions import Knockout, Out, Timing
from leagues.live.rules.clock import Press
from leagues.live.services.drawing import start_tournament
from leagues.live.services.playing import act
from leagues.models import Season, Week
from leagues.queries.bans import unavailable
from leagues.rules.weeks import monday_of
from pubpoker.demo.accounts import Cast
from scoring.scheme import Feature

ENTRANTS = 14
KNOCKOUTS = 3


def make_up(cast: Cast, random: Random) -> None:
    """At a pub of the organiser's that still owes this week's game, if there is one."""
    seasons = Season.objects.filter(league__in=organised_by(cast.organiser))
    today = timezone.localdate()
    running = seasons.filter(starts_on__lte=today, ends_on__gte=today).order_by("league__name")
    owed = running.filter(weeks__starts_on=monday_of(today), weeks__outcome=Week.Outcome.PENDING)
    season = owed.first() or next(each for each in running if _takes_any_day(each))
    competition, barred = SeasonAdapter(season), unavailable(season.league, season.today)
    free = [each.id for each in competition.candidates(cast.organiser) if each.id not in barred]
    players = random.sample(free, min(ENTRANTS, len(free)))
    tournament = start_tournament(competition, players, actor=cast.organiser).tournament
    for press in (Press.NEXT, Press.NEXT, Press.START):
        act(tournament, Timing(press), actor=cast.organiser)
    for _ in range(KNOCKOUTS):
        knockout = Knockout((Out(players.pop(), random.choice(players)),))
        act(tournament, knockout, actor=cast.organiser)


def _takes_any_day(season: Season) -> bool:
    return not season.book.features & {Feature.WEEKS, Feature.NIGHTS, Feature.MOVES}
