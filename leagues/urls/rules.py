from django.urls import path

from leagues.views import calculator, rules

urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("leagues/<pk>/rules/", rules.rules, name="league-rules"),
    path("leagues/<pk>/rules/edit/", rules.edit, name="edit-rules"),
    path("leagues/<pk>/rules/upload/", rules.upload, name="upload-rules"),
    path("leagues/<pk>/rules.toml", rules.download, name="download-rules"),
    path("seasons/<pk>/rescore/", rules.rescore, name="rescore-season"),
]
