from django.urls import path

from leagues.live.views import drawing, handbook, installing, phone, structures, tv

urlpatterns = [
    path("seasons/<pk>/live/", drawing.start, name="start-tournament"),
    path("tournaments/<pk>/", phone.phone, name="tournament"),
    path("tournaments/<pk>/state/", phone.state, name="tournament-state"),
    path("tournaments/<pk>/actions/", phone.actions, name="tournament-actions"),
    path("tournaments/<pk>/arrivals/", drawing.arrivals, name="tournament-arrivals"),
    path("tournaments/<pk>/blinds/", structures.tournament_blinds, name="tournament-blinds"),
    path("tournaments/<pk>/preview/", phone.preview, name="preview-tournament"),
    path("tournaments/<pk>/reopen/", phone.reopen, name="reopen-tournament"),
    path("tournaments/<pk>/discard/", phone.discard, name="discard-tournament"),
    path("tournaments/<pk>/new-link/", phone.change_link, name="change-tv-link"),
    path("leagues/<pk>/blinds/", structures.league_blinds, name="league-blinds"),
    path("leagues/<pk>/blinds/reset/", structures.reset_blinds, name="reset-blinds"),
    path("leagues/<pk>/rules-of-play/", handbook.rules_of_play, name="rules-of-play"),
    path("tv/<code>/", tv.tv, name="tv"),
    path("tv/<code>/state/", tv.state, name="tv-state"),
    path("tv/<code>/standings/", tv.standings, name="tv-standings"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
]
