from django.urls import include, path

from leagues.identity.views import aliases, merges, roster_requests

roster_entry_pages = [
    path("add/", roster_requests.put_on, name="put-on-roster"),
    path("aliases/new/", aliases.AddAlias.as_view(), name="add-alias"),
    path("aliases/<alias_pk>/remove/", aliases.remove_alias, name="remove-alias"),
    path("note/", aliases.EditNote.as_view(), name="tell-apart"),
]

urlpatterns = [
    path("leagues/<pk>/roster/<player_id>/", include(roster_entry_pages)),
    path("leagues/<pk>/duplicates/", merges.in_league, name="league-duplicates"),
    path("office/duplicates/", merges.across_leagues, name="duplicates"),
    path("players/<pk>/merge/", merges.choose, name="choose-duplicate"),
    path("players/<pk>/merge/<other_pk>/", merges.MergePlayers.as_view(), name="merge-players"),
    path("players/<pk>/is-not/<other_pk>/", merges.keep_apart, name="keep-apart"),
    path("merges/<pk>/", merges.merge, name="merge"),
    path("merges/<pk>/undo/", merges.UndoMerge.as_view(), name="undo-merge"),
    path("roster-requests/", roster_requests.received, name="roster-requests"),
    path("roster-requests/<pk>/answer/", roster_requests.answer, name="answer-roster-request"),
    path(
        "roster-requests/<pk>/withdraw/", roster_requests.withdraw, name="withdraw-roster-request"
    ),
]
