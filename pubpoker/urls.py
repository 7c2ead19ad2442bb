from django.urls import include, path

from pubpoker.health import health

urlpatterns = [
    path("", include("leagues.urls")),
    path("", include("pubpoker.accounts.urls")),
    path("health/", health, name="health"),
]
