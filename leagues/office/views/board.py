"""Head office's board, its announcements, and the audit trail."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse_lazy
from django.utils import timezone
from django.views.decorators.http import require_safe

from leagues import access
from leagues.access import Power
from leagues.forms import RegionWeekForm
from leagues.models import Announcement, Company, League, Season
from leagues.office.forms import AnnouncementForm
from leagues.office.queries import board as queries
from leagues.office.queries.guide import guide_is_offered, setup_guide
from leagues.office.queries.rounds import round_to_follow
from leagues.office.queries.week import week_in_brief
from leagues.office.services import announcements, chasing
from leagues.office.views.sections import missing_section, sections_for
from leagues.queries.due import announcements_for
from leagues.queries.names import league_labels
from leagues.rules.urgency import by_urgency, unfolded
from leagues.services import weeks
from leagues.views.base import LEAGUES, SEASONS, BulkFormView, find
from pubpoker.audit.queries import audit_lines, trail
from pubpoker.outbox import services as outbox
from pubpoker.pages.generic import OfficeFormView, ServiceFormView
from pubpoker.pages.middleware import NothingChosen
from pubpoker.pages.views import (
    SignedInRequest,
    page_of,
    require_head_office,
    search_terms,
)
from pubpoker.shared.phrases import counted

OTHER_ANNOUNCEMENTS_SHOWN = 10


@require_safe
def board(request: SignedInRequest) -> HttpResponse:
    """The country's for head office, and their own regions' for a manager."""
    reader, search = request.user, search_terms(request)
    access.require_office(reader)
    leagues = access.overseen_by(reader).matching(search)
    regions, missing = list(access.regions_of(reader)), missing_section(leagues)
    ranked = by_urgency([missing, *sections_for(reader, leagues, search)], timezone.now())
    urgent = unfolded(ranked)
    context: dict[str, Any] = {
        "urgent": urgent,
        "others": ranked[len(urgent) :],
        "regions": regions,
        "week": week_in_brief(regions) if regions and not search else None,
        "missing": missing,
        "can_chase": missing.count > len(missing.rows) or any(e.can_chase for e in missing.rows),
    }
    if reader.is_head_office:
        context |= {
            "flagged": announcements.recently_flagged(),
            "last_round": round_to_follow(),
            "upkeep": queries.upkeep_warnings(),
            "last_backup_at": queries.last_backup_at(),
            "region_form": RegionWeekForm(initial={"day": Company.current().today}),
            "guide": setup_guide() if guide_is_offered() else None,
        }
    return render(request, "office/board.html", context)


class Chase(ServiceFormView[QuerySet[League]]):
    """One league, or all that the board's search finds. The board posts straight to it."""

    title = "Chase the missing results?"
    intro = "Each organiser gets one e-mail, unless they were chased in the last three days."
    button = "Chase them"
    back = reverse_lazy("board")
    follows_next = True

    def get_object(self) -> QuerySet[League]:
        access.require_office(self.actor)
        leagues = access.overseen_by(self.actor).matching(search_terms(self.request))
        if chosen := self.request.GET.get("league"):
            return leagues.filter(pk=get_object_or_404(leagues, pk=chosen).pk)
        return leagues

    def save(self, form: Form) -> None:
        counts = chasing.chase_results(self.object, actor=self.actor)
        if counts.chased:
            leagues = counted(counts.chased, "league")
            self.success_message = f"Chasing {leagues} by e-mail."
        if counts.already_chased:
            leagues = counted(counts.already_chased, "league")
            messages.info(self.request, f"Chased lately, so not mailed again: {leagues}.")
        if counts.nobody_to_mail:
            leagues = counted(counts.nobody_to_mail, "league")
            messages.warning(self.request, f"Not chased, with no invited organiser: {leagues}.")
        if counts == chasing.ChaseCounts(0, 0, 0):
            messages.info(self.request, "No result is missing now, so nobody was chased.")


class NoteShortfall(BulkFormView[Season]):
    queryset = SEASONS
    parameter = "season"
    needs = Power.HEAD_OFFICE
    title = "Mark these short seasons as seen?"
    intro = "They leave the board. Their standings still say that they are short of games."
    button = "Mark as seen"
    back = reverse_lazy("board")

    def get_effects(self) -> list[str]:
        return [f"{season.league.label}, {season.name}" for season in self.object]

    def save(self, form: Form) -> None:
        count = weeks.note_shortfall(self.object, actor=self.actor)
        self.success_message = f"{counted(count, 'season')} marked as seen."


class RetryMail(OfficeFormView[None]):
    title = "Try this mail again?"
    intro = "It goes to the same address."
    button = "Try again"
    success_message = "{count} will be tried again."
    back = reverse_lazy("board")
    follows_next = True
    service = outbox.retry_mail

    def load(self) -> None:
        self.addresses = self.request.GET.getlist("address")
        if not self.addresses:
            raise NothingChosen("Tick at least one first.")

    def get_effects(self) -> list[str]:
        return [each["to"] for each in outbox.undelivered().filter(to__in=self.addresses)]

    def save(self, form: Form) -> None:
        self.count = counted(type(self).service(self.addresses), "message")


class DismissMail(RetryMail):
    title = "Dismiss this mail?"
    intro = "It leaves the board, and is never sent."
    button = "Dismiss"
    success_message = "{count} dismissed."
    service = outbox.dismiss_mail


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
    lines = audit_lines(page, None if league else league_labels(entry.scope for entry in page))
    context = {"league": league, "page": page, "lines": lines, "overrides": overrides}
    return render(request, "office/audit.html", context)


class Announcements(OfficeFormView[None]):
    """Mail cannot be called back, so the button first says how many it will reach."""

    template_name = "office/announcements.html"
    form_class = AnnouncementForm
    success_url = reverse_lazy("announcements")
    reach: int | None = None

    def save(self, form: AnnouncementForm) -> HttpResponse | None:
        self.reach = announcements.audience(form.cleaned_data["region"]).count()
        if self.request.POST.get("reach") != str(self.reach):
            return self.form_invalid(form)
        sent_to = announcements.announce(actor=self.actor, **form.cleaned_data).recipients
        where = "on its way to" if settings.HAS_MAIL_SERVER else "on the first screen of"
        self.success_message = f"It is {where} {counted(sent_to, 'organiser')}."
        return None

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = page_of(self.request, Announcement.objects.select_related("region"))
        return super().get_context_data(reach=self.reach, page=page, **kwargs)


@require_safe
def announcement(request: SignedInRequest, pk: str) -> HttpResponse:
    """For head office, and for the organisers whom it addresses."""
    theirs = announcements_for(request.user).select_related("region")
    context = {
        "announcement": get_object_or_404(theirs, pk=pk),
        "others": theirs.exclude(pk=pk)[:OTHER_ANNOUNCEMENTS_SHOWN],
    }
    return render(request, "office/announcement.html", context)


class TakeDown(OfficeFormView[Announcement]):
    model = Announcement
    service = announcements.take_down
    title = "Take down “{object}”?"
    intro = "It leaves the organisers' first screen. Mail that has gone cannot be called back."
    button = "Take it down"
    destructive = True
    back = reverse_lazy("announcements")
