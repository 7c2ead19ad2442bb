"""What a club's pages share: finding who is there, and the shapes of a page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from leagues import access
from leagues.access import Power
from leagues.clubs.access import Actor, actor_in
from leagues.clubs.links import linked_member
from leagues.clubs.models import Fixture, Vote
from leagues.clubs.queries.clubs import CLUB_FEATURES, present_book
from leagues.clubs.queries.fixtures import fixture_named
from leagues.links import LinkKind, opened_by
from leagues.models import League, Season
from leagues.queries.seasons import current_season
from leagues.views.lookups import LEAGUES
from pubpoker.pages.forms import refusals_on
from pubpoker.pages.views import form_page
from scoring.scheme import Feature

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Outlook:
    """What a form would do, said before it is confirmed."""

    words: str
    sound: bool
    button: str


def enter(
    request: HttpRequest,
    rows: QuerySet[Row],
    pk: str,
    needed: Power,
    feature: Feature | None = None,
) -> tuple[Row, Actor]:
    """The row that an address names, and who is asking. Only some rule books have these pages."""
    row: Any = get_object_or_404(rows, pk=pk)
    league = row if isinstance(row, League) else row.league
    power = access.require(Power.READ, league, request.user)
    token = opened_by(request.user, LinkKind.PERSONAL).get(league.pk)
    member = linked_member(token, league) if token else None
    if isinstance(row, League | Season):
        book = row.book if isinstance(row, Season) else present_book(league)
        if book.features.isdisjoint([feature] if feature else CLUB_FEATURES):
            raise Http404
    actor = actor_in(league, request.user, power, member)
    actor.require(needed)
    return row, actor


def enter_league(
    request: HttpRequest, pk: str, needed: Power, feature: Feature | None = None
) -> Actor:
    return enter(request, LEAGUES, pk, needed, feature)[1]


def enter_fixture(
    request: HttpRequest, pk: str, usual_on: str, needed: Power, feature: Feature | None = None
) -> tuple[Fixture, Actor]:
    actor = enter_league(request, pk, needed)
    fixture = fixture_named(actor.league, usual_on)
    if fixture is None or (feature and feature not in fixture.season.book.features):
        raise Http404
    return fixture, actor


def club_page(
    request: HttpRequest, actor: Actor, name: str, tab: str, **context: Any
) -> HttpResponse:
    season = context.get("season") or current_season(actor.league)
    shared = {
        "league": actor.league,
        "actor": actor,
        "season": season,
        "features": (season or actor.league).book.features,
        "by_link": actor.league.pk in opened_by(request.user, LinkKind.PERSONAL),
        "tab": tab,
    }
    return render(request, f"clubs/{name}.html", shared | context)


def ask(
    request: HttpRequest, form: BaseForm, act: Callable[[], object], *, done: str, **page: Any
) -> HttpResponse:
    """A form that does one thing. It goes on to the vote that it opens, or else back."""
    if form.is_valid():
        with refusals_on(form):
            made = act()
            messages.success(request, done)
            return redirect(_path_after(made) if isinstance(made, Vote) else page["back"])
    page.setdefault(
        "template", "clubs/form.html" if hasattr(form, "main_fields") else "form_page.html"
    )
    return form_page(request, form, **page)


def ask_twice(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[[], Any],
    outlook: Callable[[Any], Outlook],
    *,
    done: str,
    **page: Any,
) -> HttpResponse:
    """As `ask`, but it first tries the deed and takes it back, to say what would follow."""
    page |= {"template": "clubs/form.html", "button": "See what follows"}
    if form.is_valid():
        with refusals_on(form):
            with transaction.atomic():
                seen = outlook(act())
                transaction.set_rollback(True)
            if request.POST.get("seen") == seen.words:
                return ask(request, form, act, done=done, **page)
            page |= {"outlook": seen, "button": seen.button, "destructive": not seen.sound}
    return form_page(request, form, **page)


def _path_after(vote: Vote) -> str:
    to_record = vote.by_hands and vote.takes_ballots
    return reverse("vote-hands" if to_record else "vote", args=[vote.pk])
