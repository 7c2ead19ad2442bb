from django.urls import include, path
from rest_framework.routers import SimpleRouter

from leagues.setup.api import leagues

router = SimpleRouter(use_regex_path=False)
router.register("leagues", leagues.LeagueViewSet, "league")
router.register("leagues/<str:pk>/organisers", leagues.OrganiserViewSet, "organiser")

urlpatterns = [
    path("", include("leagues.setup.api.members")),
    path("", include("leagues.setup.api.schemes")),
    *router.urls,
]
