from django.urls import include, path

from leagues.queries.cache_keys import game_cache_key, league_cache_key, season_cache_key
from leagues.views import actions, organiser, public, roster
from pubpoker.pages.caching import cache_public_page

league_pages = [
    path("", cache_public_page(league_cache_key, "page")(public.league), name="league"),
    path("manage/", organiser.Manage.as_view(), name="manage-league"),
    path("settings/", organiser.LeagueSettings.as_view(), name="league-settings"),
    path("status/", organiser.LeagueStatus.as_view(), name="league-status"),
    path("reports/", organiser.league_reports, name="league-reports"),
    path(
        "organisers/<user_id>/remove/", organiser.RemoveOrganiser.as_view(), name="remove-organiser"
    ),
    path("seasons/new/", organiser.StartSeason.as_view(), name="start-season"),
    path("roster/", roster.roster, name="roster"),
    path("roster/new/", roster.AddPlayer.as_view(), name="add-player"),
    path("roster/several/", roster.AddPlayers.as_view(), name="add-players"),
    path("roster/<player_id>/", roster.EditPlayer.as_view(), name="edit-player"),
    path("roster/<player_id>/guest/", roster.set_guest, name="set-guest"),
    path("roster/<player_id>/remove/", roster.take_off, name="take-off-roster"),
]

season_pages = [
    path("", cache_public_page(season_cache_key, "page")(public.season), name="season"),
    path("report/", public.ReportMistake.as_view(), name="report"),
    path("rename/", organiser.RenameSeason.as_view(), name="rename-season"),
    path("move/", organiser.MoveSeason.as_view(), name="move-season"),
    path("delete/", organiser.DeleteSeason.as_view(), name="delete-season"),
]

# Each acts on the rows named in its query string: one from that row's page, many from the board.
action_pages = [
    path("rest/", actions.Rest.as_view(), name="rest"),
    path("extend/", actions.Extend.as_view(), name="extend"),
    path("refuse-time/", actions.RefuseTime.as_view(), name="refuse-time"),
    path("leave-void/", actions.LeaveVoid.as_view(), name="leave-void"),
    path("reinstate/", actions.Reinstate.as_view(), name="reinstate"),
    path(
        "approve/", actions.AnswerCorrections.as_view(), {"grant": True}, name="approve-corrections"
    ),
    path(
        "refuse/", actions.AnswerCorrections.as_view(), {"grant": False}, name="refuse-corrections"
    ),
    path("resolve-reports/", organiser.ResolveReports.as_view(), name="resolve-reports"),
]

urlpatterns = [
    path("due/", organiser.due, name="due"),
    path("leagues/<pk>/", include(league_pages)),
    path("seasons/<pk>/", include(season_pages)),
    path("weeks/<pk>/", actions.week, name="week"),
    path("weeks/<pk>/more-time/", actions.AskForTime.as_view(), name="ask-for-time"),
    path("weeks/<pk>/cancel-rest/", actions.cancel_rest, name="cancel-rest"),
    path("games/<pk>/", cache_public_page(game_cache_key)(public.game), name="game"),
    path("games/<pk>/withdraw/", actions.Withdraw.as_view(), name="withdraw"),
    path("actions/", include(action_pages)),
]
