from django.urls import path

from leagues.privacy import views

urlpatterns = [
    path("privacy/", views.notice, name="privacy"),
    path("players/<pk>/data/", views.Choices.as_view(), name="player-data"),
    path("players/<pk>/data/download/", views.download, name="download-player"),
    path("players/<pk>/erase/", views.Erase.as_view(), name="erase-player"),
    path("players/<pk>/claim-link/", views.make_link, name="make-claim-link"),
    path("players/<pk>/release/", views.release, name="release-player"),
    path("claim/<token>/", views.Claim.as_view(), name="claim"),
    path("claim/<token>/confirm/", views.ConfirmClaim.as_view(), name="confirm-claim"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
]
