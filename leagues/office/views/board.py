"""Head office's board, and the audit trail."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues import signals
from leagues.access import Power
from leagues.forms.weeks import RegionWeekForm
from leagues.models import League, Region
from leagues.office.queries import board as queries
from leagues.office.queries.upkeep import last_backup_at, upkeep_warnings
from leagues.office.services.announcements import recently_flagged
from leagues.queries.games import requested_changes
from leagues.queries.names import league_labels
from leagues.services import weeks
from leagues.views.lookups import LEAGUES, SEASONS, find, find_chosen
from pubpoker.audit.queries import tell, trail
from pubpoker.outbox import services as outbox
from pubpoker.pages.forms import posted
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import (
    PAGE_SIZE,
    SignedInRequest,
    form_page,
    next_page,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.phrases import counted


@require_safe
def board(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    search = search_terms(request)
    lists = dict(vars(queries.board(League.objects.matching(search))))
    lists["undelivered"] = outbox.undelivered(search)
    sections = {name: _section(rows) for name, rows in lists.items()}
    sections["corrections"]["rows"] = requested_changes(sections["corrections"]["rows"])
    added = [section for each in signals.board_sections.collect(search=search) for section in each]
    context = {
        **sections,
        "added_sections": added,
        "flagged": recently_flagged(),
        "upkeep": upkeep_warnings(),
        "last_backup_at": last_backup_at(),
        "total": len(added) + sum(section["count"] for section in sections.values()),
        "search": search,
        "region_form": RegionWeekForm(initial={"day": timezone.localdate()}),
        "has_regions": Region.objects.exists(),
        "has_leagues": League.objects.exists(),
        "has_seasons": SEASONS.exists(),
    }
    return render(request, "office/board.html", context)


def _section(rows: QuerySet[Any]) -> dict[str, Any]:
    shown = list(rows[:PAGE_SIZE])
    return {"rows": shown, "count": rows.count() if len(shown) == PAGE_SIZE else len(shown)}


def note_shortfall(request: SignedInRequest) -> HttpResponse:
    seasons, _ = find_chosen(request, SEASONS, "season", Power.HEAD_OFFICE)
    back = next_page(request, reverse("board"))
    form = Form(posted(request))
    if form.is_valid():
        count = weeks.note_shortfall(seasons, actor=request.user)
        messages.success(request, f"{counted(count, 'season')} noted.")
        return redirect(back)
    return form_page(
        request,
        form,
        title="Note as short of games?",
        intro="This clears the board. The tables stand, and say that they are short of games.",
        effects=[f"{season.league.label}, {season.name}" for season in seasons],
        button="Noted",
        back=back,
    )


def undelivered_mail(request: SignedInRequest, retry: bool) -> HttpResponse:
    require_head_office(request)
    if not (addresses := request.GET.getlist("address")):
        raise NothingChosen("Tick at least one first.")
    back = next_page(request, reverse("board"))
    form = Form(posted(request))
    if form.is_valid():
        count = (outbox.retry_mail if retry else outbox.dismiss_mail)(addresses)
        done = "will be tried again" if retry else "dismissed"
        messages.success(request, f"{counted(count, 'message')} {done}.")
        return redirect(back)
    return form_page(
        request,
        form,
        title="Try this mail again?" if retry else "Dismiss this mail?",
        intro="It goes to the same address."
        if retry
        else "It leaves the board, and is never sent.",
        effects=[each["to"] for each in outbox.undelivered().filter(to__in=addresses)],
        button="Try again" if retry else "Dismiss",
        back=back,
    )


@require_safe
def audit(request: SignedInRequest, pk: str = "") -> HttpResponse:
    """The whole trail for head office, or one league's for its organisers."""
    league = None
    if pk:
        league, _ = find(request, LEAGUES, pk, Power.ORGANISE)
    else:
        require_head_office(request)
    search, overrides = search_terms(request), "overrides" in request.GET
    page = page_of(request, trail(scope=pk, search=search, overrides=overrides))
    told = tell(page, None if league else league_labels(entry.scope for entry in page))
    context = {"league": league, "page": page, "told": told, "search": search}
    return render(request, "office/audit.html", {**context, "overrides": overrides})
