"""A web page's tables as sheets, and its text as lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from leagues.sheets import refusals
from leagues.sheets.contacts import without_contacts
from leagues.sheets.limits import MAX_CELLS, MAX_NAME_LENGTH, MAX_ROWS
from leagues.sheets.sheet import Row, Sheet, make_rows
from pubpoker.shared.problems import Problem, Refused

if TYPE_CHECKING:
    from lxml.html import HtmlElement

MAX_TABLES = 500
_MOST_COLUMNS = 1000
_START = re.compile(r"\s*(?:<\?xml[^<>]*>\s*)?<(?:!--|!doctype html|html|head|body|meta|div)", re.I)
_CELL = re.compile(r"<tr\b[^<>]*>\s*<t[dh]\b", re.IGNORECASE)
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
"""A browser shows what follows these, but the library would drop it."""
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = _HEADINGS | {"br", "p", "div", "li", "tr", "table", "caption", "section", "pre", "title"}
_UNSEEN = (
    "//script | //style | //template | //svg | //select"
    " | //span[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
    # The letters and numbers round the edge of a published Google sheet.
    " | //th[contains(@class, '-headers-background') or contains(@class, 'row-header ')]"
)
_BREAK = "\u2029"


def begins_as_a_page(text: str) -> bool:
    return bool(_START.match(text))


def legacy_encoding(data: bytes) -> str:
    """The one to try if it is not Unicode. As in a browser, Latin-1 means Windows-1252."""
    if not data.lstrip().startswith(b"<"):
        return "cp1252"
    from charset_normalizer.utils import any_specified_encoding  # noqa: PLC0415 - seldom used

    declared = any_specified_encoding(data)
    return declared if declared and declared not in ("ascii", "latin_1", "utf_8") else "cp1252"


def has_a_table(text: str) -> bool:
    return bool(_CELL.search(text))


@dataclass
class _Table:
    element: "HtmlElement"
    titles: list[str]
    rows: list[list[str]] = field(default_factory=list)


class Page:
    def __init__(self, text: str) -> None:
        from lxml import etree, html  # noqa: PLC0415 - seldom used

        # It is already decoded, and the encoding that a page declares is often not its own.
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        root = etree.fromstring(_END.sub("", text).encode(errors="replace"), parser)
        if root is None:
            raise _no_table()
        if parser.error_log.filter_from_fatals():  # The rest of the page would be missing.
            raise refusals.wrong_format("a damaged web page")
        self.root: HtmlElement = root
        for unseen in root.xpath(_UNSEEN):
            unseen.clear(keep_tail=True)
            unseen.tag = "span"
        for element in root.iter(*_BLOCKS, "td", "th"):
            gap = _BREAK if element.tag in _BLOCKS else " "
            element.text, element.tail = gap + _own(element.text), gap + _own(element.tail)
        self.cells = 0

    def lines(self, within: str) -> tuple[Row, ...]:
        """As a browser would break them."""
        shown = filter(str.strip, self.root.text_content().split(_BREAK))
        return make_rows("Line", ((n, [line]) for n, line in enumerate(shown, 1)), within)

    def sheets(self, within: str) -> list[Sheet]:
        """Each table, below its heading and its caption."""
        if not (tables := self._filled_tables()):
            raise _no_table()
        if sum(len(each.rows) - 1 for each in tables) > MAX_ROWS:
            raise refusals.too_many_rows()
        page_title = _text(self.root.find(".//title"))
        sheets, taken = [], set()
        for number, table in enumerate(tables, 1):
            name = " ".join(table.titles)[:MAX_NAME_LENGTH].strip()
            if not name or name.casefold() in taken:
                name = f"{name} (table {number})" if name else f"Table {number}"
            taken.add(name.casefold())
            source = " in ".join(filter(None, [name * (len(tables) > 1), within]))
            titled = [*([title] for title in table.titles), *table.rows]
            rows = make_rows("Row", enumerate(titled, 1), source)
            lines = tuple(Row(row.where, row.number, (row.text,), row.as_typed) for row in rows)
            if len(tables) == 1:
                name = page_title[:MAX_NAME_LENGTH]
            sheets.append(Sheet(rows, lines, name, titles=(page_title,)))
        return sheets

    def without_contacts(self) -> str | None:
        """A bare page that reads the same, or None if this one has no contact details."""
        tables = self._filled_tables()
        kept = [list(without_contacts(table.rows)) for table in tables]
        if kept == [table.rows for table in tables]:
            return None
        parts = ["<html>", _tag("title", _text(self.root.find(".//title")))]
        for table, rows in zip(tables, kept, strict=True):
            heading, above, caption = [*table.titles, "", "", ""][:3]
            parts += [_tag("h2", heading), _tag("p", above), "<table>", _tag("caption", caption)]
            parts += ["<tr>" + "".join(_tag("td", cell) for cell in row) for row in rows]
            parts.append("</table>")
        return "".join(parts)

    def _filled_tables(self) -> list[_Table]:
        tables = self._tables()
        for table in reversed(tables):  # So that one inside another is not read twice.
            table.rows = list(self._grid(table.element))
            table.element.clear(keep_tail=True)
        return [each for each in tables if sum(map(any, each.rows)) > 1]

    def _tables(self) -> list[_Table]:
        """One of a single row only lays out what is in it."""
        tables: list[_Table] = []
        heading = None
        for element in self.root.iter("table", *_HEADINGS):
            if element.tag in _HEADINGS:
                heading = element
            elif len(_rows(element)) > 1:
                if len(tables) == MAX_TABLES:
                    raise _too_large(f"{MAX_TABLES} tables")
                before = element.getprevious()
                above = (
                    before if before is not None and before.tag in ("p", "b", "strong") else None
                )
                titles = map(_text, (heading, above, element.find("caption")))
                short = [each for each in titles if 0 < len(each) <= MAX_NAME_LENGTH]
                tables.append(_Table(element, short))
                if element.find(".//table") is None:
                    heading = None
        return tables

    def _grid(self, table: "HtmlElement") -> Iterator[list[str]]:
        """As in a spreadsheet, a cell fills only the first of its columns."""
        above: dict[int, tuple[str, int]] = {}
        """The cells that reach down from earlier rows: their text, and their last row."""
        for number, row in enumerate(_rows(table)):
            above = {column: cell for column, cell in above.items() if cell[1] >= number}
            texts = {column: text for column, (text, _) in above.items()}
            is_header, column = row.find("td") is None, 0
            for cell in row.iterchildren("td", "th"):
                while column in texts:
                    column += 1
                last = number + _span(cell, "rowspan", MAX_ROWS) - 1
                for offset in range(_span(cell, "colspan", _MOST_COLUMNS)):
                    texts[column] = "" if offset else _text(cell)
                    above[column] = ("" if is_header else texts[column], last)
                    column += 1
                self._check_size(column)
            width = max(texts, default=-1) + 1
            self.cells += width
            self._check_size()
            yield [texts.get(index, "") for index in range(width)]

    def _check_size(self, more: int = 0) -> None:
        if self.cells + more > MAX_CELLS:
            raise _too_large(f"{MAX_CELLS:,} cells")


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text, quote=False)}</{name}>"


def _own(text: str | None) -> str:
    """Without the control characters, which the library reads but will not write."""
    return re.sub("[\x00-\x1f\ufffe\uffff]", " ", text or "")


def _rows(table: "HtmlElement") -> list["HtmlElement"]:
    """Its own, with its footer last wherever that is written."""
    body: list[HtmlElement] = table.xpath("tr | *[not(self::tfoot or self::table)]/tr")
    return [*body, *table.findall("tfoot/tr")]


def _text(element: "HtmlElement | None") -> str:
    return "" if element is None else " ".join(element.text_content().split())


def _span(cell: "HtmlElement", name: str, most: int) -> int:
    written = re.match(r"\s*([0-9]{1,9})", cell.get(name, ""))
    return min(int(written[1]) or 1, most) if written else 1


def _no_table() -> Refused:
    detail = "This is a web page with no table of results. Copy the result from it, and paste that."
    return Refused(Problem("wrong_format", detail))


def _too_large(limit: str) -> Refused:
    return Refused(Problem("too_large", f"This is over the limit of {limit}. Send it in parts."))
