"""Which players may be one person.

Players are first put into blocks by something that they share, and each is compared only with its
nearest few in the block. So the work grows with the number of players, and not with its square.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from leagues.rules.matching import EPITHETS, is_full_name, nicknamed
from leagues.sheets.similarity import similar_keys

NEIGHBOURS = 12
PHONE_DIGITS = 9
"""Counted from the end, so that 07700… and +44 7700… agree."""


class Candidate(NamedTuple):
    id: str
    key: str
    """Their name, as `name_key` gives it."""
    leagues: frozenset[str]
    region: str | None = None
    born_on: date | None = None
    email: str = ""
    phone: str = ""


class Likeness(NamedTuple):
    one: Candidate
    other: Candidate
    reason: str


@dataclass(frozen=True)
class Clue:
    reason: str
    blocks: Callable[[Candidate], Iterable[str]]
    needs_similar_names: bool = False


def likely_pairs(candidates: Sequence[Candidate], clues: Iterable[Clue]) -> Iterator[Likeness]:
    """Each pair once, under the first clue that finds it. A clue is not tried until needed."""
    in_order = sorted(candidates, key=lambda each: f"{each.key} {each.id}")
    seen: set[tuple[str, str]] = set()
    for clue in clues:
        for one, other in _neighbours(_shared_blocks(in_order, clue)):
            if (one.id, other.id) not in seen and _fits(clue, one, other):
                seen.add((one.id, other.id))
                yield Likeness(one, other, clue.reason)


def _shared_blocks(candidates: Sequence[Candidate], clue: Clue) -> Iterable[list[Candidate]]:
    """Most blocks hold one player, so a list is made only when a second arrives."""
    first: dict[str, Candidate] = {}
    shared: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        for block in clue.blocks(candidate):
            if (earlier := first.setdefault(block, candidate)) is not candidate:
                shared.setdefault(block, [earlier]).append(candidate)
    return shared.values()


def _neighbours(blocks: Iterable[list[Candidate]]) -> Iterator[tuple[Candidate, Candidate]]:
    for block in blocks:
        for after, one in enumerate(block[:-1], 1):
            yield from ((one, other) for other in block[after : after + NEIGHBOURS])


def _fits(clue: Clue, one: Candidate, other: Candidate) -> bool:
    if one.born_on and other.born_on and one.born_on != other.born_on:
        return False
    return not clue.needs_similar_names or _similar(one.key, other.key)


def _similar(one: str, other: str) -> bool:
    if one == other or nicknamed(one, [other]) or nicknamed(other, [one]):
        return True
    # "Tom B" and "Tom C", or "Tom 1" and "Tom 2", were written like that to tell them apart.
    differing = set(one.split()) ^ set(other.split())
    if len(differing) == 2 and all(len(word) == 1 or word.isdecimal() for word in differing):
        return False
    return bool(one.strip() and similar_keys(one, [other]))


def _email(each: Candidate) -> list[str]:
    return [each.email.casefold()] if each.email else []


def _phone(each: Candidate) -> list[str]:
    digits = re.sub(r"\D", "", each.phone) if each.phone else ""
    return [digits[-PHONE_DIGITS:]] if len(digits) >= PHONE_DIGITS else []


def _name(each: Candidate) -> list[str]:
    return [" ".join(sorted(each.key.split()))]


def _full_name(each: Candidate) -> list[str]:
    return _name(each) if is_full_name(each.key) else []


def _start(each: Candidate) -> str:
    first, _, rest = each.key.partition(" ")
    return (rest if rest and first in EPITHETS else first)[:3]


def _spellings(each: Candidate) -> list[str]:
    """Names one slip apart are the same once each has lost a letter."""
    key = each.key
    shorter = dict.fromkeys(key[:cut] + key[cut + 1 :] for cut in range(len(key) + 1))
    return [*shorter, f"first:{_start(each)}", f"last:{key.rpartition(' ')[2]}"]


def _near_by(each: Candidate) -> list[str]:
    surname = each.key.partition(" ")[2]
    if len(surname) < 2 or not each.region:
        return []
    return [
        f"{each.region}:{each.key[0]}:{surname}",
        f"{each.region}:{each.key[: 1 - len(surname)]}",
    ]


_CONTACT = (Clue("The same e-mail address", _email), Clue("The same phone number", _phone))

WITHIN_A_LEAGUE = (
    *_CONTACT,
    Clue("The same name", _name),
    Clue("Similar names", _spellings, needs_similar_names=True),
)
STRONG_ACROSS_LEAGUES = (
    *_CONTACT,
    Clue(
        "Similar names and the same birth date",
        lambda each: [str(each.born_on)] if each.born_on else [],
        needs_similar_names=True,
    ),
    Clue(
        "Similar names on one roster",
        lambda each: [league + _start(each) for league in sorted(each.leagues)],
        needs_similar_names=True,
    ),
    Clue(
        "The same name, in one region",
        lambda each: [each.region + name for name in _full_name(each)] if each.region else [],
    ),
)
ACROSS_LEAGUES = (
    *STRONG_ACROSS_LEAGUES,
    Clue("The same name", _full_name),
    Clue("Similar names, in one region", _near_by, needs_similar_names=True),
)
"""Strongest first."""
