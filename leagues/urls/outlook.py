from django.urls import path

from leagues.views import careers, pictures, what_if

urlpatterns = [
    path("players/<pk>/", careers.player, name="player"),
    path("players/<pk>/against/", careers.rivals, name="rivals"),
    path("players/<pk>/against/<rival_id>/", careers.against, name="head-to-head"),
    path("seasons/<pk>/race/", pictures.race, name="race"),
    path("seasons/<pk>/knockouts/", pictures.knockouts, name="knockouts"),
    path("seasons/<pk>/what-if/", what_if.what_if, name="what-if"),
    path("seasons/<pk>/players/<player_id>/", pictures.season_player, name="season-player"),
]
