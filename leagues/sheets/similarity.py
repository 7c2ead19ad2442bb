"""When two different names might be one person's. Everything here works on `name_key`s."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

LONG_NAME = 9
LONG_WORD = 6
"""From these lengths, two slips are allowed where there was one."""

_FAMILIAR_FORMS = [
    frozenset(group.split())
    for group in (
        "alexander sandy",
        "andrew drew",
        "anthony tony",
        "barry baz",
        "catherine katherine kathryn kate katie",
        "charles chas chuck",
        "darren daz",
        "edward ted ned",
        "elizabeth liz lizzie beth betty libby",
        "gary gareth gaz",
        "henry harry",
        "james jim jimmy jamie",
        "john jonathan jack jonny",
        "joseph joe joey",
        "lawrence laurence larry",
        "margaret maggie meg peggy",
        "michael mike mick mikey",
        "nicholas nicola nick nicky nikki",
        "patrick paddy",
        "rebecca becky becca",
        "richard rick ricky dick",
        "robert bob bobby",
        "sharon shaz",
        "stephen steve",
        "susan sue",
        "terence terry tel",
        "thomas tom tommy",
        "victoria vicky",
        "william bill billy liam",
    )
]
"""Those that cannot be had by cutting the full name short."""
_PET_ENDING = re.compile(r"(?<=...)(?:ie|e?y|e)$")
_DOUBLED = re.compile(r"(\D)\1")
_SOUNDS = {"oo|ou": "u", "eigh|e[eay]|ie|y": "i", "ph": "f", "^mac": "mc", "ck?": "k"}


def similar_keys(key: str, known: Iterable[str]) -> list[str]:
    """Those of the `known` keys that `key` may be a slip or another form of, closest first."""
    others, words = [each for each in known if each != key], key.split()
    close = process.extract(
        key, others, scorer=OSA.distance, score_cutoff=1 if len(key) < LONG_NAME else 2, limit=None
    )
    slips = [each for each, edits, _ in close if edits == 1 or _two_slips(words, each.split())]
    # The full comparison is slow, and nearly every name can be ruled out by how it starts.
    starts = (f"{key[0]} ", *(each[:3] for each in _familiar_forms(words[0])), f"{key[:2]} ")
    related = (each for each in others if each.startswith(starts) or words[0] in each)
    forms = [each for each in related if _another_form(words, each.split())]
    return list(dict.fromkeys([*slips, *forms]))


def _two_slips(one: list[str], other: list[str]) -> bool:
    """Two changes to a short word make another word, as with "dan coleman" and "sam coleman"."""
    return len(one) != len(other) or all(
        OSA.distance(a, b) < 2 or max(len(a), len(b)) >= LONG_WORD
        for a, b in zip(one, other, strict=True)
    )


def _another_form(one: list[str], other: list[str]) -> bool:
    """True of "dave", "smith", "d smith", "david s" and "smith dave" against "dave smith"."""
    if sorted(one) == sorted(other) or one == other[-1:]:
        return True
    surnames = list(zip(one[1:], other[1:], strict=False))
    if one[0] == other[0]:
        return one[-1] == other[-1] or all(
            a.startswith(b) or b.startswith(a) or _sound(a) == _sound(b) for a, b in surnames
        )
    if min(len(one[0]), len(other[0])) == 1:
        return one[0][0] == other[0][0] and bool(surnames) and one[-1] == other[-1]
    return _same_first_name(one[0], other[0]) and all(
        _sound(a) == _sound(b) or a == b[0] or b == a[0] for a, b in surnames
    )


def _same_first_name(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return (
        longer.startswith((shorter, _stem(shorter)))
        or _sound(one) == _sound(other)
        or other in _familiar_forms(one)
    )


def _stem(name: str) -> str:
    """The "dav" of "dave", or the "jen" of "jenny"."""
    stem = _PET_ENDING.sub("", name)
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


@lru_cache(maxsize=4096)
def _familiar_forms(name: str) -> frozenset[str]:
    return frozenset({name}).union(*(group for group in _FAMILIAR_FORMS if name in group))


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    """One spelling for "wu" and "woo". Soundex and Metaphone would also join "jane" and "john"."""
    for spellings, sound in _SOUNDS.items():
        word = re.sub(spellings, sound, word)
    return _DOUBLED.sub(r"\1", word)
