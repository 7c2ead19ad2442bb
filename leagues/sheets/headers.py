"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from leagues.sheets.meanings import Meaning
from leagues.sheets.places import parse_place
from leagues.sheets.sheet import Row
from leagues.sheets.words import anywhere

TOP = 50
"""Headings are looked for this far down, and the cells below them are judged on as many rows."""
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_BEST = rf"best\W*([1-9]\d?\d?|{'|'.join(_NUMBERS)})"


class Hint(Enum):
    """What a heading says, where that is too little to give its column a `Meaning`."""

    NUMBER = auto()
    """A place only if nothing else is: it may just count the rows."""
    YEAR = auto()
    EXIT = auto()
    """Who went out, or in what order."""
    SEASON_FIGURE = auto()
    MONEY = auto()
    ID = auto()
    """A member's number, or a way to reach them."""
    OTHER = auto()
    """Known to be neither the name nor the place, whatever its cells look like."""


Role = Meaning | Hint

NAMING = frozenset({Meaning.PLAYER, Meaning.FIRST_NAME, Meaning.SURNAME, Meaning.NICKNAME})
PLACING = frozenset({Meaning.PLACE, Hint.NUMBER})
MONEY = frozenset({Meaning.BUY_IN, Meaning.BOUNTY, Meaning.WINNINGS, Hint.MONEY})

_HEADINGS: dict[Role, str] = {
    Meaning.PLAYER: "(players?|full|member|display)?names?|players?|member|who|entrant|participant",
    Meaning.FIRST_NAME: "(player)?(first|fore|given|christian)names?",
    Meaning.SURNAME: "(player)?(sur|last|family|second)names?",
    Meaning.NICKNAME: "nick(name)?|alias|user(name)?|screenname|handle",
    Meaning.PLACE: "(finish(ing|ed)?|final|game)?(places?|placing|placed|placement|pos(n|ition)?)"
    "|finish(ed|ingorder)?|result|pl|plc|(final|finish)?rank(ing)?",
    Hint.NUMBER: "#|no|nr|num(ber)?|order",
    Meaning.DATE: "(game|tournament|start|event|match|play)?date(played|time|ofgame)?|played?on"
    "|when|week(commencing|beginning|of)|timestamp",
    Meaning.WEEK: "(week|wk)(#|no|num(ber)?)?",
    Meaning.GAME: "(game|round|event|match|tournament|tourney|session)(#|no|num(ber)?|id)?|month",
    Meaning.SEASON: "season(name|no|num(ber)?|id|#)?",
    Hint.YEAR: "year|yr",
    Meaning.DIVISION: "league|(first|second|third|premier)division|(which|what|your)?"
    "(div(ision)?|flight|section|tier|conference|category|group)"
    r"(name|no|\d|[a-d]|areyou\w*|doyou\w*)?",
    Meaning.POINTS: "(game|league|week(ly)?)?(points?|pts)(earned|won|scored|awarded)?|score",
    Meaning.TOTAL: "(season|grand|running|overall)?tot(als?)?(points|pts|score)?|overall"
    "|(season|overall)(points|pts)|(points|pts)total",
    Meaning.CHIPS: "(final|end(ing)?|closing|finishing|remaining|total)?(chips?|stacks?|chipstack)"
    "(count|total|size|left|remaining|at(the)?end)?",
    Meaning.DEAD_CHIPS: "dead(chips?|money|stacks?)?",
    Meaning.HAND: r"((next|second|2nd|third|3rd)?(best|winning|top|high|bonus)?|other)"
    r"(hands?|cards)(shown)?#?\d?|nextbest",
    Meaning.DRAW: "won(the)?draw|draw(won|winner)?",
    Meaning.KNOCKED_OUT_BY: "((knocked|taken|put)?out|eliminated|elim|koe?d?|bust(ed)?|killed)by"
    "(player|name)?|(out|lost)to|by|(killer|hitman|eliminator|collector|bountyto)(name)?",
    Hint.EXIT: "eliminated(player)?|(knocked|player)?out|busted|victim"
    "|(elimination|elim|knockout|ko|exit|out|bust)(order|no|#)|order(out|eliminated|ofelimination)"
    "|player(eliminated|knockedout|busted)|(whowent|whos|who)out|loser|(knockedout|busted)player",
    Hint.SEASON_FIGURE: "(games?|weeks?|events?)?played|games|weeks|nights|events|gp|pld|wins"
    "|average|avg"
    rf"(points|pts|place|position|finish|score)?|appearances|bestfinish|{_BEST}\w*|finaltables"
    r"|top\d+|itm|winrate|cashes|(last|prev(ious)?)(week|rank|pos(ition)?)",
    Meaning.PRESENT: "attended|present|attendance",
    Meaning.ABSENT: "absent(ees)?|away|dnp|noshows?|didnotplay",
    Meaning.BUY_IN: "buyins?(amount|cost|fee|paid)?|entry(fee|cost)?|stakes?",
    Meaning.REBUYS: "(#|no|num(ber)?|total)?(of)?(rebuys?|reentr(y|ies))(count|taken)?",
    Meaning.ADDONS: "(#|no|num(ber)?|total)?(of)?(addons?|topups?)(count|taken)?",
    Meaning.KNOCKOUTS: "(#|no|num(ber)?|total)?(of)?(kos|knockouts|hits|kills|elim(ination)?s"
    "|scalps|bounties)(count|made)?|(ko|knockout)count",
    Meaning.BOUNTY: "bount(y|ies)(won|money|cash|paid|earned|winnings|prize)?",
    Meaning.BONUS: "bonus(es|points|pts)?|extra(points|pts)",
    Meaning.PENALTY: "(penalty|penalties)(points|pts)?",
    Meaning.WINNINGS: "(total|prize)?(winnings|prizes?(money|won)?|payouts?|(amount|money|cash)won)"
    "|cash(ed)?out",
    Meaning.BONUS_LABEL: "bonus(for|label)",
    Meaning.PRIZE_PENCE: "prizeinpence",
    Meaning.DEAL: "deal",
    Meaning.WEIGHT: "weight(ing)?|(points)?multiplier",
    Meaning.TITLE: "gametitle",
    Hint.ID: r"(player|member(ship)?|user|card)?id|(player|member(ship)?|card)(#|no|num(ber)?)"
    r"|e?mail(address)?\d?|(tele)?phone(no|number|\d)?|mobile|address|dob|dateofbirth|joined"
    "|ref(erence)?(#|no|num(ber)?)?",
    Hint.OTHER: "notes?|comments?|(venue|pub|location)(name)?|host|seat|table|(start)?time|day"
    "|level|(start(ing)?|initial|opening)(chips|stack)|blinds|timeout|dealer|rating|elo|age"
    "|(created|updated|modified|imported)(at|on)?",
}
# Money has too many headings to list, so a word in one is enough.
_mentions_money = anywhere(
    r"\b(?:fees?|paid|earn(?:ed|ings)|winnings|profit|net|owe[sd]|subs|balance|spent|amount|outlay"
    r"|returned|cost|roi)\b|[£$€](?! ?[\d.])"
)
_PROFIT = re.compile(r"p ?[/&] ?l", re.IGNORECASE)
_PATTERNS = {role: re.compile(pattern) for role, pattern in _HEADINGS.items()}
_NOISE = re.compile(r"(?<=.)\(.*|[^\w#]|_")


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    if _PROFIT.fullmatch(heading):  # Without its mark, it would be short for Place.
        return Hint.MONEY
    plain = _NOISE.sub("", heading.casefold())
    role = next((role for role, known in _PATTERNS.items() if known.fullmatch(plain)), None)
    return role or (Hint.MONEY if _mentions_money(heading.replace("_", " ")) else None)


