from django.urls import path

from leagues.views import feeds, finder, sharing

urlpatterns = [
    path("", finder.home, name="home"),
    path("leagues/", finder.finder, name="finder"),
    path("pubs/<pk>/", finder.venue, name="venue"),
    path("champions/", finder.past_champions, name="champions"),
    path("tables/", finder.round_table, name="national-table"),
    path("tables/<pk>/", finder.round_table, name="round-table"),
    path("tables/<pk>/<region_pk>/", finder.round_table, name="regional-table"),
    path("leagues/<pk>/share/", sharing.share, name="share"),
    path("leagues/<pk>/poster/", sharing.poster, name="poster"),
    path("leagues/<pk>/embed/", sharing.embed, name="embed"),
    path("leagues/<pk>/calendar.ics", feeds.league_calendar, name="league-calendar"),
    path("leagues/<pk>/calendar/new/", sharing.new_calendar_address, name="replace-calendar"),
    path("seasons/<pk>/calendar.ics", feeds.season_calendar, name="season-calendar"),
    path("games/<pk>/share/", sharing.share_game, name="share-game"),
]
