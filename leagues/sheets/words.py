"""What tells a player's name from the words round a result."""

import re
from collections.abc import Callable

from leagues.sheets.limits import MAX_NAME_LENGTH


def whole(pattern: str) -> Callable[[str], bool]:
    """A test of whether a text is just this, in any case."""
    matches = re.compile(pattern, re.IGNORECASE).fullmatch
    return lambda text: bool(matches(text))


def anywhere(pattern: str) -> Callable[[str], bool]:
    """A test of whether a text has this in it, in any case."""
    search = re.compile(pattern, re.IGNORECASE).search
    return lambda text: bool(search(text))


is_unnamed = whole(
    r"\?+|[(\[]?(?:unknown|unnamed|anon|anonymous|no ?name|not known|name unknown|tb[ac]|n/a)"
    r"(?: player)?(?: ?\d{1,3})?[.?]?[)\]]?"
)
_HEADCOUNT = (
    r"(?:(?:total|no\.?|num(?:ber)?|#) ?(?:of )?)?(?:players|entries|entrants|runners|attendance"
    r"|field(?: size)?|turnout)(?: count)?:?|(?:player|head) ?count:?|(?:no\.?|number) playing:?"
)
is_headcount = whole(_HEADCOUNT)
is_total = whole(
    r"(?:(?:grand|sub|season)[ -]?)?(?:totals?|sum|average|avg|count|check(?:sum)?|prize (?:pool"
    rf"|fund|pot)|pot|rake|(?:max|min)imum|highest|lowest|{_HEADCOUNT})"
    r"(?: (?:players|points|entries|score|pot|prizes?))?(?: ?[:=]? ?[£$€]?[\d,.]*)"
)
mentions_total = anywhere(
    r"\b(?:totals?|average|avg|pot|prizes?|kitty|attendance|turnout|field|highest|lowest|winner"
    r"|entries|(?:no|number)\.? (?:of|playing))\b"
)
is_cell_error = whole(r"(?-i:#(?:N/A|[A-Z/0]{3,6}[!?])|Err:\d{3})")
CHATTER = (
    r"\b(?:results?|thanks?|thx|cheers|tonight|tonight['’]?s|last night|congrat\w*|well (?:done"
    r"|played)|see (?:you|ya|u)|hello|hiya|(?:hi|hey|morning|evening|night) (?:all|folks|guys)"
    r"|everyone|everybody|weeks?|games?|league|season|tournament|players|runners|entrants|played"
    r"|finishing|placings|positions|winner first|first out|sorry|please|here (?:are|is)|sent from"
    r"|omitted|(?:mon|tues|wednes|thurs|fri|satur|sun)day|poker night)\b"
)
is_chatter = anywhere(CHATTER)
_names_standings = anywhere(
    r"\b(?:(?:league|season|overall|current|running) (?:table|totals?|rankings?)"
    r"|standings|leader ?board|(?:table|points|positions) (?:after|so far|as (?:of|at)))\b"
    r"|^(?:totals|table|overall|league|rankings?|summary):?$"
)
_names_figures = anywhere(
    r"\b(?:subs|payments?|paid|money|kitty|prizes?|payouts?|winnings|attendance|register|roster"
    r"|contacts?|kos|knockouts|bounties|blinds|rules|scoring|template|notes|stats|settings"
    r"|buy-?ins|rebuys|profits?|earnings)\b"
)
_names_results = anywhere(r"\b(?:results?|points|places|positions?|finish\w*|league)\b")
JOINED = re.compile(r" (?:&|and|\+) | ?/ ?")
LISTED = re.compile(rf",? (?:&|and) |{JOINED.pattern}|[,;] ?")
_NOT_IN_NAMES = re.compile(r"[{}<>|;=:\\]|!$")


def announces_standings(title: str) -> bool:
    return _names_standings(title) and "result" not in title.lower()


def names_other_figures(title: str) -> bool:
    """True of "Winnings" or "Attendance 2026", whose numbers can look just like results."""
    is_short = title.count(" ") < 4
    return is_short and _names_figures(title) and not _names_results(title)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def could_be_name(text: str) -> bool:
    """For text with no place or heading to vouch for it."""
    return is_unnamed(text) or (
        has_letters(text)
        and text.count(" ") < 6
        and not (_NOT_IN_NAMES.search(text) or is_chatter(text) or is_total(text))
    )


def quoted(text: str) -> str:
    """Enough of someone's text for them to know it in a message."""
    shown = "".join(filter(str.isprintable, text))
    most = MAX_NAME_LENGTH // 2
    return f'"{shown[:most]}…"' if len(shown) > most else f'"{shown}"'
