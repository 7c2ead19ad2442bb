from django.urls import path

from leagues.entry.views import entry, preview

urlpatterns = [
    path("drafts/<pk>/reading/", preview.how_to_read, name="draft-reading"),
    path("games/<pk>/correct/", entry.correct, name="correct"),
    path("drafts/<pk>/", preview.preview, name="preview"),
    path("drafts/<pk>/discard/", preview.discard, name="discard-draft"),
    path("seasons/<pk>/enter/", entry.enter, name="enter"),
]
