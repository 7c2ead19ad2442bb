from django.urls import include, path
from rest_framework.routers import SimpleRouter

from leagues.api import (
    announcements,
    audit,
    board,
    bounties,
    drafts,
    games,
    leagues,
    places,
    players,
    reports,
    requests,
    roster,
    rounds,
    seasons,
    weeks,
)

router = SimpleRouter(use_regex_path=False)
router.register("regions", places.RegionViewSet, "region")
router.register("venues", places.VenueViewSet, "venue")
router.register("leagues", leagues.LeagueViewSet, "league")
router.register("leagues/<str:pk>/organisers", leagues.OrganiserViewSet, "organiser")
router.register("leagues/<str:pk>/players", roster.RosterViewSet, "roster")
router.register("players", players.PlayerViewSet, "player")
router.register("rounds", rounds.RoundViewSet, "round")
router.register("seasons", seasons.SeasonViewSet, "season")
router.register("seasons/<str:pk>/games", games.SeasonGameViewSet, "season-game")
router.register("seasons/<str:pk>/bounties", bounties.BountyViewSet, "season-bounty")
router.register("seasons/<str:pk>/drafts", drafts.SeasonDraftViewSet, "season-draft")
router.register("seasons/<str:pk>/reports", reports.SeasonReportViewSet, "season-report")
router.register("weeks", weeks.WeekViewSet, "week")
router.register("games", games.GameViewSet, "game")
router.register("drafts", drafts.DraftViewSet, "draft")
router.register("extensions", requests.ExtensionViewSet, "extension")
router.register("corrections", requests.CorrectionViewSet, "correction")
router.register("reports", reports.ReportViewSet, "report")
router.register("due", weeks.DueViewSet, "due")
router.register("board", board.BoardViewSet, "board")
router.register("announcements", announcements.AnnouncementViewSet, "announcement")
router.register("audit", audit.AuditViewSet, "audit")

urlpatterns = [
    path("", include("leagues.api.imports")),
    path("", include("leagues.api.identity")),
    path("", include("leagues.api.exports")),
    path("", include("leagues.api.pub_lists")),
    path("", include("leagues.api.conduct")),
    path("", include("leagues.api.figures")),
    path("", include("leagues.api.privacy")),
    path("", include("leagues.api.mail")),
    path("", include("leagues.api.finding")),
    *router.urls,
    path("", include("leagues.api.joining")),
    path("", include("leagues.api.nights")),
    path("", include("leagues.api.outlook")),
    path("", include("leagues.api.rules")),
    path("board/", board.BoardViewSet.as_view({"get": "counts"}), name="board"),
]
