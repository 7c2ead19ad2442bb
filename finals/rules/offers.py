"""An offer's states, and how long it stays open."""

from datetime import datetime, timedelta
from enum import StrEnum

from finals.rules.parameters import FinalsParameters

REMINDER_BEFORE_EXPIRY = timedelta(hours=48)
REMINDER_BEFORE_FINAL = timedelta(days=7)
QUIET_AFTER_OFFER = timedelta(hours=24)


class OfferState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CARRIED = "carried"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"


HOLDING = (OfferState.OPEN, OfferState.ACCEPTED)
"""Silence loses no seat, so an open offer holds one as surely as an accepted one."""


def expiry(
    offered_at: datetime,
    reply_by: datetime | None,
    starts_at: datetime,
    parameters: FinalsParameters,
) -> datetime | None:
    """The first instant that is too late. A late offer still gets its hours, up to the start."""
    if reply_by is None or offered_at >= starts_at:
        return None
    return max(reply_by, min(offered_at + timedelta(hours=parameters.hours_to_answer), starts_at))


def reminder_time(
    offered_at: datetime, expires_at: datetime | None, starts_at: datetime
) -> datetime | None:
    """None where a reminder would follow too hard on the offer, or come too late to help."""
    due = expires_at - REMINDER_BEFORE_EXPIRY if expires_at else starts_at - REMINDER_BEFORE_FINAL
    due = max(due, offered_at + QUIET_AFTER_OFFER)
    return due if due < (expires_at or starts_at) else None
