"""What runs inside the server: the baseline, and work that has to be taken back."""

import time
from collections.abc import Callable

from django.contrib.auth.decorators import login_not_required
from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path

from finals.models import Final
from finals.rules.book import TOO_FEW_GAMES, WEEKS_OPEN
from finals.services.planning import plan_regionals
from finals.services.qualifying import award_seats
from leagues.models import Game, League, Round
from leagues.office.services.rounds import open_round
from leagues.rules.weeks import DAY, WEEK
from leagues.services import corrections
from leagues.stats.queries.round_tables import started_rounds
from pubpoker import urls
from pubpoker.accounts.models import User
from pubpoker.shared.problems import Override


def baseline(request: HttpRequest, pk: str) -> HttpResponse:
    return HttpResponse(League.objects.get(pk=pk).name)


def forget_pages(request: HttpRequest) -> HttpResponse:
    caches["pages"].clear()
    return HttpResponse()


def take_back(request: HttpRequest, pk: str) -> HttpResponse:
    """Leave no trace of a game, so that each turn publishes into the same season."""
    game = Game.objects.get(pk=pk)
    corrections.withdraw_game(game, actor=head_office(), version=game.version, reason="Measured")
    game.delete()
    return HttpResponse()


@transaction.atomic
def open_a_round(request: HttpRequest) -> HttpResponse:
    office, starts_on = head_office(), current_round().ends_on + DAY
    seconds = rehearse(lambda: open_round(actor=office, name="Next", starts_on=starts_on))
    return JsonResponse(seconds, safe=False)


@transaction.atomic
def award_regionals(request: HttpRequest) -> HttpResponse:
    office, round_ = head_office(), current_round()
    national = Final.objects.filter(kind=Final.Kind.NATIONAL).latest("held_on")
    regionals = plan_regionals(
        actor=office, round_=round_, national=national, held_on=round_.ends_on + 6 * WEEK
    )
    early = Override(frozenset({WEEKS_OPEN, TOO_FEW_GAMES}), "Measured")
    seconds = rehearse(lambda: award_seats(regionals, actor=office, override=early))
    return JsonResponse(seconds, safe=False)


def rehearse(work: Callable[[], object]) -> float:
    """Its seconds. The caller's transaction is then rolled back."""
    started = time.perf_counter()
    work()
    transaction.set_rollback(True)
    return time.perf_counter() - started


def head_office() -> User:
    return User.objects.get(email="office@example.com")


def current_round() -> Round:
    return started_rounds()[0]


urlpatterns = [
    path("bench/baseline/<pk>/", login_not_required(baseline)),
    path("bench/forget-pages/", login_not_required(forget_pages)),
    path("bench/take-back/<pk>/", login_not_required(take_back)),
    path("bench/open-a-round/", login_not_required(open_a_round)),
    path("bench/award-regionals/", login_not_required(award_regionals)),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500
