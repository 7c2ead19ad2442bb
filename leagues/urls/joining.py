from django.urls import include, path

from leagues.views import members, secret_links, starting

league_pages = [
    path("discard/", starting.delete_league, name="delete-own-league"),
    path("members/", members.members, name="league-members"),
    path("members/<user_id>/remove/", members.remove_member, name="remove-member"),
    path("link/make/", secret_links.make, name="make-secret-link"),
    path("link/revoke/", secret_links.revoke, name="revoke-secret-link"),
    path("open/<secret>/", secret_links.follow, name="secret-link"),
]

urlpatterns = [
    path("start/", starting.start_league, name="start-league"),
    path("leagues/<pk>/", include(league_pages)),
]
