"""The finals' sections of head office's board. A manager sees those of their own finals."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from finals.access import managed_by
from finals.models import Final
from finals.queries import office
from finals.queries.players import labels_for, roster_labels
from finals.queries.reviews import SeatChange, changed_tables
from finals.services import reviews
from finals.services.answers import ANSWERED_FOR, LINK_REVOKED
from leagues.models import League, Membership, Season
from leagues.rules.urgency import BoardSection, Stake
from leagues.rules.weeks import WEEK
from pubpoker.accounts.models import User
from pubpoker.audit.models import AuditEntry
from pubpoker.audit.queries import audit_lines, trail
from pubpoker.pages.views import (
    PAGE_SIZE,
    SignedInRequest,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.search import words_in

ANSWERS_SHOWN = 5


@dataclass(frozen=True)
class Correction:
    regional: Final
    season: Season | None
    """None if it was the regional's own result that changed."""
    gaining: list[str]
    losing: list[str]
    needs_draw: list[str]
    moves_seats: bool
    gave_up: list[str]

    @property
    def can_move(self) -> bool:
        return self.moves_seats and not (self.season and self.regional.played)


def sections(
    reader: User, leagues: QuerySet[League], search: str, **_: object
) -> list[BoardSection]:
    finals = managed_by(reader)
    if search:
        regions = leagues.values("venue__region")
        finals = finals.filter(Q(region__in=regions) | words_in(search, "name"))
    if not reader.is_head_office:
        # With no search, a pub that has since moved away still has its seats at their regional.
        return board_sections_for(finals, leagues if search else None)
    wider = [] if search else [*office.unplanned_rounds(), *office.trip_to_dos()]
    # Not managers' too, as each player whom they check in at a door counts as accepting.
    by_organiser = Membership.objects.filter(user=OuterRef("actor"), league=OuterRef("scope"))
    recent = _made_for_players(search).filter(Exists(by_organiser), at__gt=timezone.now() - WEEK)
    ids = list(recent.values_list("pk", flat=True))
    lines = audit_lines(trail().filter(pk__in=ids[:ANSWERS_SHOWN]))
    answers = BoardSection("finals/office/board/answers.html", len(ids), lines, Stake.TIDINESS)
    return [*board_sections_for(finals, leagues, wider), answers]


def board_sections_for(
    finals: QuerySet[Final],
    leagues: QuerySet[League] | None = None,
    wider: list[office.ToDo] | None = None,
) -> list[BoardSection]:
    leagues = League.objects.all() if leagues is None else leagues
    lists: dict[str, list[Any]] = {
        "corrections": _corrections(finals, leagues),
        "draws": office.draws_waiting(finals, leagues),
        "to_dos": [*office.to_dos_at(finals), *(wider or ())],
    }
    return [
        BoardSection(f"finals/office/board/{name}.html", len(rows), rows[:PAGE_SIZE], Stake.SEATS)
        for name, rows in lists.items()
        if rows
    ]


@require_safe
def answers(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    page = page_of(request, _made_for_players(search_terms(request)))
    context = {"page": page, "lines": audit_lines(page)}
    return render(request, "finals/office/answers.html", context)


def _made_for_players(search: str) -> QuerySet[AuditEntry]:
    at_championships = League.objects.matching(search).filter(
        offers__final__championship__isnull=False
    )
    return trail().filter(
        action__in=[ANSWERED_FOR.key, LINK_REVOKED.key],
        actor__is_head_office=False,
        scope__in=at_championships.values("pk"),
    )


def _corrections(finals: QuerySet[Final], leagues: QuerySet[League]) -> list[Correction]:
    tables = changed_tables(finals)
    wanted = leagues.in_bulk([each.season.league_id for each, _ in tables])
    found: list[tuple[Final, Season | None, SeatChange]] = [
        (each.regional, each.season, change)
        for each, change in tables
        if each.season.league_id in wanted
    ]
    results = finals.filter(needs_review=True)
    found += [(each, None, reviews.result_change(each)) for each in results]
    # A final's managers see these rows too, so the names give away no league that is not listed.
    names = labels_for([pk for *_, change in found for pk in change.players], AnonymousUser())
    for final, *_ in found:
        names |= roster_labels(final)
    return [
        Correction(
            regional,
            season,
            gaining=[names[pk] for pk in change.gaining],
            losing=[names[offer.player_id] for offer in change.losing],
            needs_draw=[names[pk] for pk in change.needs_draw],
            moves_seats=change.moves_seats,
            gave_up=[each.sentence(names[each.player]) for each in change.gave_up],
        )
        for regional, season, change in found
    ]
