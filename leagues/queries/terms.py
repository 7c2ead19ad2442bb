"""What a pub's league plays by: the company's or a round's terms, but for where it departs."""

from dataclasses import replace

from leagues.models import Company, League
from leagues.models.company import COMPANY_SCHEMES, Terms
from leagues.rules.qualifying import Qualifying
from scoring.books import Book, open_book

SCORING = "scoring"
OWN_CALENDAR = ("min_games", "weeks_to_upload")
"""A league can depart in these, one by one, and in its scoring as a whole."""


def joins_rounds(league: League, company: Company) -> bool:
    """A pub's league does under a book of set weeks, or the company's scheme.

    One that is in them already stays if it takes a scheme of its own.
    """
    if league.venue_id is None or league.rules not in (each.key for each in COMPANY_SCHEMES):
        return False
    has_weeks = open_book(league.rules).weekly is not None
    return league.feeds_finals or has_weeks or league.rules == company.rules


def departures(own: Book, usual: Book) -> list[str]:
    found = [key for key in OWN_CALENDAR if getattr(own.weekly, key) != getattr(usual.weekly, key)]
    return found if own.with_calendar(usual.weekly) == usual else [SCORING, *found]


def book_under(terms: Terms, league: League) -> Book:
    book = league.book if SCORING in league.departures else terms.book
    own = {
        key: getattr(league.book.weekly, key) for key in OWN_CALENDAR if key in league.departures
    }
    return book.with_calendar(replace(terms.weekly, **own))


def qualifying_under(terms: Terms, league: League) -> Qualifying:
    """A league's own places stand in for the company's number, percentage and limit."""
    usual = terms.qualifying_rule
    if league.feeds_finals and not league.has_own_places:
        return usual
    return Qualifying(places=league.qualifying_places, min_games=usual.min_games)
