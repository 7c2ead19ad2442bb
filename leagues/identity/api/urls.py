from rest_framework.routers import SimpleRouter

from leagues.identity.api import aliases, duplicates, merges, roster_requests

router = SimpleRouter(use_regex_path=False)
router.register("leagues/<str:pk>/aliases", aliases.AliasViewSet, "alias")
router.register(
    "leagues/<str:pk>/duplicates", duplicates.LeagueDuplicateViewSet, "league-duplicate"
)
router.register("duplicates", duplicates.DuplicateViewSet, "duplicate")
router.register("distinct-pairs", duplicates.DistinctPairViewSet, "distinct-pair")
router.register("merges", merges.MergeViewSet, "merge")
router.register(
    "leagues/<str:pk>/roster-requests",
    roster_requests.LeagueRosterRequestViewSet,
    "league-roster-request",
)
router.register("roster-requests", roster_requests.RosterRequestViewSet, "roster-request")

urlpatterns = router.urls
