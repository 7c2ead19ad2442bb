"""Awarding the leagues' seats at regionals, or at a season's own final."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import Max

from finals.models import Choice, Draw, Final, Qualification, Seat, SeatEvent
from finals.queries.awards import AwardPlan, PlannedSeason, plan_award
from finals.queries.published import regional_for
from finals.queries.standings import current_windows, draws_of
from finals.rules.qualifying import Grant
from finals.rules.seats import Step
from finals.services.locking import FINALS, authorise, lock_final, refuse_if_played
from finals.services.moves import SeatMoves, raise_revisions_of
from finals.services.passing import refill_league, retry_draws, settle_overdue
from leagues.models import Player, Season
from leagues.services.locking import read_again
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused

AWARDED = Action("regional.awarded", "awarded {seats} at {final}, from {leagues}")
DRAWN = Action("regional.drawn", "recorded a draw in {league} for its seats")
CHOSEN = Action("regional.chosen", "chose that {player} keeps the seat from {league}")
LIST_SET = Action("regional.list", "{change} the list of {final}")
LEAGUES_AT_A_TIME = 200
"""A whole nation's seats, offers and mail are too much to hold at once."""


@transaction.atomic
def award_seats(
    regionals: Sequence[Final],
    *,
    actor: User,
    override: Override = NO_OVERRIDE,
    only: Sequence[str] | None = None,
) -> AwardPlan:
    """Award each league that is ready, at one regional or several of a round. It can repeat."""
    if len({each.round_id or each.pk for each in regionals}) != 1:
        raise Refused(Problem("invalid", "Choose the regionals of one round."))
    authorise(override, regionals[0], actor)
    settle_overdue(lock_final(regionals[0]))
    plan = plan_award(list(FINALS.filter(pk__in=[each.pk for each in regionals])), override, only)
    if any(each.regional.season_id and not each.window for each in plan.ready):
        detail = "Nobody qualifies yet. Wait for more results, or change who qualifies."
        raise Refused(Problem("seats_nobody", detail, conflict=True))

    qualifications = Qualification.objects.bulk_create(
        Qualification(
            regional=each.regional,
            season=each.season,
            standings=msgspec.to_builtins(each.window),
            revision=each.season.revision,
            overridden=list(each.overridden),
        )
        for each in plan.ready
    )
    awarded = Season.objects.filter(pk__in=[each.season.pk for each in plan.ready])
    awarded.update(seats_awarded=True)
    granted, moved = list(zip(plan.ready, qualifications, strict=True)), set()
    for start in range(0, len(granted), LEAGUES_AT_A_TIME):
        moved |= _grant_all(granted[start : start + LEAGUES_AT_A_TIME])
    retry_draws(regionals[0], moved, SeatMoves())
    for regional in {each.regional for each in plan.ready}:
        _record(
            regional, [each for each in plan.ready if each.regional == regional], actor, override
        )
    return plan


@transaction.atomic
def record_draw(season: Season, order: Sequence[Player], *, actor: User) -> list[SeatEvent]:
    """Put players who share a rank in order. Any seat that waited on that is offered at once."""
    regional = lock_final(regional_of(season))
    refuse_if_played(regional)
    settle_overdue(regional)
    season = read_again(Season.objects.select_related("league"), season.pk)
    qualification = Qualification.objects.filter(season=season).first()
    rules = regional.rules
    window = qualification.window if qualification else current_windows([season], rules)[season.pk]
    ids = [player.pk for player in order]
    ranks = {row.rank for row in window if row.player in ids}
    if len(ids) < 2 or len(ranks) != 1 or sum(row.player in ids for row in window) != len(ids):
        detail = "List each player in the draw once. They must share a rank that the seats reach."
        raise Refused(Problem("not_tied", detail, "order"))
    if tuple(ids) in draws_of([season.pk]).get(season.pk, ()):
        return []
    number = season.draws.aggregate(last=Max("number", default=0))["last"] + 1
    # An earlier draw for this rank is replaced whole, as two draws cannot be compared.
    season.draws.filter(player__in=[row.player for row in window if row.rank in ranks]).delete()
    Draw.objects.bulk_create(
        Draw(season=season, player=player, number=number, position=position)
        for position, player in enumerate(order, 1)
    )
    raise_revisions_of(Season.objects.filter(pk=season.pk))
    DRAWN.record(actor, league=season.league)
    moves = SeatMoves()
    if qualification:
        refill_league(qualification, moves)
    return moves.events


@transaction.atomic
def choose_seat(player: Player, season: Season, *, actor: User) -> None:
    """Say which league's seat a player keeps, when rank and points cannot."""
    regional = lock_final(regional_of(season))
    if not season.standings.filter(player=player).exists():
        raise Refused(Problem("invalid", f"{player} is not in that league's standings.", "season"))
    if not Choice.objects.filter(player=player, season=season).exists():
        Choice.objects.update_or_create(
            round=regional.round, player=player, defaults={"season": season}
        )
        CHOSEN.record(actor, league=season.league, player=player)


@transaction.atomic
def set_list_closed(regional: Final, closed: bool, *, actor: User) -> None:
    regional = lock_final(regional)
    refuse_if_played(regional)
    if regional.list_closed != closed:
        Final.objects.filter(pk=regional.pk).update(list_closed=closed)
        raise_revisions_of(regional.seasons)
        LIST_SET.record(actor, final=regional, change="closed" if closed else "reopened")


def regional_of(season: Season) -> Final:
    if regional := regional_for(season):
        return regional
    raise Refused(Problem("no_regional", "That season has no regional yet.", conflict=True))


def _grant_all(granted: Sequence[tuple[PlannedSeason, Qualification]]) -> set[str]:
    """Returns the players whom these leagues' seats reached or passed over."""
    moves = SeatMoves()
    for entrant, qualification in granted:
        for grant in entrant.grants:
            _grant(grant, qualification, moves)
    return {each.player_id for each in moves.save() if each.player_id}


def _grant(grant: Grant, qualification: Qualification, moves: SeatMoves) -> None:
    won_by, goes_to = grant.won_by, grant.goes_to
    seat = Seat(
        final=qualification.regional, qualification=qualification, first_awarded=bool(goes_to)
    )
    if won_by:
        moves.note(seat, Step.WON, won_by.player, won_by.rank)
    if won_by and won_by != goes_to:
        moves.note(seat, Step.PASSED_OVER, won_by.player)
    if goes_to and won_by != goes_to:
        moves.note(seat, Step.PASSED, goes_to.player, goes_to.rank)
    if goes_to:
        moves.offer(seat, goes_to.player, qualification.season.league_id)
    else:
        moves.leave_empty(seat, Seat.State.LAPSED)


def _record(
    regional: Final, entrants: Sequence[PlannedSeason], actor: User, override: Override
) -> None:
    seats = sum(bool(grant.goes_to) for each in entrants for grant in each.grants)
    overridden = {code for each in entrants for code in each.overridden}
    AWARDED.record(
        actor,
        final=regional,
        league=regional.league,
        seats=counted(seats, "seat"),
        leagues=counted(len(entrants), "league"),
        overridden=overridden,
        reason=override.reason if overridden else "",
    )
