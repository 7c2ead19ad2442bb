"""Head office's own sheet of regions, pubs, leagues and organisers."""

import calendar
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import time
from email.utils import getaddresses
from enum import StrEnum
from functools import cached_property

from leagues.sheets.names import name_key, tidy_name
from leagues.sheets.reading import open_sheets
from leagues.sheets.sheet import Row, Sheet, column_name
from leagues.sheets.words import is_total, quoted
from pubpoker.shared.problems import Problem, Refused

MAX_PUBS = 10_000
MAX_COLUMNS = 100
ROWS_OF_TITLE = 20


class PubColumn(StrEnum):
    REGION = "region"
    PUB = "pub"
    TOWN = "town"
    ADDRESS = "address"
    POSTCODE = "postcode"
    POSITION = "position"
    LATITUDE = "latitude"
    LONGITUDE = "longitude"
    LEAGUE = "league"
    NIGHT = "night"
    START = "start"
    ORGANISER = "organiser"
    EMAIL = "email"
    CONTACT_NAME = "contact_name"
    CONTACT_PHONE = "contact_phone"
    CONTACT_EMAIL = "contact_email"
    NOTES = "notes"
    IGNORE = "ignore"


_LANDLORD = r"(pub |venue |private )?(contact|landlord|landlady|licensee|manager|owner)('?s)?"
_HOST = r"(organi[sz]er|host|td)('?s)?"
_PHONE = r"((tele)?phone|tel\.?|mobile|mob\.?)( (number|no\.?))?"

_HEADINGS = {
    PubColumn.CONTACT_EMAIL: rf"{_LANDLORD} e[ -]?mails?( address)?",
    PubColumn.CONTACT_NAME: rf"{_LANDLORD}( name)?",
    PubColumn.CONTACT_PHONE: rf"({_LANDLORD} |pub |venue )?{_PHONE}|contact (number|no\.?)",
    PubColumn.NOTES: r"(private |office )?(notes?|comments?|remarks)",
    PubColumn.EMAIL: r".*\be ?mails?\b.*|mail",
    PubColumn.REGION: r"(region|area|district|division)( name)?",
    PubColumn.PUB: r"(pub|venue|bar|club)s?( name)?|name of (the )?(pub|venue)",
    PubColumn.TOWN: r"town|city|town ?/ ?city|village|locality",
    PubColumn.ADDRESS: r"(pub |venue |street )?address( line)?( ?\d)?|street",
    PubColumn.POSTCODE: r"post(al)?[ -]?code|zip( code)?",
    PubColumn.POSITION: r"map position|co-?ordinates|gps|lat(itude)? ?[,/]? ?(lng|lon(g|gitude)?)",
    PubColumn.LATITUDE: r"lat(itude)?",
    PubColumn.LONGITUDE: r"lng|lon|long(itude)?",
    PubColumn.LEAGUE: r"league( name)?",
    PubColumn.NIGHT: r"(game |poker |usual )?(night|day)|weekday|plays on",
    PubColumn.START: r"(start(ing)? |game )?time|starts?( at)?",
    PubColumn.ORGANISER: rf"{_HOST}( name)?",
}
_REPEATABLE = (
    PubColumn.ADDRESS,
    PubColumn.EMAIL,
    PubColumn.CONTACT_PHONE,
    PubColumn.NOTES,
    PubColumn.IGNORE,
)
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d))?(?::00)? ?(?:([ap])\.?m\.?)?")


@dataclass(frozen=True)
class ListedPub:
    where: str
    region: str
    pub: str
    town: str
    address: str
    postcode: str
    position: str
    """Its latitude and longitude as they were written, or nothing."""
    league: str
    night: int | None
    start: time | None
    organisers: tuple[tuple[str, str], ...]
    """Each one's name, which may be empty, and address."""
    contact: Mapping[str, str]
    """The private contact's `name`, `phone`, `email` and `notes`, as far as they are given."""


@dataclass(frozen=True)
class Heading:
    text: str
    meaning: PubColumn
    sample: str


@dataclass
class PubList:
    pubs: list[ListedPub] = field(default_factory=list)
    headings: dict[str, Heading] = field(default_factory=dict)
    """By `name_key`, which is also how a column's meaning is given by hand."""
    errors: list[Problem] = field(default_factory=list)


