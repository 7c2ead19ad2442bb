from django.urls import path

from leagues.views import starting

urlpatterns = [
    path("start/", starting.start_league, name="start-league"),
]
