from dataclasses import replace

import msgspec

from leagues.live.models import LeagueStructure
from leagues.models import League
from scoring.books import Book
from scoring.formats import Structure


def structure_of(league: League, book: Book | None = None) -> Structure:
    """The league's own blinds, stack and tables, or else those of `book`, by default its own."""
    printed = (book or league.book).format
    stored = LeagueStructure.objects.filter(league=league).first()
    if stored is None:
        return printed.structure
    own = msgspec.convert(stored.content, Structure)
    if printed.fixed_stack:
        return replace(own, starting_chips=printed.structure.starting_chips)
    return own
