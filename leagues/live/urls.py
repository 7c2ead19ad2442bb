from django.urls import path

from leagues.live.views import drawing, handbook, offline, phone, structures, tv

urlpatterns = [
    path("seasons/<pk>/live/", drawing.Start.as_view(), name="start-tournament"),
    path("tournaments/<pk>/", phone.phone, name="tournament"),
    path("tournaments/<pk>/state/", phone.state, name="tournament-state"),
    path("tournaments/<pk>/actions/", phone.actions, name="tournament-actions"),
    path("tournaments/<pk>/arrivals/", drawing.Arrivals.as_view(), name="tournament-arrivals"),
    path("tournaments/<pk>/blinds/", structures.GameBlinds.as_view(), name="tournament-blinds"),
    path("tournaments/<pk>/preview/", phone.preview, name="preview-tournament"),
    path("tournaments/<pk>/reopen/", phone.reopen, name="reopen-tournament"),
    path("tournaments/<pk>/discard/", phone.Discard.as_view(), name="discard-tournament"),
    path("tournaments/<pk>/new-link/", phone.ChangeLink.as_view(), name="change-tv-link"),
    path("leagues/<pk>/blinds/", structures.LeagueBlinds.as_view(), name="league-blinds"),
    path("leagues/<pk>/blinds/reset/", structures.ResetBlinds.as_view(), name="reset-blinds"),
    path("leagues/<pk>/rules-of-play/", handbook.rules_of_play, name="rules-of-play"),
    path("tv/<code>/", tv.tv, name="tv"),
    path("tv/<code>/state/", tv.state, name="tv-state"),
    path("tv/<code>/standings/", tv.standings, name="tv-standings"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
]
