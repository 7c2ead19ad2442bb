from django.urls import path

from finals.tournaments import views

urlpatterns = [
    path("finals/<pk>/live/", views.Start.as_view(), name="start-final-tournament"),
    path("tournaments/<pk>/stacks/", views.preview_national, name="preview-national-tournament"),
]
