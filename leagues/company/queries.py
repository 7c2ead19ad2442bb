"""What a change of the company's settings would come to, and whom it would reach."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from leagues.company.rules import out_of_reach
from leagues.models import Company, Game, League, Round, Season, Standing
from leagues.rules.games import GameStatus
from leagues.rules.qualifying import Qualifying
from leagues.rules.weeks import WEEK, monday_of

SAMPLE_SIZES = (5, 9, 14, 20, 30, 45, 80)


@dataclass(frozen=True)
class Reach:
    """The rounds that have not ended, by what a change does to them."""

    under_way: list[Round]
    waiting: list[Round]
    """Opened but not begun, soonest first. These take the change."""
    too_short: list[Round]
    """Those of `waiting` that could not meet its minimums, and so keep their own."""


def reach_of(company: Company) -> Reach:
    today = company.today
    games = Game.objects.filter(season__round=OuterRef("pk")).exclude(status=GameStatus.WITHDRAWN)
    awarded = Season.objects.filter(round=OuterRef("pk"), seats_awarded=True)
    rounds = Round.objects.filter(ends_on__gte=today).order_by("starts_on")
    waiting = list(rounds.filter(~Exists(games), ~Exists(awarded), starts_on__gt=today))
    return Reach(
        under_way=[each for each in rounds if each not in waiting],
        waiting=waiting,
        too_short=[each for each in waiting if _is_too_short(each, company)],
    )


def _is_too_short(round_: Round, company: Company) -> bool:
    return any(out_of_reach(company.weekly, company.qualifying_rule, round_.length_in_weeks))


def next_free_monday(company: Company) -> date:
    latest, today = Round.objects.first(), company.today
    return max(monday_of(today), monday_of(latest.ends_on + WEEK) if latest else date.min)


def departing() -> QuerySet[League]:
    """The pubs' leagues that have some setting of their own."""
    leagues = League.objects.feeding_finals().exclude(status=League.Status.LEFT)
    own = ~Q(departures=[]) | Q(has_own_places=True)
    return leagues.filter(own).select_related("venue__region")


@dataclass(frozen=True)
class SeatsToday:
    """What a rule would make of the latest round's standings."""

    round: Round
    leagues: int
    qualifiers: int
    qualifiers_before: int
    too_few_games: int
    """Players in those standings who have not yet played the games that the rule needs."""


def seats_today(rule: Qualifying, before: Qualifying) -> SeatsToday | None:
    """Among the leagues that follow the company. None until there are standings."""
    rows = Standing.objects.filter(season__league__has_own_places=False)
    round_ = Round.objects.filter(Exists(rows.filter(season__round=OuterRef("pk")))).first()
    if round_ is None:
        return None
    by_season = rows.filter(season__round=round_).values("season").annotate(players=Count("pk"))
    tables = list(
        by_season.annotate(
            enough=Count("pk", filter=Q(played__gte=rule.min_games)),
            enough_before=Count("pk", filter=Q(played__gte=before.min_games)),
        )
    )
    return SeatsToday(
        round_,
        leagues=len(tables),
        qualifiers=sum(min(rule.seats(t["players"]), t["enough"]) for t in tables),
        qualifiers_before=sum(min(before.seats(t["players"]), t["enough_before"]) for t in tables),
        too_few_games=sum(t["players"] - t["enough"] for t in tables),
    )
