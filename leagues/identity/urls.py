from django.urls import include, path

from leagues.identity import views

roster_entry_pages = [
    path("add/", views.add_to_roster, name="put-on-roster"),
    path("aliases/new/", views.AddAlias.as_view(), name="add-alias"),
    path("aliases/<alias_pk>/remove/", views.remove_alias, name="remove-alias"),
    path("note/", views.EditNote.as_view(), name="tell-apart"),
]

urlpatterns = [
    path("leagues/<pk>/roster/<player_id>/", include(roster_entry_pages)),
    path("leagues/<pk>/duplicates/", views.league_duplicates, name="league-duplicates"),
    path("office/players/", views.office_players, name="office-players"),
    path("office/duplicates/", views.office_duplicates, name="duplicates"),
    path("players/<pk>/merge/", views.choose_duplicate, name="choose-duplicate"),
    path("players/<pk>/merge/<other_pk>/", views.MergePlayers.as_view(), name="merge-players"),
    path("players/<pk>/is-not/<other_pk>/", views.keep_apart, name="keep-apart"),
    path("merges/<pk>/", views.merge, name="merge"),
    path("merges/<pk>/undo/", views.UndoMerge.as_view(), name="undo-merge"),
    path("roster-requests/", views.received_requests, name="roster-requests"),
    path("roster-requests/<pk>/answer/", views.answer_roster_request, name="answer-roster-request"),
    path(
        "roster-requests/<pk>/withdraw/",
        views.withdraw_roster_request,
        name="withdraw-roster-request",
    ),
]
