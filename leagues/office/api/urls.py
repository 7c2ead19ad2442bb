from rest_framework.routers import SimpleRouter

from leagues.office.api import announcements, audit, board, places, rounds
from leagues.office.api.figures import FiguresViewSet
from leagues.office.api.mail import UndeliveredViewSet
from leagues.office.api.pub_lists import PubListViewSet
from pubpoker.api.routing import route

router = SimpleRouter(use_regex_path=False)
router.register("regions", places.RegionViewSet, "region")
router.register("venues", places.VenueViewSet, "venue")
router.register("rounds", rounds.RoundViewSet, "round")
router.register("board", board.BoardViewSet, "board")
router.register("announcements", announcements.AnnouncementViewSet, "announcement")
router.register("audit", audit.AuditViewSet, "audit")

urlpatterns = [
    route("board/", "board", board.BoardViewSet, get="counts"),
    route("pub-lists/", "pub-list", PubListViewSet, post="load"),
    route("pub-lists/invitations/", "pub-list-invite", PubListViewSet, post="invite"),
    route("rounds/<str:pk>/figures/weeks/", "figures-weeks", FiguresViewSet, get="weeks"),
    route("rounds/<str:pk>/figures/regions/", "figures-regions", FiguresViewSet, get="regions"),
    route("rounds/<str:pk>/figures/pubs/", "figures-pubs", FiguresViewSet, get="pubs"),
    route(
        "rounds/<str:pk>/figures/<str:table>/export/",
        "figures-export",
        FiguresViewSet,
        get="export",
    ),
    route("undelivered-mail/", "undelivered-mail", UndeliveredViewSet, get="list"),
    route("undelivered-mail/retry/", "undelivered-mail-retry", UndeliveredViewSet, post="retry"),
    route(
        "undelivered-mail/dismiss/", "undelivered-mail-dismiss", UndeliveredViewSet, post="dismiss"
    ),
    *router.urls,
]
