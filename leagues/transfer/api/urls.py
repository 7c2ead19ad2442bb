from rest_framework.routers import SimpleRouter

from leagues.transfer.api import imports
from leagues.transfer.api.exports import ExportViewSet, LeagueExportViewSet
from pubpoker.api.routing import route

router = SimpleRouter(use_regex_path=False)
router.register("leagues/<str:pk>/imports", imports.LeagueImportViewSet, "league-import")
router.register("imports", imports.ImportViewSet, "import")

urlpatterns = [
    route("seasons/<str:pk>/export/", "season-export", ExportViewSet, get="season"),
    route("games/<str:pk>/export/", "game-export", ExportViewSet, get="game"),
    route("nights/<str:pk>/export/", "night-export", ExportViewSet, get="night"),
    route("leagues/<str:pk>/players/export/", "roster-export", ExportViewSet, get="roster"),
    route("leagues/<str:pk>/export/", "league-export", LeagueExportViewSet, get="league"),
    *router.urls,
]
