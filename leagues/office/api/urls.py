from rest_framework.routers import SimpleRouter

from leagues.office.api import board, brand, figures, guide, landlords, places, week
from pubpoker.api.routing import route

router = SimpleRouter(use_regex_path=False)
router.register("regions", places.RegionViewSet, "region")
router.register("venues", places.VenueViewSet, "venue")
router.register("applications", landlords.PubApplicationViewSet, "application")
router.register("rounds", places.RoundViewSet, "round")
router.register("rounds/<str:pk>/figures", figures.FiguresViewSet, "figures")
router.register("board", board.BoardViewSet, "board")
router.register("board", week.BoardWeekViewSet, "board-week")
router.register("undelivered-mail", board.UndeliveredViewSet, "undelivered-mail")
router.register("audit", board.AuditViewSet, "audit")
router.register("announcements", board.AnnouncementViewSet, "announcement")

urlpatterns = [
    route("board/", "board", board.BoardViewSet, get="counts"),
    route("company/logo/", "logo", brand.LogoViewSet, post="replace", delete="destroy"),
    route(
        "venues/<str:pk>/contact/",
        "venue-contact",
        landlords.PubContactViewSet,
        get="retrieve",
        patch="partial_update",
    ),
    route("guide/", "guide", guide.SetupGuideViewSet, get="retrieve", patch="partial_update"),
    route("pub-lists/", "pub-list", places.PubListViewSet, post="load"),
    route("pub-lists/invitations/", "pub-list-invite", places.PubListViewSet, post="invite"),
    route(
        "venues/<str:pk>/picture/",
        "venue-picture",
        places.VenuePictureViewSet,
        post="replace",
        delete="destroy",
    ),
    route(
        "leagues/<str:pk>/when-and-where/",
        "when-and-where",
        places.WhenAndWhereViewSet,
        patch="partial_update",
    ),
    *router.urls,
]
