from django.urls import path

from leagues.views import conduct

urlpatterns = [
    path("office/conduct/", conduct.of_every_league, name="office-conduct"),
    path("leagues/<pk>/conduct/", conduct.of_league, name="conduct"),
    path("leagues/<pk>/conduct/<player_id>/", conduct.record, name="record-sanction"),
    path("sanctions/<pk>/extend/", conduct.extend, name="extend-sanction"),
    path("sanctions/<pk>/lift/", conduct.lift, name="lift-sanction"),
]
