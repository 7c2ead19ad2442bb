from django.urls import path

from leagues.views.public import league

urlpatterns = [
    path("championships/<pk>/", league, name="championship"),
    path("finals/<pk>/", league, name="final"),
    path("leagues/<pk>/qualifiers/", league, name="qualifiers"),
    path("seat/<token>/", league, name="answer-offer"),
]
