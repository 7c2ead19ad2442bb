from django.urls import path

from leagues.views import entry, public

urlpatterns = [
    path("nights/<pk>/", public.game, name="night"),
    path("seasons/<pk>/night/", entry.enter, name="enter-night"),
    path("games/<pk>/chips/", entry.correct, name="correct-night-game"),
]
