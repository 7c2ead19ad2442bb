from rest_framework.routers import SimpleRouter

from leagues.entry.api import drafts

router = SimpleRouter(use_regex_path=False)
router.register("seasons/<str:pk>/drafts", drafts.SeasonDraftViewSet, "season-draft")
router.register("drafts", drafts.DraftViewSet, "draft")

urlpatterns = router.urls
