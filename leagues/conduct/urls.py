from django.urls import path

from leagues.conduct import views

urlpatterns = [
    path("office/conduct/", views.of_every_league, name="office-conduct"),
    path("leagues/<pk>/conduct/", views.of_league, name="conduct"),
    path("leagues/<pk>/conduct/<player_id>/", views.record, name="record-sanction"),
    path("sanctions/<pk>/extend/", views.extend, name="extend-sanction"),
    path("sanctions/<pk>/lift/", views.lift, name="lift-sanction"),
]