def read_pub_list(name: str, data: bytes, by_hand: Mapping[str, PubColumn]) -> PubList:
    """Where each sheet of a workbook is a region, it needs no column for that."""
    sheets = [sheet for sheet in open_sheets(name, data) if sheet.rows]
    if sum(len(sheet.rows) for sheet in sheets) > MAX_PUBS + ROWS_OF_TITLE:
        raise Refused(
            Problem("too_many_rows", f"The limit is {MAX_PUBS:,} rows. Send it in parts.")
        )
    if any(len(row.cells) > MAX_COLUMNS for sheet in sheets for row in sheet.rows):
        raise Refused(Problem("too_large", f"The limit is {MAX_COLUMNS} columns."))
    tables = [_Table(sheet, by_hand) for sheet in sheets]
    listings = [each for each in tables if PubColumn.PUB in each.meanings] or tables[:1]
    found = PubList()
    for table in listings:
        found.headings |= {name_key(each.text): each for each in table.headings}
        region = table.sheet.name if len(listings) > 1 else ""
        faults = [*table.sheet.faults, *table.faults(needs_region=not region)]
        found.errors += faults
        if not faults:
            _read_rows(table, region, found)
    if not found.pubs and not found.errors:
        raise Refused(Problem("empty_file", "There are no pubs in this file."))
    return found


class _Table:
    def __init__(self, sheet: Sheet, by_hand: Mapping[str, PubColumn]) -> None:
        self.sheet = sheet
        self.header = max(
            sheet.rows[:ROWS_OF_TITLE],
            key=lambda row: (
                len({*map(_meaning, row.cells)} - {PubColumn.IGNORE}),
                len(row.filled),
            ),
        )
        self.rows = sheet.rows[sheet.rows.index(self.header) + 1 :]
        width = max(len(row.cells) for row in (self.header, *self.rows))
        texts = [self.header.cell(n) or f"Column {column_name(n)}" for n in range(width)]
        self.meanings = [
            by_hand.get(name_key(text)) or guess
            for text, guess in zip(texts, _meanings(texts), strict=True)
        ]
        self.headings = [
            Heading(text, meaning, next((r.cell(n) for r in self.rows if r.cell(n)), ""))
            for n, (text, meaning) in enumerate(zip(texts, self.meanings, strict=True))
        ]

    def faults(self, *, needs_region: bool) -> Iterator[Problem]:
        for needed in (PubColumn.PUB, *[PubColumn.REGION] * needs_region):
            if needed not in self.meanings:
                detail = f"{self.header.where}: which column is the {needed}?"
                yield Problem("unclear_column", detail)
        for meaning in dict.fromkeys(self.meanings):
            if meaning not in _REPEATABLE and self.meanings.count(meaning) > 1:
                name = meaning.replace("_", " ")
                detail = f"{self.header.where}: several columns could be the {name}. Choose one."
                yield Problem("unclear_column", detail)

    @cached_property
    def landlord_organises(self) -> bool:
        """The organiser's column is headed "Landlord" or the like, so they are the contact too."""
        return PubColumn.CONTACT_NAME not in self.meanings and any(
            (_meaning(each.text), each.meaning) == (PubColumn.CONTACT_NAME, PubColumn.ORGANISER)
            for each in self.headings
        )

    def cells(self, row: Row) -> dict[PubColumn, str]:
        held: dict[PubColumn, list[str]] = {each: [] for each in PubColumn}
        for meaning, cell in zip(self.meanings, row.cells, strict=False):
            held[meaning] += filter(None, [tidy_name(cell)])
        return {meaning: ", ".join(cells) for meaning, cells in held.items()}


def _meanings(headings: Sequence[str]) -> list[PubColumn]:
    """What each heading means beside the others."""
    meanings = [*map(_meaning, headings)]
    # A bare "Name" is the pub's, unless the pub has a column of its own.
    bare = PubColumn.ORGANISER if PubColumn.PUB in meanings else PubColumn.PUB
    meanings = [
        bare if name_key(text) == "name" else each
        for text, each in zip(headings, meanings, strict=True)
    ]
    stand_ins = _landlord_as_organiser(set(meanings))
    return [
        each if name_key(text).startswith("private") else stand_ins.get(each, each)
        for text, each in zip(headings, meanings, strict=True)
    ]


