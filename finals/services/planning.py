"""Championships, their finals and their managers."""

from copy import copy
from datetime import date
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from finals.access import require_governor
from finals.models import Award, Championship, Final, Manager, Offer
from finals.rules.book import FinalsParameters
from finals.rules.qualifying import AwardKind
from finals.rules.seats import OfferState
from finals.rules.stages import Month, Slot, position_among
from finals.services.locking import (
    FINALS,
    lock_championship,
    lock_final,
    lock_with_seasons,
    refuse_if_closed,
)
from finals.services.moves import queue_offer_mail, raise_revisions_of, set_deadlines
from finals.services.passing import settle_overdue
from finals.services.plan_checks import (
    already_carried_from,
    alters,
    causes_to_keep,
    check_fields,
    numbers_fixed,
    out_of_order,
    refuse_if_fixed,
)
from finals.services.results import seat_label, write_awards
from finals.services.trip_plans import fit_to_trip, trip_fields
from leagues.models import Company, Region, Round, Season
from leagues.services.locking import lock_calendar, read_again
from leagues.services.persistence import delete_unless_used, save_fields
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for, send_invitation
from pubpoker.audit.services import Action
from pubpoker.ids import new_id
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused, refusals_about, refuse_if

PLANNED = Action("finals.planned", "planned {subject}")
CHANGED = Action("finals.changed", "changed {subject}: {fields}")
DELETED = Action("finals.deleted", "deleted the unused {name}")
MANAGER_ADDED = Action("manager.added", "made {user} a manager of {subject}")
MANAGER_REMOVED = Action("manager.removed", "removed {user} as a manager of {subject}")

SHAPE = ("name", "carries_over")
"""What head office can change about a final, and its managers cannot."""


@transaction.atomic
def plan_championship(
    *, actor: User, name: str, parameters: dict[str, Any] | None = None, **trip: Any
) -> Championship:
    """It has a trip if that has a first day, and the book's unless that has a name or a place."""
    championship = Championship(currency=Company.current().currency)
    _save_championship(championship, {"name": name, "parameters": parameters or {}, **trip})
    fit_to_trip(championship, Championship())
    PLANNED.record(actor, subject=championship)
    return championship


@transaction.atomic
def plan_by_the_book(
    *, actor: User, november: date, may: date, holidays: int, **fields: Any
) -> Championship:
    """The book's two nationals and its trip, in one step."""
    championship = plan_championship(actor=actor, **fields)
    for month, held_on in {Month.NOVEMBER: november, Month.MAY: may}.items():
        with refusals_about(month.value):
            plan_national(
                championship, actor=actor, month=month.value, held_on=held_on, holidays=holidays
            )
    return championship


@transaction.atomic
def change_championship(
    championship: Championship, *, actor: User, holidays: int | None = None, **fields: Any
) -> Championship:
    """`holidays` is for each of its nationals, if it is gaining a trip."""
    championship = lock_with_seasons(championship.pk)
    if fields.get("trip_starts_on", championship.trip_starts_on) != championship.trip_starts_on:
        refuse_if_closed(championship, "trip_starts_on")  # It decided who was old enough.
    before = copy(championship)
    if changed := _save_championship(championship, fields):
        refuse_if(numbers_fixed(championship, before))
        fit_to_trip(championship, before, holidays)
        for national in championship.nationals:
            refuse_if(out_of_order(national, "trip_starts_on"))
        raise_revisions_of(_seasons_of(championship))
        CHANGED.record(actor, subject=championship, fields=changed)
    return championship


@transaction.atomic
def plan_national(
    championship: Championship, *, actor: User, held_on: date, month: str = "", **fields: Any
) -> Final:
    """It takes its turn by its date. A `month` gives it the book's name and carry-over."""
    championship = lock_championship(championship.pk)
    if month:
        fields = _by_the_book(championship, month) | fields
    refuse_if_closed(championship)
    planned = list(championship.nationals)
    position = position_among(
        [Slot(each.held_on, each.month) for each in planned], Slot(held_on, month)
    )
    if position:
        refuse_if(already_carried_from(planned[position - 1]))
    national = Final(championship=championship, kind=Final.Kind.NATIONAL, month=month)
    planned.insert(position, national)
    for number, each in enumerate(planned, 1):
        each.position = number
    Final.objects.bulk_update([each for each in planned if each is not national], ["position"])
    save_final(national, {"name": "", "holidays": None, "held_on": held_on, **fields})
    PLANNED.record(actor, subject=national)
    return national


@transaction.atomic
def plan_regional(
    *, actor: User, region: Region, round_: Round, national: Final, held_on: date, **fields: Any
) -> Final:
    lock_calendar()  # A round's regionals may not be split between two championships.
    lock_championship(national.in_championship.pk, [round_.pk])
    national = read_again(FINALS, national.pk)
    if round_.finals.filter(region=region).exists():
        detail = f"{region} already has its regional for {round_}."
        raise Refused(Problem("already_planned", detail, "region", conflict=True))
    if other := round_.finals.exclude(championship=national.championship_id).first():
        detail = f"{round_} belongs to the championship {other.championship}."
        raise Refused(Problem("other_championship", detail, "national", conflict=True))
    regional = Final(
        championship=national.championship, kind=Final.Kind.REGIONAL, region=region, round=round_
    )
    name = f"The {region} regional, {round_}"
    save_final(regional, {"name": name, "national": national, "held_on": held_on, **fields})
    raise_revisions_of(regional.seasons)
    PLANNED.record(actor, subject=regional)
    return regional


