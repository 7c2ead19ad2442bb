"""Finding the links in a contact, and the messages that need one."""

import re
from collections.abc import Iterator

_LINK = re.compile(
    r"""
    (?P<email> [\w.+'-]+ @ [\w-]+ (?:\.[\w-]+)+ )
    | (?P<web> (?:https?://|www\.) [^\s<>"]* [^\s<>".,;:!?)] )
    | (?P<domain> ^ [a-z0-9-]+ (?:\.[a-z0-9-]+)* \.[a-z]{2,} (?:/[^\s<>"]*)? $ )
    | (?P<phone> (?<![\w:.]) \(? \+? \d (?:[ ()-]{0,2}\d){8,14} (?![\w:]) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENING_HOURS = re.compile(r"(?<=\d{3}) \(?\d\d?-\d\d?\b")
_DEAD_END = re.compile(r"\b(ask|only) head office\b", re.IGNORECASE)


def contact_parts(contact: str) -> Iterator[tuple[str, str]]:
    """All of its text in order, each part with where it links to, or with nothing."""
    done = 0
    # Or "0113 496 0000 9-5" would dial two digits too many.
    searched = _OPENING_HOURS.sub(lambda hours: "," * len(hours[0]), contact)
    for found in _LINK.finditer(searched):
        if before := contact[done : found.start()]:
            yield before, ""
        yield found[0], _target(found)
        done = found.end()
    if rest := contact[done:]:
        yield rest, ""


def sends_to_head_office(message: str) -> bool:
    """Whether it leaves its reader needing to reach them."""
    return bool(_DEAD_END.search(message))


def _target(found: re.Match[str]) -> str:
    text = found[0]
    if found["email"]:
        return f"mailto:{text}"
    if found["phone"]:
        return "tel:" + re.sub(r"\(0\)|[^\d+]", "", text)
    return text if text.lower().startswith(("http://", "https://")) else f"https://{text}"
