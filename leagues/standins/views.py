"""The host's list of stand-ins, and the page that a stand-in's link opens."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues import links
from leagues.access import Power
from leagues.checkin.models import current_night
from leagues.entry.queries import usual_night
from leagues.links import LinkKind
from leagues.live.models import Tournament
from leagues.models import Game, League, StandIn, Week
from leagues.rules.games import GameStatus
from leagues.rules.weeks import DAY
from leagues.standins import services
from leagues.standins.forms import StandInForm
from leagues.views.base import LeagueFormView
from pubpoker.pages.limits import opened_by_link
from pubpoker.pages.views import public_page
from pubpoker.shared.links import absolute

STAND_INS = StandIn.objects.select_related("league__venue__region", "account")


class StandIns(LeagueFormView[League]):
    template_name = "standins/list.html"
    needs = Power.ORGANISE
    form_class = StandInForm
    service = services.invite_stand_in
    success_message = "The link is ready. Copy it, and send it to them alone."
    back_name = "stand-ins"

    def get_initial(self) -> dict[str, Any]:
        today, weekday = self.object.today, usual_night(self.object)
        days_to_go = 0 if weekday is None else (weekday - today.weekday()) % 7
        return {"night": today + days_to_go * DAY}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        in_force = self.object.stand_ins.in_force().select_related("account")
        stand_ins = [(each, absolute(links.stand_in_path(each))) for each in in_force]
        return super().get_context_data(league=self.object, stand_ins=stand_ins, **kwargs)


class Revoke(LeagueFormView[StandIn]):
    queryset = STAND_INS
    needs = Power.ORGANISE
    service = services.revoke_stand_in
    title = "End this link?"
    intro = "It stops at once for {object}. What they published stays, and so does a game in play."
    button = "End the link"
    destructive = True
    success_message = "The link has ended."

    def load(self) -> None:
        self.back = reverse("stand-ins", args=[self.object.league_id])


@never_cache
@public_page
@opened_by_link
def night(request: HttpRequest, token: str) -> HttpResponse:
    """It only sets a cookie, so a chat app's preview of the link spends nothing."""
    stand_in = links.STAND_IN_SIGNER.find(token, STAND_INS)
    if stand_in is None:
        raise Http404
    if not StandIn.objects.in_force().filter(pk=stand_in.pk).exists():
        return render(request, "standins/ended.html", status=HTTPStatus.GONE)
    if not _must_wait(stand_in, request):
        links.remember(request, LinkKind.STAND_IN, stand_in.league_id, token)
    that_night = {"season__league": stand_in.league, "played_on": stand_in.night}
    games = Game.objects.filter(**that_night).exclude(status=GameStatus.WITHDRAWN)
    context = {
        "stand_in": stand_in,
        "league": stand_in.league,
        "season": stand_in.season,
        "is_check_in_night": stand_in.night == current_night(stand_in.league),
        "games": games,
        "is_done": bool(games) and _week_is_full(stand_in),
        "in_play": Tournament.objects.filter(**that_night, published_at=None),
        "draft": stand_in.account.drafts.filter(result_path="").first(),
    }
    return render(request, "standins/night.html", context)


def _week_is_full(stand_in: StandIn) -> bool:
    weeks = Week.objects.holding(stand_in.night).filter(season=stand_in.season)
    sent = Game.objects.filter(week__in=weeks).exclude(status=GameStatus.WITHDRAWN)
    return 0 < weeks.exclude(outcome=Week.Outcome.REST, games=None).count() <= sent.count()


def _must_wait(stand_in: StandIn, request: HttpRequest) -> bool:
    """A browser holds one link for each league, and next week's must not oust tonight's."""
    return stand_in.night > stand_in.league.today and any(
        held.league_id == stand_in.league_id and held.night < stand_in.night
        for held in links.stand_ins_opened_by(request.user)
    )
