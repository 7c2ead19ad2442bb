from rest_framework.routers import SimpleRouter

from leagues.setup.api import leagues, members, schemes
from pubpoker.api.routing import route

router = SimpleRouter(use_regex_path=False)
router.register("leagues", leagues.LeagueViewSet, "league")
router.register("leagues/<str:pk>/organisers", members.OrganiserViewSet, "organiser")
router.register("leagues/<str:pk>/members", members.MemberViewSet, "member")

_RESCORE = {"get": "retrieve", "post": "create"}
_LINK = {"get": "retrieve", "post": "create", "delete": "destroy"}

urlpatterns = [
    route("calculator/", "calculator", schemes.CalculatorViewSet, get="retrieve"),
    route("seasons/<str:pk>/rescore/", "season-rescore", schemes.RescoreViewSet, **_RESCORE),
    route("leagues/<str:pk>/secret-link/", "secret-link", members.SecretLinkViewSet, **_LINK),
    *router.urls,
]
