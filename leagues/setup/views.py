"""The pages that start a league, choose who may read it, and show or change how it scores."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues import access, links
from leagues.access import Power, may_see_money
from leagues.links import LinkKind, secret_path
from leagues.models import Company, League, Membership, Season
from leagues.queries.parameters import plain_settings, scheme_file
from leagues.queries.seasons import current_season
from leagues.setup import services
from leagues.setup.changes import changes
from leagues.setup.forms import (
    ParametersForm,
    PlayersForm,
    RescoreForm,
    SchemeFileForm,
    StartLeagueForm,
    as_typed,
    label_of,
)
from leagues.setup.queries import USUAL_PLAYERS, calculate, pub_limits, users_in_role
from leagues.setup.scheme_form import SchemeForm, rules_form
from leagues.views.base import LEAGUES, SEASONS, LeagueFormView, find
from pubpoker.accounts.admission import require_may_start_leagues
from pubpoker.accounts.forms import InviteForm
from pubpoker.pages.generic import ServiceFormView
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import SignedInRequest, page_of, public_page, search_terms
from pubpoker.shared.links import absolute
from scoring.books import SCHEMES, Book, open_book
from scoring.custom.parameters import CustomParameters
from scoring.custom.presets import PRESETS
from scoring.formula.functions import FUNCTIONS
from scoring.formula.inputs import INPUTS


class StartLeague(ServiceFormView[None]):
    template_name = "setup/start.html"
    form_class = StartLeagueForm
    service = services.start_league
    title = "Start a league"
    intro = "You will be its organiser. Only you, head office and those you invite can see it."
    button = "Start the league"
    success_message = (
        "{result} is ready for its first result. Manage has its rules and its members."
    )
    back = reverse_lazy("home")

    def load(self) -> None:
        require_may_start_leagues(self.actor)
        self.initial = {"rules": self.request.GET.get("rules")}

    def save(self, form: StartLeagueForm) -> League | str:
        """A league with its own scheme goes on to write it."""
        super().save(form)
        league: League = self.result
        if not isinstance(league.book.parameters, CustomParameters):
            return league
        self.success_message = f"{league} is started. Now choose how it scores."
        return reverse("edit-rules", args=[league.pk])


class DeleteLeague(LeagueFormView[League]):
    needs = Power.GOVERN
    service = services.delete_league
    title = "Delete {object.label}?"
    intro = (
        "This is for a league with no games. Its seasons, roster and members go with it, and "
        "cannot be brought back."
    )
    button = "Delete"
    destructive = True
    success_message = "{object} is deleted."
    success_url = reverse_lazy("home")
    back_name = "manage-league"


@method_decorator(never_cache, name="dispatch")
class Members(LeagueFormView[League]):
    template_name = "setup/members.html"
    needs = Power.GOVERN
    form_class = InviteForm
    back_name = "league-members"

    def save(self, form: InviteForm) -> None:
        user, _ = services.add_member(self.object, form.cleaned_data["email"], actor=self.actor)
        self.success_message = f"{user.email} is now a member."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        league, search = self.object, search_terms(self.request)
        return super().get_context_data(**kwargs) | {
            "league": league,
            "search": search,
            "page": page_of(self.request, users_in_role(league, Membership.Role.MEMBER, search)),
            "secret_link": league.secret and absolute(secret_path(league)),
        }


class RemoveMember(LeagueFormView[League]):
    """A member may also leave."""

    intro = "No result changes, and an organiser can send a new invitation."
    destructive = True
    success_message = "{user} is no longer a member of {object}."

    def get_object(self) -> Any:
        self.leaving = self.kwargs["user_id"] == self.actor.pk
        self.needs = Power.READ if self.leaving else Power.GOVERN
        return super().get_object()

    def load(self) -> None:
        league, pk = self.object, self.kwargs["user_id"]
        self.user = get_object_or_404(users_in_role(league, Membership.Role.MEMBER), pk=pk)
        self.title = f"Leave {league}?" if self.leaving else f"Remove {self.user} from {league}?"
        self.button = "Leave" if self.leaving else "Remove"
        self.back = (
            reverse("account") if self.leaving else reverse("league-members", args=[league.pk])
        )
        if league.secret and not self.leaving:
            self.intro += " The secret link works for anyone who has it, until you revoke it."

    def save(self, form: Form) -> None:
        services.remove_member(self.object, self.user, actor=self.actor)


@never_cache
@public_page
@opened_by_link
def open_secret_link(request: HttpRequest, pk: str, secret: str) -> HttpResponse:
    """Redirects, so that the secret is in no page's address."""
    league = get_object_or_404(League, pk=pk)
    if links.is_secret(secret, league):
        links.remember(request, LinkKind.SECRET, league.pk, secret)
    elif access.power_over(league, request.user) == Power.NONE:
        raise Http404
    return redirect(league)


@require_POST
def make_link(request: SignedInRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.GOVERN)
    services.make_secret_link(league, actor=request.user)
    return redirect(reverse("league-members", args=[league.pk], fragment="link"))


class RevokeLink(LeagueFormView[League]):
    needs = Power.GOVERN
    service = services.revoke_secret_link
    title = "Revoke the secret link to {object}?"
    intro = (
        "It stops working at once, even for those who have opened it. Members can still sign in, "
        "and you can make a new link. The calendar gets a new address too."
    )
    button = "Revoke it"
    destructive = True
    success_message = "The link is revoked."
    back_name = "league-members"


