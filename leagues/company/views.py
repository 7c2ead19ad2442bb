"""Head office's pages for the company's settings. Each shows the effect before it saves."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy

from leagues.access import Power
from leagues.company import forms, queries, services
from leagues.models import Company, League
from leagues.models.company import COMPANY_SCHEMES
from leagues.rules.weeks import last_day, plan_weeks, season_end
from leagues.setup.forms import ParametersForm
from leagues.setup.views import TriesRules
from leagues.views.base import LeagueFormView
from pubpoker.pages.generic import OfficeFormView
from pubpoker.pages.views import SignedInRequest, page_of, require_head_office
from pubpoker.shared.phrases import zone_name
from pubpoker.shared.prices import currency_label
from scoring.books import Book
from scoring.money import pub_limits_passed


def overview(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    company = Company.current()
    context = {
        "company": company,
        "book": company.book,
        "currency": currency_label(company.currency),
        "zone": zone_name(company.time_zone),
        "reach": queries.reach_of(company),
        "page": page_of(request, queries.departing()),
    }
    return render(request, "company/overview.html", context)


class CompanyFormView(OfficeFormView[None]):
    success_message = "Saved. It applies from the next round."
    back = reverse_lazy("company")
    follows_next = True

    def get_object(self) -> None:
        super().get_object()
        self.company = Company.current()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        reach = queries.reach_of(getattr(self.form, "proposed", self.company))
        return super().get_context_data(**kwargs) | {"company": self.company, "reach": reach}


class EditScoring(TriesRules, CompanyFormView):
    templates = ("company/scoring.html", "company/own_scoring.html")

    def load(self) -> None:
        rules = self.request.GET.get("rules", self.company.rules)
        if rules not in (scheme.key for scheme in COMPANY_SCHEMES):
            raise Http404
        book = services.propose(self.company, rules=rules).book.with_calendar(None)
        self.load_form(League(rules=rules, parameters=book.stored_parameters()))
        for key in [key for key in self.form.fields if key.startswith("weekly.")]:
            del self.form.fields[key]  # The calendar has its own page.
        if rules != self.company.rules and "no_other_bonuses" in self.form.fields:
            # Seats are at stake, so a company starts with its points out of organisers' hands.
            self.form.fields["no_other_bonuses"].initial = True

    def limits_passed(self, book: Book, players: int) -> list[str]:
        return list(pub_limits_passed(book.money, book.currency, players))

    def save(self, form: ParametersForm) -> None:
        numbers = form.book.with_calendar(None).stored_parameters()
        services.change_company(actor=self.actor, rules=form.book.scheme.key, parameters=numbers)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"schemes": COMPANY_SCHEMES}


class EditTerms(CompanyFormView):
    form_class: type[forms.TermsForm]

    def load(self) -> None:
        self.form = self.form_class(self.data, company=self.company)

    def form_valid(self, form: forms.TermsForm) -> HttpResponse:
        """Any post but the Save button's only shows the effect."""
        return super().form_valid(form) if "save" in self.request.POST else self.form_invalid(form)

    def save(self, form: forms.TermsForm) -> None:
        services.change_company(actor=self.actor, **form.changes)


class EditCalendar(EditTerms):
    template_name = "company/calendar.html"
    form_class = forms.CompanyCalendarForm
    title = "The calendar"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context, proposed = super().get_context_data(**kwargs), self.form.proposed
        weekly = proposed.weekly
        round_ = next(iter(context["reach"].waiting), None)
        starts_on = round_.starts_on if round_ else queries.next_free_monday(proposed)
        ends_on = round_.ends_on if round_ else season_end(starts_on, weekly)
        games = plan_weeks(starts_on, ends_on, weekly, proposed.zone)
        return context | {
            "round": round_,
            "weekly": weekly,
            "starts_on": starts_on,
            "ends_on": ends_on,
            "games": len(games),
            "first_due": last_day(games[0].deadline, proposed.zone),
            "last_due": last_day(games[-1].deadline, proposed.zone),
        }


class EditQualifying(EditTerms):
    template_name = "company/qualifying.html"
    form_class = forms.CompanyQualifyingForm
    title = "Who qualifies"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        rule, before = self.form.proposed.qualifying_rule, self.company.qualifying_rule
        return super().get_context_data(**kwargs) | {
            "rule": rule,
            "samples": [(size, min(rule.seats(size), size)) for size in queries.SAMPLE_SIZES],
            "today": queries.seats_today(rule, before),
        }


class EditLocale(CompanyFormView):
    template_name = "company/locale.html"
    service = services.change_company
    title = "Currency and time zone"

    def load(self) -> None:
        self.form = forms.CompanyLocaleForm(self.data, company=self.company)


class FollowCompany(LeagueFormView[League]):
    queryset = League.objects.feeding_finals()
    needs = Power.HEAD_OFFICE
    service = services.follow_company
    title = "Put {object} back on the company's rules?"
    intro = (
        "It gives up its own scoring and deadlines from its next season, and follows any change."
    )
    button = "Follow the company"
    success_message = "{object} follows the company's rules."
    back_name = "league-rules"

    def get_effects(self) -> list[str]:
        return Company.current().book.describe()
