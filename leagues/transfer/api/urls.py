from django.urls import include, path

urlpatterns = [
    path("", include("leagues.transfer.api.imports")),
    path("", include("leagues.transfer.api.exports")),
]
