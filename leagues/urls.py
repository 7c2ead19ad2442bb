from django.urls import include, path

from leagues.queries.cache_keys import game_stamp, league_stamp, season_stamp
from leagues.views import calendar, games, organiser, public, roster, tables, weeks
from pubpoker.pages.caching import kept_for_visitors

league_pages = [
    path("", kept_for_visitors(league_stamp)(tables.league), name="league"),
    path("manage/", organiser.manage, name="manage-league"),
    path("settings/", organiser.league_settings, name="league-settings"),
    path("status/", organiser.league_status, name="league-status"),
    path("reports/", organiser.league_reports, name="league-reports"),
    path("organisers/<user_id>/remove/", organiser.remove_organiser, name="remove-organiser"),
    path("seasons/new/", calendar.start_season, name="start-season"),
    path("roster/", roster.roster, name="roster"),
    path("roster/new/", roster.add_player, name="add-player"),
    path("roster/<player_id>/", roster.edit_player, name="edit-player"),
    path("roster/<player_id>/add/", roster.put_on, name="put-on-roster"),
    path("roster/<player_id>/guest/", roster.set_guest, name="set-guest"),
    path("roster/<player_id>/remove/", roster.take_off, name="take-off-roster"),
]

season_pages = [
    path("", kept_for_visitors(season_stamp)(tables.season), name="season"),
    path("report/", public.report, name="report"),
    path("move/", calendar.move_season, name="move-season"),
    path("delete/", calendar.delete_season, name="delete-season"),
]

# Each acts on the rows named in its query string: one from that row's page, many from the board.
actions = [
    path("rest/", weeks.rest, name="rest"),
    path("extend/", weeks.extend, name="extend"),
    path("refuse-time/", weeks.refuse_time, name="refuse-time"),
    path("leave-void/", weeks.let_stand, name="leave-void"),
    path("reinstate/", games.reinstate, name="reinstate"),
    path("approve/", games.answer_corrections, {"grant": True}, name="approve-corrections"),
    path("refuse/", games.answer_corrections, {"grant": False}, name="refuse-corrections"),
    path("resolve-reports/", organiser.resolve_reports, name="resolve-reports"),
]

office_pages = [
    path("rounds/", calendar.rounds, name="rounds"),
    path("rounds/<pk>/", calendar.round_page, name="round"),
    path("rounds/<pk>/edit/", calendar.edit_round, name="edit-round"),
    path("rounds/<pk>/fill/", calendar.fill_round, name="fill-round"),
    path("rounds/<pk>/delete/", calendar.delete_round, name="delete-round"),
]

urlpatterns = [
    path("due/", organiser.due, name="due"),
    path("leagues/<pk>/", include(league_pages)),
    path("seasons/<pk>/", include(season_pages)),
    path("weeks/<pk>/", weeks.week, name="week"),
    path("weeks/<pk>/more-time/", weeks.ask_for_time, name="ask-for-time"),
    path("weeks/<pk>/cancel-rest/", weeks.cancel_rest, name="cancel-rest"),
    path("games/<pk>/", kept_for_visitors(game_stamp)(public.game), name="game"),
    path("games/<pk>/withdraw/", games.withdraw, name="withdraw"),
    path("actions/", include(actions)),
    path("office/", include(office_pages)),
]
