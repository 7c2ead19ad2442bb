"""The board's lists, each with what the ranking needs to know of it."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from leagues import signals
from leagues.models import League
from leagues.office.queries.applications import waiting_applications
from leagues.office.queries.board import board
from leagues.office.queries.duplicates import open_duplicates, with_players
from leagues.office.queries.missing import leagues_missing_results, missing_results
from leagues.queries.games import requested_changes
from leagues.rules.urgency import BoardSection, Stake
from pubpoker.accounts.models import User
from pubpoker.outbox import services as outbox
from pubpoker.pages.views import PAGE_SIZE

DUPLICATES_SHOWN = 5
MISSING_SHOWN = 10


def missing_section(leagues: QuerySet[League]) -> BoardSection:
    """It is often long, and finding its leagues is most of the work, so that is done once."""
    owing = list(leagues_missing_results(leagues).values_list("pk", flat=True))
    shown = League.objects.select_related("venue__region").in_bulk(owing[:MISSING_SHOWN])
    rows = missing_results(shown[pk] for pk in owing if pk in shown)
    return BoardSection("office/board/missing.html", len(owing), rows, Stake.RESULTS)


def sections_for(reader: User, leagues: QuerySet[League], search: str) -> list[BoardSection]:
    lists = board(leagues)
    corrections = section("corrections", lists.corrections, Stake.ANSWER, since="asked_at")
    sections = [
        section("extensions", lists.extensions, Stake.ANSWER, since="asked_at"),
        replace(corrections, rows=requested_changes(corrections.rows)),
        section("late_results", lists.late_results, Stake.ANSWER),
        section("nearly_due", lists.nearly_due, Stake.RESULTS, deadline="deadline"),
        section("voided", lists.voided, Stake.TIDINESS),
        section("short_seasons", lists.short_seasons, Stake.TIDINESS),
    ]
    if reader.is_head_office:
        # These hold players' own words, or belong to no region.
        sections += [
            section("reports", lists.reports, Stake.ANSWER, since="sent_at"),
            section("applications", waiting_applications(search), Stake.ANSWER, since="sent_at"),
            section("undelivered", outbox.undelivered(search), Stake.RESULTS),
        ]
        if not search:
            sections.append(_duplicates())
    for added in signals.board_sections.collect(reader=reader, leagues=leagues, search=search):
        sections += added
    return sections


def section(name: str, rows: QuerySet[Any], stake: Stake, **times: str) -> BoardSection:
    """The top of a list. `times` names the first row's fields that give `since` or `deadline`."""
    shown = list(rows[:PAGE_SIZE])
    count = rows.count() if len(shown) == PAGE_SIZE else len(shown)
    found = {key: getattr(shown[0], field) for key, field in times.items() if shown}
    return BoardSection(f"office/board/{name}.html", count, shown, stake, **found)


def _duplicates() -> BoardSection:
    pairs = open_duplicates()
    rows = with_players(pairs[:DUPLICATES_SHOWN])
    return BoardSection("office/board/duplicates.html", len(pairs), rows, Stake.TIDINESS)
