"""What a plan may not be, and what it may no longer become."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import asdict

from finals.models import Championship, Final, Seat
from finals.queries.entrants import in_live_game
from finals.rules.book import TRIP_NUMBERS
from finals.rules.seats import OfferState
from finals.services.locking import FINALS, refuse_if_closed
from leagues.models import Round
from leagues.rules.weeks import YEARS
from leagues.services.locking import read_again
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import Problem, Refused, refuse_if

MAX_PRIZES = 100
MAX_LABEL_LENGTH = 100


def check_fields(final: Final, fields: dict[str, Any]) -> Iterator[Problem]:
    for name in ("held_on", "reply_by"):
        if fields.get(name) and fields[name].year not in YEARS:
            yield Problem("invalid", "Check the year.", name)
    if "name" in fields:
        yield from _check_name(final, fields["name"])
    if "holidays" in fields:
        yield from _check_holidays(final.in_championship, fields["holidays"])
    if national := fields.get("national"):
        yield from _check_national(final, national)
    held_on = fields.get("held_on", final.held_on)
    if final.round and held_on != final.held_on and held_on < final.round.starts_on:
        detail = f"{final.round} starts on {day(final.round.starts_on)}. Its regional comes later."
        yield Problem("out_of_order", detail, "held_on")
    if final.season and held_on != final.held_on and held_on < final.season.starts_on:
        detail = f"The season starts on {day(final.season.starts_on)}. Its final comes later."
        yield Problem("out_of_order", detail, "held_on")
    prizes: Sequence[str] = fields.get("prizes", ())
    if len(prizes) > MAX_PRIZES or any(not 0 < len(each) <= MAX_LABEL_LENGTH for each in prizes):
        detail = f"Give at most {MAX_PRIZES} prizes, each of up to {MAX_LABEL_LENGTH} characters."
        yield Problem("invalid", detail, "prizes")


def out_of_order(final: Final, attr: str) -> Iterator[Problem]:
    """Regionals come before their national, nationals in their turn, and all before any trip."""
    if (championship := final.championship) is None:
        return
    regionals = championship.finals.select_related("national")
    pairs = [(each, each.national) for each in regionals if each.national]
    for first, second in [*pairs, *pairwise(championship.nationals)]:
        if final in (first, second) and first.held_on > second.held_on:
            later = f"{second.called}, on {day(second.held_on)}"
            detail = f"{first}, on {day(first.held_on)}, cannot come after {later}."
            yield Problem("out_of_order", detail, attr)
    if not championship.has_trip:
        return
    first_day, last_day = championship.trip_days
    if final.feeds_trip and final.held_on > first_day:
        detail = f"{final} cannot come after the trip starts, on {day(first_day)}."
        yield Problem("out_of_order", detail, attr)
    if final.fed_by_stacks and not first_day <= final.held_on <= last_day:
        detail = f"Choose a day of the trip, from {day(first_day)} to {day(last_day)}."
        yield Problem("out_of_order", detail, attr)


def already_carried_from(national: Final) -> Iterator[Problem]:
    """No new national may come between a carried seat's two."""
    carried = national.offers.blocking().filter(state=OfferState.CARRIED)
    if (later := national.carries_to) and carried.exists():
        cause = f"Seats have been carried from {national.called} to {later.called}"
        detail = f"{cause}, so no national can come between them."
        yield Problem("under_way", detail, "held_on", conflict=True)


def causes_to_keep(final: Final) -> Iterator[Problem]:
    if final.fed_by_stacks:
        detail = "This final is part of the trip, and goes only if that does."
    elif final.season_id and final.played:
        detail = "It has been played. To delete it, first take the result back."
    elif final.season_id and in_live_game(final):
        detail = "It has a live game. To delete it, first throw that game away."
    elif not final.season_id and (final.seats.exists() or final.offers.exists()):
        detail = f"Seats at {final.called} have been offered, so it stays."
    elif feeders := final.regionals.count():
        cure = "Delete each, or edit it to lead to another national."
        detail = f"{final} is fed by {counted(feeders, 'regional')}. {cure}"
    else:
        return
    yield Problem("in_use", detail, conflict=True)


def numbers_fixed(championship: Championship, before: Championship) -> Iterator[Problem]:
    """A trip that is being added brings its own numbers, as nothing rests on those yet."""
    free = () if before.has_trip else TRIP_NUMBERS
    was, now = asdict(before.rules), asdict(championship.rules)
    changed = any(was[name] != now[name] for name in now if name not in free)
    if changed and Seat.objects.filter(final__championship=championship).exists():
        detail = "Seats have been awarded, so the championship keeps its numbers."
        yield Problem("rules_fixed", detail, "parameters", conflict=True)


def alters(fields: dict[str, Any], final: Final, name: str) -> bool:
    return name in fields and fields[name] != getattr(final, name)


def fixed_once_played(attr: str) -> Problem:
    return Problem("final_played", "It has been played, so that is fixed.", attr, conflict=True)


def refuse_if_fixed(final: Final, fields: dict[str, Any]) -> None:
    if final.played and alters(fields, final, "national"):
        raise Refused(fixed_once_played("national"))
    if final.played and (holidays := fields.get("holidays", final.holidays)) != final.holidays:
        refuse_if_closed(final.in_championship, "holidays")
        if final.feeds_trip and (holidays or 0) < (won := final.finishers.count()):
            detail = f"Its result gives {counted(won, 'trip')}. Correct that first."
            raise Refused(Problem("final_played", detail, "holidays", conflict=True))
    if alters(fields, final, "carries_over"):
        refuse_if(_check_carry_change(final))


def _check_carry_change(national: Final) -> Iterator[Problem]:
    if national.carries_over:
        if national.carries_to and national.offers.exists():
            detail = "Its seats have been offered with the right to carry them over, so that stays."
            yield Problem("under_way", detail, "carries_over", conflict=True)
    elif national.played:
        yield fixed_once_played("carries_over")
    elif national == national.in_championship.nationals.last():
        detail = "This is the last national, so there is none to carry to. Add a later one first."
        yield Problem("last_national", detail, "carries_over")


def _check_name(final: Final, name: str) -> Iterator[Problem]:
    others = Final.objects.filter(championship=final.championship_id or "").exclude(pk=final.pk)
    if not name:
        yield Problem("required", "Give it a name.", "name")
    elif name != final.name and others.filter(name__iexact=name).exists():
        detail = f"{final.championship} already has a final called {name}."
        yield Problem("name_taken", detail, "name", conflict=True)


def _check_holidays(championship: Championship, holidays: int | None) -> Iterator[Problem]:
    if championship.has_trip and holidays is None:
        yield Problem("required", "Say how many players win a place on the trip.", "holidays")
    if holidays is not None and not championship.has_trip:
        detail = f"{championship} has no trip, so its nationals are played to the end."
        yield Problem("no_trip", f"{detail} Leave this out.", "holidays")


def _check_national(regional: Final, national: Final) -> Iterator[Problem]:
    if national not in regional.in_championship.nationals:
        yield Problem("invalid", "Choose one of this championship's nationals.", "national")
    elif national.pk != regional.national_id and read_again(FINALS, national.pk).played:
        detail = f"{national} has been played, so no seat there can be won."
        yield Problem("final_played", detail, "national", conflict=True)


def check_moved_round(round_: Round, **_: object) -> Iterator[Problem]:
    if early := Final.objects.filter(round=round_, held_on__lt=round_.starts_on).first():
        detail = f"{early} is on {day(early.held_on)}, before the round would start. Move it first."
        yield Problem("out_of_order", detail, "starts_on", conflict=True)
