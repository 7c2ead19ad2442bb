from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from pubpoker.api.schema import CachedGenerator
from pubpoker.api.views import NoSuchRoute
from pubpoker.pictures.views import picture
from pubpoker.server.views import health, jobs_health

api: list[URLPattern | URLResolver] = [
    path("", include("leagues.office.api.urls")),
    path("", include("leagues.director.api")),
    path("", include("leagues.standins.api")),
    path("", include("leagues.transfer.api.urls")),
    path("", include("leagues.stats.api.urls")),
    path("", include("leagues.following.api")),
    path("", include("leagues.privacy.api")),
    path("", include("leagues.identity.api")),
    path("", include("leagues.conduct.api")),
    path("", include("leagues.nights.api")),
    path("", include("leagues.entry.api.drafts")),
    path("", include("leagues.setup.api.urls")),
    path("", include("leagues.company.api")),
    path("", include("leagues.api.urls")),
    path("", include("leagues.live.api.urls")),
    path("", include("leagues.checkin.api")),
    path("", include("leagues.clubs.api.urls")),
    path("", include("finals.api.urls")),
    path("", include("pubpoker.accounts.api")),
    path("schema/", SpectacularJSONAPIView.as_view(generator_class=CachedGenerator), name="schema"),
    re_path("", NoSuchRoute.as_view()),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    # Routes are tried in turn, so the busiest come first.
    path("", include("leagues.urls")),
    path("", include("leagues.live.urls")),
    path("", include("leagues.checkin.urls")),
    path("", include("leagues.office.urls")),
    path("", include("leagues.director.urls")),
    path("", include("leagues.standins.urls")),
    path("", include("leagues.transfer.urls")),
    path("", include("leagues.stats.urls")),
    path("", include("leagues.following.urls")),
    path("", include("leagues.privacy.urls")),
    path("", include("leagues.identity.urls")),
    path("", include("leagues.conduct.urls")),
    path("", include("leagues.nights.urls")),
    path("", include("leagues.entry.urls")),
    path("", include("leagues.setup.urls")),
    path("", include("leagues.company.urls")),
    path("", include("leagues.clubs.urls")),
    path("", include("finals.urls")),
    path("", include("pubpoker.accounts.urls")),
    path("", include("pubpoker.branding.urls")),
    path("pictures/<pk>.webp", picture, name="picture"),
    path("health/", health, name="health"),
    path("health/jobs/", jobs_health, name="jobs-health"),
]

handler400 = "pubpoker.server.views.bad_request"
handler500 = "pubpoker.server.views.server_error"
