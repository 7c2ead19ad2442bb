from django.urls import path

from leagues.views import night_entry, nights

urlpatterns = [
    path("nights/<pk>/", nights.night, name="night"),
    path("nights/<pk>/date/", nights.correct_date, name="correct-night-date"),
    path("seasons/<pk>/night/", night_entry.enter, name="enter-night"),
    path("games/<pk>/chips/", night_entry.correct, name="correct-night-game"),
]
