"""Planning the final of a season that feeds no other. From its award on, it is like any final."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from finals.models import Final, SeatEvent
from finals.queries.entrants import in_live_game
from finals.queries.season_finals import stacks_at
from finals.rules.stacks import stack_formula
from finals.services import planning
from finals.services.locking import lock_final
from finals.services.moves import raise_revisions_of
from finals.services.plan_checks import alters, causes_to_keep, fixed_once_played
from leagues.company.rules import changed_qualifying
from leagues.live.models import SpareLink, Tournament
from leagues.models import Player, Season
from leagues.rules.qualifying import Qualifying
from leagues.services.locking import lock_season
from pubpoker.accounts.models import User
from pubpoker.outbox.services import queue_mail
from pubpoker.shared.phrases import points
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.formula.parsing import FormulaError

MAX_PAID_PLACES = 50
HUNDREDTH = Decimal("0.01")
FEEDS_FINALS = "This league plays for seats at the regionals, so it has no final of its own."


@transaction.atomic
def plan_season_final(
    season: Season,
    *,
    actor: User,
    held_on: date,
    qualifying: Mapping[str, Any] | None = None,
    **fields: Any,
) -> Final:
    """A season pot goes to the winner, unless `payouts` shares it."""
    season = lock_season(season.pk)
    if season.round_id or season.league.feeds_finals:
        raise Refused(Problem("feeds_finals", FEEDS_FINALS, conflict=True))
    if Final.objects.filter(season=season).exists():
        raise Refused(Problem("already_planned", "This season has its final.", conflict=True))
    final = Final(kind=Final.Kind.SEASON, season=season)
    usual = {"name": default_name(season), "payouts": [Decimal(100)] if has_pot(season) else []}
    _set_qualifying(season, qualifying or {})
    planning.save_final(final, _checked(final, season, usual | fields | {"held_on": held_on}))
    refuse_if(_stack_problems(final))
    raise_revisions_of(final.seasons)
    planning.PLANNED.record(actor, league=season.league, subject=final)
    return final


@transaction.atomic
def change_season_final(
    final: Final, *, actor: User, qualifying: Mapping[str, Any] | None = None, **fields: Any
) -> Final:
    """Who qualifies is fixed by the award, and the stacks and prizes by the result."""
    final = lock_final(final)
    season = final.seasons.get()
    if _set_qualifying(season, qualifying or {}):
        raise_revisions_of(final.seasons)
        planning.CHANGED.record(actor, league=season.league, subject=final, fields="who qualifies")
    final = planning.change_final(final, actor=actor, **_checked(final, season, fields))
    refuse_if(_stack_problems(final))
    return final


@transaction.atomic
def delete_final(final: Final, *, actor: User) -> None:
    """Any that is unused. A season's own takes its seats and its rule for who qualifies with it."""
    final = lock_final(final)
    refuse_if(causes_to_keep(final))
    if season := final.season:
        _tell_holders(final, season)
        _delete_seats(final, season)
        season.take_qualifying(Qualifying())
        season.seats_awarded = False
        season.save(update_fields=["qualifying", "qualifying_places", "seats_awarded"])
    planning.delete_unused(final, actor=actor)


def _tell_holders(final: Final, season: Season) -> None:
    holders = final.offers.holding().select_related("player__account")
    addresses = [each.player.address for each in holders if each.player.address]
    queue_mail(f"called_off:{final.pk}", addresses, "final_called_off", season=season.pk)


def _delete_seats(final: Final, season: Season) -> None:
    """With the draws that settled them, and any live game whose result was taken back."""
    SeatEvent.objects.filter(seat__final=final).delete()
    final.offers.all().delete()
    final.seats.all().delete()
    final.qualifications.all().delete()
    season.draws.all().delete()
    Tournament.objects.filter(final=final.pk).delete()
    SpareLink.objects.filter(final=final.pk).delete()


def default_name(season: Season) -> str:
    return f"{season.league.name} final, {season.name}"


def has_pot(season: Season) -> bool:
    return season.book.money.season_pot_pence > 0


def _set_qualifying(season: Season, changes: Mapping[str, Any]) -> bool:
    """Whether that changed its rule."""
    rule = changed_qualifying(season.qualifying_rule, changes)
    if rule == season.qualifying_rule:
        return False
    if season.seats_awarded:
        detail = "The seats have been awarded, so that is fixed. Give an extra seat instead."
        raise Refused(Problem("seats_awarded", detail, "qualifying", conflict=True))
    season.take_qualifying(rule, season.standings.count())
    season.save(update_fields=["qualifying", "qualifying_places"])
    return True


def _checked(final: Final, season: Season, fields: dict[str, Any]) -> dict[str, Any]:
    """The same fields, with the percentages as they are stored."""
    if "payouts" in fields:
        shares = fields["payouts"]
        if shares != list(map(Decimal, final.payouts)):
            refuse_if(_payout_problems(season, shares))
        fields = fields | {"payouts": [points(each) for each in shares]}
    if alters(fields, final, "stack_formula") and in_live_game(final):
        detail = "The chips have been dealt. To change them, first abandon the live game."
        raise Refused(Problem("final_started", detail, "stack_formula", conflict=True))
    if formula := fields.get("stack_formula"):
        try:
            stack_formula(formula)
        except FormulaError as error:
            raise Refused(
                Problem("bad_formula", error.located_in(formula), "stack_formula")
            ) from error
    refuse_if(
        fixed_once_played(name)
        for name in ("payouts", "stack_formula")
        if final.played and alters(fields, final, name)
    )
    return fields


def _payout_problems(season: Season, shares: Sequence[Decimal]) -> Iterator[Problem]:
    if not shares:
        return
    if not has_pot(season):
        yield Problem("no_pot", "This season's scheme puts nothing in a season pot.", "payouts")
    elif len(shares) > MAX_PAID_PLACES or not all(
        0 < each <= 100 and not each % HUNDREDTH for each in shares
    ):
        detail = f"Give up to {MAX_PAID_PLACES} percentages, from 0.01 to 100, to two places."
        yield Problem("invalid", detail, "payouts")
    elif (total := sum(shares, Decimal(0))) != 100:
        yield Problem("invalid", f"These make {points(total)}, and must make 100.", "payouts")


def _stack_problems(final: Final) -> Iterator[Problem]:
    if failed := next((each for each in stacks_at(final) if not each.chips), None):
        yield failed.problem(Player.objects.get(pk=failed.player).name, "stack_formula")
