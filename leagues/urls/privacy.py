from django.urls import path

from leagues.views import privacy

urlpatterns = [
    path("privacy/", privacy.notice, name="privacy"),
    path("players/<pk>/data/", privacy.choices, name="player-data"),
    path("players/<pk>/data/download/", privacy.download, name="download-player"),
    path("players/<pk>/erase/", privacy.erase, name="erase-player"),
    path("players/<pk>/claim-link/", privacy.make_link, name="make-claim-link"),
    path("players/<pk>/release/", privacy.release, name="release-player"),
    path("claim/<token>/", privacy.claim, name="claim"),
    path("claim/<token>/confirm/", privacy.confirm_claim, name="confirm-claim"),
    path("unsubscribe/<token>/", privacy.unsubscribe, name="unsubscribe"),
]