@public_page
def rules(request: HttpRequest, pk: str) -> HttpResponse:
    """Those of the season that the league's table shows, and what the next will change."""
    league, power = find(request, LEAGUES, pk, Power.READ)
    season = current_season(league)
    book = season.book if season else league.book
    same_book = book.scheme.key == league.rules
    seasons = league.seasons.select_related("round") if power.governs else ()
    with_money = may_see_money(league, request.user)
    context = {
        "league": league,
        "power": power,
        "season": season,
        "book": book,
        "numbers": [(label_of(s), as_typed(s, book)) for s in plain_settings(book.scheme.key)],
        "example": calculate(book, USUAL_PLAYERS, with_money=with_money),
        "money": book.describe_money() if with_money else [],
        "pub_limits": pub_limits(league, league.book) if power.organises else [],
        "same_book": same_book,
        "changes": list(changes(book, league.book, with_money=with_money)) if same_book else [],
        "behind": [each for each in seasons if services.is_behind(each)],
    }
    return render(request, "setup/rules.html", context)


class RulesFormView(LeagueFormView[League]):
    needs = Power.GOVERN
    success_message = "The rules are saved."
    back_name = "league-rules"

    def set_rules(self, book: Book) -> None:
        services.set_parameters(self.object, book.stored_parameters(), actor=self.actor)


class TriesRules(ServiceFormView[Any]):
    """The editor of a book's numbers, beside what they give each place."""

    templates = ("setup/edit.html", "setup/edit_scheme.html")
    """For plain numbers, and for a scheme of one's own."""

    def load_form(self, league: League) -> None:
        self.form = rules_form(self.data, league=league)
        self.template_name, for_scheme = self.templates
        if isinstance(self.form, SchemeForm):
            self.template_name = for_scheme
            self.extra_context = {"presets": PRESETS, "inputs": INPUTS, "functions": FUNCTIONS}

    def limits_passed(self, book: Book, players: int) -> list[str]:
        raise NotImplementedError

    def form_valid(self, form: ParametersForm) -> HttpResponse:
        """Any post but the Save button's only works out the example."""
        return super().form_valid(form) if "save" in self.request.POST else self.form_invalid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form, players_form = self.form, PlayersForm(self.request.POST)
        context = {"league": self.object, "book": form.book, "players_form": players_form}
        if form.errors and "save" in self.request.POST:
            context["refused"] = [f"“{field.label}”" for field in form if field.errors]
        if not form.errors and players_form.is_valid():
            players = players_form.cleaned_data["players"]
            context |= {
                "example": calculate(form.book, players, with_money=True),
                "notes": form.book.notes(),
                "pub_limits": self.limits_passed(form.book, players),
            }
        return super().get_context_data(**kwargs) | context


class EditRules(TriesRules, RulesFormView):
    def load(self) -> None:
        self.load_form(self.object)

    def limits_passed(self, book: Book, players: int) -> list[str]:
        return pub_limits(self.object, book, players)

    def save(self, form: ParametersForm) -> None:
        self.set_rules(form.book)


class UploadRules(RulesFormView):
    template_name = "setup/upload.html"

    def load(self) -> None:
        self.form = SchemeFileForm(self.data, self.request.FILES or None, league=self.object)
        self.extra_context = {"league": self.object}

    def save(self, form: SchemeFileForm) -> None:
        self.set_rules(form.cleaned_data["file"])


@public_page
def download_rules(request: HttpRequest, pk: str) -> HttpResponse:
    league, _ = find(request, LEAGUES, pk, Power.READ)
    text = scheme_file(league.book, with_money=may_see_money(league, request.user))
    response = HttpResponse(text, content_type="application/toml")
    name = f"{slugify(league.name) or 'rules'}.toml"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


class Rescore(LeagueFormView[Season]):
    template_name = "setup/rescore.html"
    queryset = SEASONS
    needs = Power.GOVERN
    title = "Rescore {object.name}?"
    button = "Rescore the season"
    success_message = "The season is rescored."

    def load(self) -> HttpResponse | None:
        season = self.object
        self.back = reverse("league-rules", args=[season.league_id])
        if not services.is_behind(season):
            messages.info(self.request, f"{season.name} has no new numbers to take up.")
            return redirect(self.back)
        rescoring = services.preview_rescoring(season)
        self.form = RescoreForm(self.data, overriding=rescoring.needs_override)
        self.extra_context = {
            "season": season,
            "changes": list(changes(season.book, rescoring.book, with_money=True)),
            "movements": rescoring.movements,
            "moves_money": season.book.money != rescoring.book.money,
            "new_currency": season.book.currency != rescoring.book.currency,
            "obstacles": list(services.check_currency(season)),
        }
        return None

    def save(self, form: RescoreForm) -> Season:
        season, revision = self.object, form.cleaned_data["revision"]
        services.rescore_season(season, actor=self.actor, override=form.override, revision=revision)
        return season


@public_page
def calculator(request: HttpRequest) -> HttpResponse:
    league = season = None
    if season_id := request.GET.get("season"):
        season, _ = find(request, SEASONS, season_id, Power.READ)
        league, book = season.league, season.book
    elif league_id := request.GET.get("league"):
        league, _ = find(request, LEAGUES, league_id, Power.READ)
        book = league.book
    elif "rules" not in request.GET:
        book = Company.current().book
    elif request.GET["rules"] in SCHEMES:
        book = open_book(request.GET["rules"])
    else:
        raise Http404
    form = PlayersForm(request.GET)
    with_money = league is not None and may_see_money(league, request.user)
    context = {
        "league": league,
        "season": season,
        "book": book,
        "rules": request.GET.get("rules"),
        "schemes": SCHEMES.values(),
        "is_companys_own": not (league or "rules" in request.GET or _is_pub_book(book)),
        "players_form": form,
        "example": calculate(book, **form.cleaned_data, with_money=with_money)
        if form.is_valid()
        else None,
    }
    return render(request, "setup/calculator.html", context)


def _is_pub_book(book: Book) -> bool:
    return book.with_calendar(None) == Company().book.with_calendar(None)
