from django.urls import URLPattern, path
from rest_framework.routers import SimpleRouter

from finals.api import (
    awards,
    championships,
    decisions,
    finals,
    leagues,
    results,
    season_finals,
    seats,
)
from finals.api.base import FinalScopedViewSet
from finals.models import Final
from pubpoker.api.routing import route

router = SimpleRouter(use_regex_path=False)
router.register("championships", championships.ChampionshipViewSet, "championship")
router.register("nationals", finals.NationalViewSet, "national")
router.register("regionals", finals.RegionalViewSet, "regional")
router.register("regionals/<str:pk>/draws", decisions.DrawViewSet, "draw")
router.register("regionals/<str:pk>/choices", decisions.ChoiceViewSet, "choice")
router.register("rounds/<str:pk>/figures/seats", awards.ForecastViewSet, "seat-forecast")
router.register("regionals/<str:pk>/changes", decisions.ChangeViewSet, "seat-change")
router.register("rounds/<str:pk>/regionals", finals.RoundRegionalViewSet, "round-regional")
router.register("leagues/<str:pk>/qualifiers", leagues.QualifierViewSet, "qualifier")
router.register(
    "regionals/<str:pk>/tournaments", finals.RegionalTournamentViewSet, "regional-tournament"
)
router.register(
    "nationals/<str:pk>/tournaments", finals.NationalTournamentViewSet, "national-tournament"
)
router.register(
    "seasons/<str:pk>/final/tournaments",
    season_finals.SeasonFinalTournamentViewSet,
    "season-final-tournament",
)
router.register("offers", seats.OfferViewSet, "offer")
router.register("offer-links", seats.LinkedOfferViewSet, "linked-offer")
router.register("seats", seats.SeatViewSet, "seat")
router.register("managers", championships.ManagerViewSet, "manager")


def _seats_and_offers(kind: Final.Kind) -> list[URLPattern]:
    offered = seats.FinalOfferViewSet.as_view({"get": "list"}, kind=kind)
    seated = seats.FinalSeatViewSet.as_view({"get": "list", "post": "create"}, kind=kind)
    return [
        path(f"{kind}s/<str:pk>/offers/", offered, name=f"{kind}-offers"),
        path(f"{kind}s/<str:pk>/seats/", seated, name=f"{kind}-seats"),
    ]


def _result(under: str, viewset: type[results.ResultViewSet], name: str) -> list[URLPattern]:
    return [
        route(f"{under}/result/", f"{name}-result", viewset, get="retrieve", put="update"),
        route(f"{under}/result/withdraw/", f"{name}-result-withdraw", viewset, post="withdraw"),
    ]


def _of_a_season(
    part: str, name: str, viewset: type[FinalScopedViewSet], **handlers: str
) -> URLPattern:
    view = viewset.as_view(dict(handlers), kind=Final.Kind.SEASON)
    return path(f"seasons/<str:pk>/final/{part}", view, name=f"season-final-{name}")


_AWARD = {"get": "retrieve", "post": "create"}
_LIST = {"get": "list", "post": "create"}
_TRIP = "championships/<str:pk>/vegas"

urlpatterns = [
    *router.urls,
    *_seats_and_offers(Final.Kind.REGIONAL),
    *_seats_and_offers(Final.Kind.NATIONAL),
    _of_a_season(
        "",
        "detail",
        season_finals.SeasonFinalViewSet,
        **_AWARD,
        patch="partial_update",
        delete="destroy",
    ),
    _of_a_season("qualify/", "qualify", season_finals.SeasonQualifyViewSet, **_AWARD),
    _of_a_season("draws/", "draws", decisions.DrawViewSet, **_LIST),
    _of_a_season("changes/", "changes", decisions.ChangeViewSet, **_LIST),
    _of_a_season("seats/", "seats", seats.FinalSeatViewSet, **_LIST),
    _of_a_season("offers/", "offers", seats.FinalOfferViewSet, get="list"),
    _of_a_season(
        "result/", "result", season_finals.SeasonResultViewSet, get="retrieve", put="update"
    ),
    _of_a_season(
        "result/withdraw/", "result-withdraw", season_finals.SeasonResultViewSet, post="withdraw"
    ),
    route("seasons/<str:pk>/outlook/", "season-outlook", leagues.ProspectViewSet, get="retrieve"),
    route("regionals/<str:pk>/qualify/", "regional-qualify", awards.QualifyViewSet, **_AWARD),
    route("rounds/<str:pk>/qualify/", "round-qualify", awards.RoundQualifyViewSet, **_AWARD),
    *_result("regionals/<str:pk>", results.RegionalResultViewSet, "regional"),
    *_result("nationals/<str:pk>", results.NationalResultViewSet, "national"),
    route("finals/<str:pk>/export/", "final-export", results.FinalExportViewSet, get="retrieve"),
    route(
        f"{_TRIP}/",
        "championship-trip",
        championships.TripViewSet,
        get="retrieve",
        patch="partial_update",
    ),
    *_result(_TRIP, results.TripResultViewSet, "championship-trip"),
    route(f"{_TRIP}/travel/", "championship-trip-travel", championships.TripViewSet, post="travel"),
    route(
        f"{_TRIP}/payments/", "championship-trip-payments", championships.TripViewSet, post="pay"
    ),
]