def roles_in(row: Row) -> set[Role]:
    return {role for cell in row.cells if cell and (role := role_of(cell))}


def meanings_in(header: Row) -> dict[int, Meaning]:
    roles = enumerate(map(role_of, header.cells))
    return {column: role for column, role in roles if isinstance(role, Meaning)}


def columns_of(role: Role, header: Row) -> list[int]:
    return [column for column, heading in enumerate(header.cells) if role_of(heading) is role]


def is_header(row: Row) -> bool:
    """True of a row that names at least two columns, one of them the player or the place."""
    roles = roles_in(row) - {Hint.MONEY}
    return len(roles) > 1 and bool(roles & (NAMING | PLACING | {Hint.EXIT}))


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row that names the columns."""
    top = rows[:TOP]
    for index, row in enumerate(top):
        if is_header(row):
            return index
    # One known heading will do, if it is not a label such as "Players, 11" and a table follows.
    for index, (row, below) in enumerate(zip(top, rows[1:], strict=False)):
        labelled = len(row.filled) == 2 and (parse_place(row.cells[-1]) or ":" in row.text)
        tabular = len(row.filled) > 1 or len(below.filled) > 1
        if roles_in(row) & (NAMING | PLACING) and tabular and not labelled:
            return index
        if len(row.filled) > 1 and not labelled and any(map(parse_place, row.cells)):
            break  # The placings have begun.
    return None


def best_in(heading: str) -> int | None:
    """6 for "Best 6" or "Total (best six)"."""
    if not (found := re.search(_BEST, heading.casefold())):
        return None
    return int(found[1]) if found[1].isdecimal() else _NUMBERS.index(found[1]) + 2
