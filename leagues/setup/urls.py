from django.urls import include, path

from leagues.setup.views import calculator, members, schemes, secret_links, starting

league_pages = [
    path("discard/", starting.delete_league, name="delete-own-league"),
    path("members/", members.members, name="league-members"),
    path("members/<user_id>/remove/", members.remove_member, name="remove-member"),
    path("link/make/", secret_links.make, name="make-secret-link"),
    path("link/revoke/", secret_links.revoke, name="revoke-secret-link"),
    path("open/<secret>/", secret_links.follow, name="secret-link"),
]

urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("leagues/<pk>/rules/", schemes.rules, name="league-rules"),
    path("leagues/<pk>/rules/edit/", schemes.edit, name="edit-rules"),
    path("leagues/<pk>/rules/upload/", schemes.upload, name="upload-rules"),
    path("leagues/<pk>/rules.toml", schemes.download, name="download-rules"),
    path("seasons/<pk>/rescore/", schemes.rescore, name="rescore-season"),
    path("start/", starting.start_league, name="start-league"),
    path("leagues/<pk>/", include(league_pages)),
]