@transaction.atomic
def plan_regionals(*, actor: User, round_: Round, **fields: Any) -> list[Final]:
    """One for each region that has a season in the round, and no regional yet."""
    regions = Region.objects.filter(pk__in=round_.seasons.values("region"))
    return [
        plan_regional(actor=actor, region=region, round_=round_, **fields)
        for region in regions.exclude(finals__round=round_)
    ]


@transaction.atomic
def change_final(final: Final, *, actor: User, **fields: Any) -> Final:
    """A new date or reply-by time moves the expiry of every open offer."""
    if "name" in fields and final.championship_id:  # The seasons that lead to it may show that.
        lock_with_seasons(final.championship_id)
    final = lock_final(final)
    settle_overdue(final)
    if any(alters(fields, final, each) for each in SHAPE):
        require_governor(final, actor)
    refuse_if_fixed(final, fields)
    before = copy(final)
    if changed := save_final(final, fields):
        if before.reply_by != final.reply_by or before.starts_at != final.starts_at:
            _move_expiries(final)
        moved = (before.starts_at, before.place) != (final.starts_at, final.place)
        if moved and not final.played and final.starts_at > timezone.now():
            queue_offer_mail(list(final.offers.holding()), "offer_moved", occasion=new_id())
        if before.name != final.name and final.championship:
            seats = Award.objects.filter(regional__national=final, kind=AwardKind.SEAT)
            seats.update(label=seat_label(final))
            raise_revisions_of(_seasons_of(final.championship))
        if before.national_id != final.national_id:
            final.seats_won.update(final=final.national_id)  # Left by a result taken back.
        if final.played and before.prizes != final.prizes:
            write_awards(final, afresh=False)
        raise_revisions_of(final.seasons)
        CHANGED.record(actor, league=final.league, subject=final, fields=changed)
        settle_overdue(final)  # A ban may cover the new day.
    return final


@transaction.atomic
def delete_unused(row: Championship | Final, *, actor: User) -> None:
    if isinstance(row, Final):
        row = lock_final(row)
        refuse_if(causes_to_keep(row))
    else:
        lock_with_seasons(row.pk)
    raise_revisions_of(row.seasons if isinstance(row, Final) else _seasons_of(row))
    delete_unless_used(row, str(row._meta.verbose_name))
    DELETED.record(actor, league=row.league if isinstance(row, Final) else None, name=row.name)


@transaction.atomic
def add_manager(subject: Region | Final, email: str, *, actor: User) -> tuple[Manager, bool]:
    user = account_for(email)
    manager, added = subject.managers.get_or_create(user=user)
    if added:
        MANAGER_ADDED.record(actor, user=user, subject=subject)
        what = f"the {subject} region" if isinstance(subject, Region) else subject.name
        send_invitation(user, "invitation", actor=actor, role=f"a manager of {what}")
    return manager, added


@transaction.atomic
def remove_manager(manager: Manager, *, actor: User) -> None:
    subject = manager.region or manager.final
    if subject and Manager.objects.filter(pk=manager.pk).delete()[0]:
        MANAGER_REMOVED.record(actor, user=manager.user, subject=subject)


def _by_the_book(championship: Championship, month: str) -> dict[str, Any]:
    if month not in list(Month):
        raise Refused(Problem("invalid", "Choose one of the book's months, or none.", "month"))
    if championship.nationals.filter(month=month).exists():
        detail = f"{championship} already has its {month.title()} national."
        raise Refused(Problem("already_planned", detail, "month", conflict=True))
    return {"name": Month(month).national_name, "carries_over": Month(month).carries_over}


def _move_expiries(final: Final) -> None:
    if final.played:
        return
    offers, now = list(final.offers.filter(state=OfferState.OPEN)), timezone.now()
    for offer in offers:
        set_deadlines(offer, final)
    if lost := sum(bool(each.expires_at and each.expires_at <= now) for each in offers):
        detail = f"That time has passed, so {counted(lost, 'player')} would lose a seat unwarned."
        raise Refused(Problem("reply_by_passed", detail, "reply_by"))
    Offer.objects.bulk_update(offers, ["expires_at", "remind_at"])


def _seasons_of(championship: Championship) -> QuerySet[Season]:
    return Season.objects.filter(round__in=championship.finals.values("round"))


def _save_championship(championship: Championship, fields: dict[str, Any]) -> str:
    if "parameters" in fields:
        try:
            rules = msgspec.convert(fields["parameters"], FinalsParameters)
        except msgspec.ValidationError as error:
            raise Refused(Problem("invalid", str(error), "parameters")) from error
        fields = {**fields, "parameters": msgspec.to_builtins(rules)}
    return save_fields(championship, fields | trip_fields(championship, fields))


def save_final(final: Final, fields: dict[str, Any]) -> str:
    if final._state.adding and final.championship_id:
        final.time_zone = final.time_zone or Company.current().time_zone
    refuse_if(check_fields(final, fields))
    changed = save_fields(final, fields)
    refuse_if(out_of_order(final, "held_on"))
    if final.reply_by and final.reply_by > final.starts_at:
        raise Refused(Problem("invalid", "Answers are needed before the final starts.", "reply_by"))
    return changed
