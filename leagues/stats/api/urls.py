from django.urls import include, path

urlpatterns = [
    path("", include("leagues.stats.api.search")),
    path("", include("leagues.stats.api.seasons")),
]
