from django.urls import path

from leagues.views.public import finder, league

urlpatterns = [
    path("championships/", finder, name="championships"),
    path("championships/<pk>/", league, name="championship"),
    path("finals/<pk>/", league, name="final"),
    path("leagues/<pk>/qualifiers/", league, name="qualifiers"),
    path("seat/<token>/", league, name="answer-offer"),
]
