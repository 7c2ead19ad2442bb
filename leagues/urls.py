from django.urls import path

from leagues.views import public

urlpatterns = [
    path("", public.home, name="home"),
    path("leagues/<pk>/", public.league, name="league"),
    path("seasons/<pk>/", public.season, name="season"),
    path("games/<pk>/", public.game, name="game"),
    path("players/<pk>/", public.player, name="player"),
    path("weeks/<pk>/", public.player, name="week"),
    path("office/rounds/<pk>/", public.player, name="round"),
    path("drafts/<pk>/", public.player, name="preview"),
    path("leagues/<pk>/manage/", public.player, name="manage-league"),
]
