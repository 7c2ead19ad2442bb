from django.urls import path

from leagues.nights.views import entry, nights

urlpatterns = [
    path("nights/<pk>/", nights.night, name="night"),
    path("nights/<pk>/date/", nights.CorrectDate.as_view(), name="correct-night-date"),
    path("seasons/<pk>/night/", entry.Enter.as_view(), name="enter-night"),
    path("games/<pk>/chips/", entry.Correct.as_view(), name="correct-night-game"),
]
