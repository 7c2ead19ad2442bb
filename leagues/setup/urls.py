from django.urls import include, path

from leagues.setup.views import calculator, members, schemes, secret_links, starting

league_pages = [
    path("discard/", starting.DeleteLeague.as_view(), name="delete-own-league"),
    path("members/", members.Members.as_view(), name="league-members"),
    path("members/<user_id>/remove/", members.RemoveMember.as_view(), name="remove-member"),
    path("link/make/", secret_links.make, name="make-secret-link"),
    path("link/revoke/", secret_links.Revoke.as_view(), name="revoke-secret-link"),
    path("open/<secret>/", secret_links.follow, name="secret-link"),
]

urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("leagues/<pk>/rules/", schemes.rules, name="league-rules"),
    path("leagues/<pk>/rules/edit/", schemes.EditRules.as_view(), name="edit-rules"),
    path("leagues/<pk>/rules/upload/", schemes.UploadRules.as_view(), name="upload-rules"),
    path("leagues/<pk>/rules.toml", schemes.download, name="download-rules"),
    path("seasons/<pk>/rescore/", schemes.Rescore.as_view(), name="rescore-season"),
    path("start/", starting.StartLeague.as_view(), name="start-league"),
    path("leagues/<pk>/", include(league_pages)),
]
