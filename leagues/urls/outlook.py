from django.urls import path

from leagues.views import careers

urlpatterns = [
    path("players/<pk>/", careers.player, name="player"),
]
