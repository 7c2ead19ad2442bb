"""Who knocked out whom: taken from the words after a name, and matched to the game's players."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from leagues.sheets.chat import plain_line, plain_name, split_score
from leagues.sheets.draft import Draft, WrittenPlacing
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Line
from leagues.sheets.similarity import similar_keys
from leagues.sheets.words import is_unnamed, quoted, whole
from pubpoker.shared.phrases import listed
from scoring.scheme import Feature

_PHRASE = re.compile(
    r"""
    (?: (?P<bracket>\ ?[(\[]) | (?P<mark>^|\ [-–—]\ |[,;:|]\ ?) | \ )
    (?:was\ |got\ )?
    (?:
        (?:(?:knocked|taken|put|busted|went)\ )?(?<!shout\ )out\ (?:to|by)\b
        | (?:k\.?o\.?(?:['’]?e?d)?|eliminated|elim\.?|bust(?:ed)?|killed|beaten)\ by\b
        | (?:lost|fell|bust(?:ed)?)\ to\b
        | (?:ko|killer|hitman)(?=:)
        | (?(bracket)|(?(mark)|(?!)))by\b
    )
    :?\ (?=\S)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLOSED = re.compile(r"(.*?)[)\]](?![^(\[]*[)\]])(.*)")
_TAIL = re.compile(r" (?:\((.+)\)|(?:ko|x|by|to|[-–—<>←→]+) (.+))$", re.IGNORECASE)
_AND = re.compile(r" ?[&/+,] ?| and ", re.IGNORECASE)
means_nobody = whole(r"[-–—0x]*|none|nobody|no[ -]?one|n/?a|\(?(?:winner|won)\)?")


def with_collectors(lines: Sequence[WrittenPlacing], draft: Draft) -> list[WrittenPlacing]:
    """Point each of a game's finished lines at its collector's. Shared ones become counts."""
    players: dict[str, int] = {}
    aliases: dict[str, int | None] = {}
    for index, line in enumerate(lines):
        if line.name:
            players.setdefault(name_key(line.name), index)
        for key in set(map(name_key, line.aliases)):
            aliases[key] = None if key in aliases else index  # Shared, it names neither.
    players = {key: index for key, index in aliases.items() if index is not None} | players
    may_share = Feature.KNOCKOUT_COUNTS in draft.options.features
    shares: defaultdict[int, Decimal] = defaultdict(Decimal)

    def collector_of(line: WrittenPlacing) -> int | None:
        written = line.collector
        name = plain_name(plain_line(written), exact=False).strip("*_")
        scored = split_score(name)
        for spelling in (written, name, scored.name if scored and scored.set_apart else ""):
            if spelling and name_key(spelling) in players:
                return players[name_key(spelling)]
        sharers = {name_key(each) for each in _AND.split(name)}
        if may_share and len(sharers) > 1 and sharers <= players.keys() - {name_key(line.name)}:
            for key in sharers:
                shares[players[key]] += Decimal(1) / len(sharers)
        elif not (means_nobody(written) or is_unnamed(written)):
            draft.error(line.where, "collector_absent", _absent(line, name, lines, players))
        elif not written and line.name not in draft.known:
            tail = _TAIL.search(line.name)
            if tail and name_key(other := tail[1] or tail[2]) in players:
                detail = f"{quoted(line.name)} was read as one name. For a knockout, put"
                draft.warn(line.where, "maybe_collector", f'{detail} "out to {other}".')
        return None

    linked = [replace(line, knocked_out_by=collector_of(line)) for line in lines]
    for index, share in shares.items():
        if linked[index].knockouts is None:
            count = share + sum(line.knocked_out_by == index for line in linked)
            linked[index] = replace(linked[index], knockouts=in_hundredths(count))
    return linked


def in_hundredths(count: Decimal) -> Decimal:
    """Three thirds are one, and rounding down keeps a game's total within its number of exits."""
    return round(count, 6).quantize(Decimal("0.01"), ROUND_DOWN)


def split_collector(text: str, known: Collection[str]) -> tuple[str, str]:
    """The text without a phrase such as "(out to Fran)", and the collector, who may be empty."""
    phrases = [each for each in _PHRASE.finditer(text) if each.start()]
    if not phrases or text in known:
        return text, ""
    # A name may itself hold such words, as in "Dan Out To Lunch".
    phrase = max(phrases, key=lambda each: (text[: each.start()] in known, bool(each["bracket"])))
    before, collector = text[: phrase.start()], text[phrase.end() :]
    if phrase["bracket"] and collector[:-1] in known:
        return before, collector[:-1]
    if phrase["bracket"] and (closed := _CLOSED.fullmatch(collector)):
        return before + closed[2], closed[1]
    return before, collector.rstrip(",;| ")


def _absent(line: Line, name: str, lines: Sequence[Line], players: Mapping[str, int]) -> str:
    key = name_key(name)
    near = (lines[players[each]].name for each in similar_keys(key, players)) if key.strip() else ()
    others = [each for each in dict.fromkeys(near) if each and each != line.name]
    cure = f"Did you mean {listed(others[:3], 'or')}?" if others else "Name someone who played."
    victim = line.name or "an unnamed player"
    return f"{quoted(name)} knocked out {victim}, but is not in this game. {cure}"