def _landlord_as_organiser(given: set[PubColumn]) -> dict[PubColumn, PubColumn]:
    """A sheet that has one person for each pub means its organiser, whatever it calls them."""
    two_names = {PubColumn.ORGANISER, PubColumn.CONTACT_NAME} <= given
    two_addresses = {PubColumn.EMAIL, PubColumn.CONTACT_EMAIL} <= given
    if two_names or two_addresses or given.isdisjoint({PubColumn.EMAIL, PubColumn.CONTACT_EMAIL}):
        return {}
    return {PubColumn.CONTACT_NAME: PubColumn.ORGANISER, PubColumn.CONTACT_EMAIL: PubColumn.EMAIL}


def _meaning(heading: str) -> PubColumn:
    key = name_key(heading).strip(":* ")
    found = (each for each, words in _HEADINGS.items() if re.fullmatch(words, key))
    return next(found, PubColumn.IGNORE)


def _read_rows(table: _Table, region: str, found: PubList) -> None:
    """A blank region is the one above, as merged cells leave it."""
    for row in table.rows:
        cells = table.cells(row)
        if row.cells == table.header.cells or is_total(row.filled[0]):
            continue
        region = cells[PubColumn.REGION] or region
        if row.filled == [cells[PubColumn.REGION]]:
            continue
        if table.landlord_organises:
            cells[PubColumn.CONTACT_NAME] = cells[PubColumn.ORGANISER]
            if len(people := _organisers("", cells[PubColumn.EMAIL])) == 1:
                cells[PubColumn.CONTACT_EMAIL] = cells[PubColumn.CONTACT_EMAIL] or people[0][1]
        try:
            found.pubs.append(_listed(row.where, region, cells))
        except ValueError as error:
            found.errors.append(Problem("invalid", f"{row.where}: {error}"))


def _listed(where: str, region: str, cells: Mapping[PubColumn, str]) -> ListedPub:
    pub = cells[PubColumn.PUB]
    if not pub or not region:
        raise ValueError(f"give the {'region' if pub else 'name of the pub'}.")
    return ListedPub(
        where,
        region,
        pub,
        cells[PubColumn.TOWN],
        cells[PubColumn.ADDRESS],
        cells[PubColumn.POSTCODE],
        cells[PubColumn.POSITION] or _position(cells),
        cells[PubColumn.LEAGUE] or pub,
        _night(cells[PubColumn.NIGHT]),
        _start(cells[PubColumn.START]),
        tuple(_organisers(cells[PubColumn.ORGANISER], cells[PubColumn.EMAIL])),
        _contact(cells),
    )


def _contact(cells: Mapping[PubColumn, str]) -> dict[str, str]:
    given = {
        "name": cells[PubColumn.CONTACT_NAME],
        "phone": cells[PubColumn.CONTACT_PHONE],
        "email": cells[PubColumn.CONTACT_EMAIL].lower(),
        "notes": cells[PubColumn.NOTES],
    }
    return {name: value for name, value in given.items() if value}


def _position(cells: Mapping[PubColumn, str]) -> str:
    """In a cell that holds one number, a comma is its decimal point."""
    degrees = (cells[PubColumn.LATITUDE], cells[PubColumn.LONGITUDE])
    return ", ".join(each.replace(",", ".") for each in degrees if each)


def _night(text: str) -> int | None:
    if not text:
        return None
    word = (
        text.casefold().rstrip(".").removesuffix(" nights").removesuffix(" night").removesuffix("s")
    )
    for number, name in enumerate(calendar.day_name):
        if len(word) > 1 and name.casefold().startswith(word):
            return number
    raise ValueError(
        f"{quoted(text)} is not one day of the week. A second night is another league."
    )


def _start(text: str) -> time | None:
    """With no am or pm, 7.30 is in the evening."""
    if not text:
        return None
    if written := _TIME.fullmatch(text.casefold()):
        hour, minute = int(written[1]), int(written[2] or 0)
        if hour < 24 and minute < 60:
            return time(hour % 12 + 12 * (written[3] != "a") if 0 < hour <= 12 else hour, minute)
    raise ValueError(f"{quoted(text)} is not a time such as 7.30pm.")


def _organisers(name: str, text: str) -> Sequence[tuple[str, str]]:
    """Whether each address is sound is left to whoever stores it."""
    parted = re.sub(r"(@[\w.-]+>?)(?:[\s,;/&]|and\b)+", r"\1,", text)
    people = [each for each in getaddresses([parted]) if any(each)] or [("", text)] * bool(text)
    return [(own or name * (len(people) == 1), address.lower()) for own, address in people]
