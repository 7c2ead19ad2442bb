"""An offer's states and deadlines, and a seat's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from finals.rules.book import FinalsParameters
from pubpoker.shared.phrases import ordinal

REMINDER_BEFORE_EXPIRY = timedelta(hours=48)
REMINDER_BEFORE_FINAL = timedelta(days=7)
QUIET_AFTER_OFFER = timedelta(hours=24)
_AFTER_CORRECTION = "moved by a correction on {on} to the player who is now {place}"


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


class Step(StrEnum):
    WON = "won"
    ADDED = "added"
    PASSED_OVER = "passed_over"
    PASSED = "passed"
    GIVEN = "given"
    ACCEPTED = "accepted"
    REOPENED = "reopened"
    DECLINED = "declined"
    EXPIRED = "expired"
    CARRIED = "carried"
    WITHDRAWN = "withdrawn"
    CORRECTED = "corrected"
    TAKEN_BACK = "taken_back"
    RESTORED = "restored"
    NEEDS_DRAW = "needs_draw"
    NEEDS_ORDER = "needs_order"
    NEEDS_REVIEW = "needs_review"
    NEEDS_RESULT = "needs_result"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class HistoryEntry:
    step: Step
    on: date
    place: int | None = None
    carried_to: str = ""


_WORDS = {
    Step.WON: "won by coming {place} at {origin}",
    Step.ADDED: "added by {by} on {on}",
    Step.PASSED_OVER: "not available to them",
    Step.PASSED: "passed to {place}",
    Step.GIVEN: "offered by {by} on {on}",
    Step.ACCEPTED: "accepted on {on}",
    Step.REOPENED: "yet to be answered",
    Step.DECLINED: "declined on {on}",
    Step.EXPIRED: "unanswered by {on}",
    Step.CARRIED: "carried over to {to} on {on}",
    Step.WITHDRAWN: "released on {on}",
    Step.CORRECTED: "taken back after a correction on {on}",
    Step.TAKEN_BACK: "taken back with the result on {on}",
    Step.RESTORED: "restored by {by} on {on}",
    Step.NEEDS_DRAW: "waiting for a draw",
    Step.NEEDS_ORDER: "waiting for more of the finishing order",
    Step.NEEDS_REVIEW: "waiting for {by} to decide on a correction",
    Step.NEEDS_RESULT: "waiting for the regional's result",
    Step.LAPSED: "lapsed with nobody left to take it",
}
WHILE_WAITING = (Step.NEEDS_DRAW, Step.NEEDS_ORDER, Step.NEEDS_REVIEW, Step.NEEDS_RESULT)


def history_sentence(entries: Sequence[HistoryEntry], origin: str, by: str = "head office") -> str:
    """Such as "Won by coming 2nd at the Crown, declined on 3 Oct, passed to 4th"."""
    told: list[HistoryEntry] = []
    clauses: list[str] = []
    for each in entries:
        if told and told[-1].step in WHILE_WAITING:
            del told[-1], clauses[-1]
        if each.step == Step.REOPENED and told:  # The acceptance before it was a slip at the door.
            del told[-1], clauses[-1]
            continue
        words, on = _WORDS[each.step], each.on
        if told and (told[-1].step, each.step) == (Step.CORRECTED, Step.PASSED):
            words, on = _AFTER_CORRECTION, told.pop().on
            clauses.pop()
        told.append(each)
        place = ordinal(each.place or 0)
        when = f"{on.day} {on:%b}"
        clauses.append(words.format(origin=origin, by=by, place=place, on=when, to=each.carried_to))
    if told and told[0].step not in (Step.WON, Step.ADDED):
        clauses.insert(0, f"from {origin}")
    sentence = ", ".join(clauses)
    return sentence[:1].upper() + sentence[1:]
