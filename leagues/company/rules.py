"""Changing part of the company's calendar or of who qualifies, and what cannot work."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from leagues.rules.qualifying import Qualifying
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.scheme import WeeklySeason

Group = TypeVar("Group", WeeklySeason, Qualifying)


def changed_calendar(was: WeeklySeason, changes: Mapping[str, Any]) -> WeeklySeason:
    return _changed(was, changes, "calendar")


def changed_qualifying(was: Qualifying, changes: Mapping[str, Any]) -> Qualifying:
    """A number of places replaces a percentage and its limit, and a percentage replaces places."""
    cleared: dict[str, Any] = {}
    if changes.get("percent") is not None:
        cleared = {"places": None}
    elif changes.get("places") is not None and was.percent:
        cleared = {"percent": None, "at_most": None}
    rule = _changed(was, cleared | dict(changes), "qualifying")
    refuse_if(_contradictions(rule))
    return rule


def out_of_reach(weekly: WeeklySeason, rule: Qualifying, weeks: int) -> Iterator[Problem]:
    """The minimums that a round of so many weeks could never meet."""
    games = weeks * weekly.games_a_week
    has = f"A round of {counted(weeks, 'week')} has {counted(games, 'game')}"
    if weekly.min_games > games:
        detail = f"{has}, so no pub could play the {weekly.min_games} that it needs to win seats."
        yield Problem("seats_nobody", detail, "calendar.min_games")
    if rule.min_games > games:
        detail = f"{has}, so nobody could play the {rule.min_games} that they need to qualify."
        yield Problem("seats_nobody", detail, "qualifying.min_games")


def within_reach(wanted: Group, was: Group, games: int) -> Group:
    """For a round of so many games, which keeps its own minimum if it cannot meet the new one."""
    if wanted.min_games <= games:
        return wanted
    return replace(wanted, min_games=min(was.min_games, games))


def _changed(was: Group, changes: Mapping[str, Any], name: str) -> Group:
    try:
        return msgspec.convert(asdict(was) | dict(changes), type(was))
    except msgspec.ValidationError as error:
        complaint, _, path = str(error).partition(" - at `$")
        raise Refused(Problem("invalid", f"{complaint}.", name + path.rstrip("`"))) from error


def _contradictions(rule: Qualifying) -> Iterator[Problem]:
    if (rule.places is None) == (rule.percent is None):
        detail = "Give either a number of places or a percentage."
        yield Problem("invalid", detail, "qualifying.places")
    elif rule.percent is not None and rule.percent <= 0:
        detail = "That would seat nobody. Give a percentage above 0."
        yield Problem("seats_nobody", detail, "qualifying.percent")
    elif rule.percent and (rule.percent > 100 or rule.percent % Decimal("0.01")):
        detail = "Give a percentage up to 100, with two decimal places at most."
        yield Problem("invalid", detail, "qualifying.percent")
    elif rule.places and rule.places > (rule.at_most or rule.places):
        detail = f"That is fewer than the {rule.places} places. A limit is for a percentage."
        yield Problem("invalid", detail, "qualifying.at_most")
