from django.urls import include, path
from rest_framework.routers import SimpleRouter

from leagues.office.api import announcements, audit, board, places, rounds

router = SimpleRouter(use_regex_path=False)
router.register("regions", places.RegionViewSet, "region")
router.register("venues", places.VenueViewSet, "venue")
router.register("rounds", rounds.RoundViewSet, "round")
router.register("board", board.BoardViewSet, "board")
router.register("announcements", announcements.AnnouncementViewSet, "announcement")
router.register("audit", audit.AuditViewSet, "audit")

urlpatterns = [
    path("", include("leagues.office.api.pub_lists")),
    path("", include("leagues.office.api.figures")),
    path("", include("leagues.office.api.mail")),
    path("board/", board.BoardViewSet.as_view({"get": "counts"}), name="board"),
    *router.urls,
]
