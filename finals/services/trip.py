"""The trip: who travels, who is paid, and whose eligibility is fixed."""

from collections.abc import Collection

from django.db import transaction

from finals.models import Championship, Eligibility
from finals.queries.trip import trip_of
from finals.rules.trip import CashReason
from finals.services.locking import lock_championship, refuse_if_played
from leagues.models import Player
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.problems import Problem, Refused

TRAVEL_SET = Action("trip.travel", "recorded that {player} {plan} for {championship}")
PAYMENT_SET = Action("trip.payment", "marked the cash for {player} in {championship} as {state}")


@transaction.atomic
def set_travelling(
    championship: Championship, player: Player, travels: bool, *, actor: User
) -> None:
    """Someone who cannot travel gives up the holiday and the seat, and nobody inherits them."""
    championship = lock_championship(championship.pk)
    if player.pk not in {each.player for each in trip_of(championship).holidays}:
        raise Refused(Problem("no_holiday", f"{player} has not won the trip.", "player"))
    refuse_if_played(championship.trip_final)
    if travels:
        changed = bool(championship.staying_home.filter(player=player).delete()[0])
    else:
        _, changed = championship.staying_home.get_or_create(player=player)
    if changed:
        plan = "will travel" if travels else "cannot travel"
        TRAVEL_SET.record(actor, player=player, championship=championship, plan=plan)


@transaction.atomic
def set_paid(
    championship: Championship,
    player: Player,
    reason: CashReason,
    paid: bool,
    *,
    actor: User,
    number: int = 1,
) -> None:
    """A payment stays on record even if a correction later means that it was not due."""
    championship = lock_championship(championship.pk)
    if paid:
        owed = {
            (each.player, each.reason, each.number): each.pence
            for each in trip_of(championship).cash_due
        }
        if (pence := owed.get((player.pk, reason, number))) is None:
            raise Refused(Problem("not_due", f"No such payment is due to {player}.", conflict=True))
        _, changed = championship.payments.get_or_create(
            player=player, reason=reason, number=number, defaults={"pence": pence}
        )
    else:
        payment = championship.payments.filter(player=player, reason=reason, number=number)
        changed = bool(payment.delete()[0])
    if changed:
        state = "paid" if paid else "not paid"
        PAYMENT_SET.record(actor, player=player, championship=championship, state=state)


def freeze_eligibility(championship: Championship, only: Collection[str] | None = None) -> None:
    trip = trip_of(championship)
    young = {each.player for each in trip.cash if each.reason == CashReason.UNDER_AGE}
    for each in trip.holidays:
        if only is None or each.player in only:
            championship.eligibilities.update_or_create(
                player_id=each.player,
                defaults={"under_age": each.player in young, "barred": each.barred},
            )


def unfreeze_eligibility(championship: Championship) -> None:
    """An erased player's stays, as their birth date is gone."""
    Eligibility.objects.filter(championship=championship, player__erased_on=None).delete()
