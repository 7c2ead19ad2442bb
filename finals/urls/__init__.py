from django.urls import include, path

urlpatterns = [
    path("", include("finals.urls.office")),
    path("", include("finals.urls.day")),
    path("", include("finals.urls.public")),
    path("", include("finals.tournaments.urls")),
]
