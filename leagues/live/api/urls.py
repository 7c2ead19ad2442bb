from django.urls import path
from rest_framework.routers import SimpleRouter

from leagues.live.api import drawing, handbook, tournaments

router = SimpleRouter(use_regex_path=False)
router.register(
    "seasons/<str:pk>/tournaments", drawing.SeasonTournamentViewSet, "season-tournament"
)
router.register("leagues/<str:pk>/rules-of-play", handbook.RulesOfPlayViewSet, "rules-of-play")
router.register("tournaments", tournaments.TournamentViewSet, "tournament")

_structure = drawing.StructureViewSet.as_view(
    {"get": "retrieve", "put": "update", "delete": "destroy"}
)

urlpatterns = [*router.urls, path("leagues/<str:pk>/structure/", _structure, name="structure")]
