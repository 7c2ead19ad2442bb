from django.urls import URLPattern, include, path
from rest_framework.routers import SimpleRouter

from finals.api import (
    championships,
    decisions,
    exports,
    finals,
    forecasts,
    managers,
    offers,
    outlook,
    qualifiers,
    qualifying,
    results,
    seats,
    trip,
)
from finals.models import Final

router = SimpleRouter(use_regex_path=False)
router.register("championships", championships.ChampionshipViewSet, "championship")
router.register("nationals", finals.NationalViewSet, "national")
router.register("regionals", finals.RegionalViewSet, "regional")
router.register("regionals/<str:pk>/draws", decisions.DrawViewSet, "draw")
router.register("regionals/<str:pk>/choices", decisions.ChoiceViewSet, "choice")
router.register("rounds/<str:pk>/figures/seats", forecasts.ForecastViewSet, "seat-forecast")
router.register("regionals/<str:pk>/changes", decisions.ChangeViewSet, "seat-change")
router.register("rounds/<str:pk>/regionals", finals.RoundRegionalViewSet, "round-regional")
router.register("leagues/<str:pk>/qualifiers", qualifiers.QualifierViewSet, "qualifier")
router.register("offers", offers.OfferViewSet, "offer")
router.register("offer-links", offers.LinkedOfferViewSet, "linked-offer")
router.register("seats", seats.SeatViewSet, "seat")
router.register("managers", managers.ManagerViewSet, "manager")


def _seats_and_offers(kind: Final.Kind) -> list[URLPattern]:
    offered = offers.FinalOfferViewSet.as_view({"get": "list"}, kind=kind)
    seated = seats.FinalSeatViewSet.as_view({"get": "list", "post": "create"}, kind=kind)
    return [
        path(f"{kind}s/<str:pk>/offers/", offered, name=f"{kind}-offers"),
        path(f"{kind}s/<str:pk>/seats/", seated, name=f"{kind}-seats"),
    ]


def _result(under: str, viewset: type[results.ResultViewSet], name: str) -> list[URLPattern]:
    result = viewset.as_view({"get": "retrieve", "put": "update"})
    withdraw = viewset.as_view({"post": "withdraw"})
    return [
        path(f"{under}/result/", result, name=f"{name}-result"),
        path(f"{under}/result/withdraw/", withdraw, name=f"{name}-result-withdraw"),
    ]


_award = qualifying.QualifyViewSet.as_view({"get": "retrieve", "post": "create"})
_award_all = qualifying.RoundQualifyViewSet.as_view({"get": "retrieve", "post": "create"})
_vegas = trip.VegasViewSet.as_view({"get": "retrieve", "patch": "partial_update"})
_travel = trip.VegasViewSet.as_view({"post": "travel"})
_export = exports.FinalExportViewSet.as_view({"get": "retrieve"})
_pay = trip.VegasViewSet.as_view({"post": "pay"})
_outlook = outlook.OutlookViewSet.as_view({"get": "retrieve"})

urlpatterns = [
    *router.urls,
    path("", include("finals.tournaments.api")),
    *_seats_and_offers(Final.Kind.REGIONAL),
    *_seats_and_offers(Final.Kind.NATIONAL),
    path("seasons/<str:pk>/outlook/", _outlook, name="season-outlook"),
    path("regionals/<str:pk>/qualify/", _award, name="regional-qualify"),
    path("rounds/<str:pk>/qualify/", _award_all, name="round-qualify"),
    *_result("regionals/<str:pk>", results.RegionalResultViewSet, "regional"),
    *_result("nationals/<str:pk>", results.NationalResultViewSet, "national"),
    path("finals/<str:pk>/export/", _export, name="final-export"),
    path("championships/<str:pk>/vegas/", _vegas, name="vegas"),
    *_result("championships/<str:pk>/vegas", results.VegasResultViewSet, "vegas"),
    path("championships/<str:pk>/vegas/travel/", _travel, name="vegas-travel"),
    path("championships/<str:pk>/vegas/payments/", _pay, name="vegas-payments"),
]
