from django.urls import include, path

from leagues.models import League, Region, Venue
from leagues.queries.stamps import game_stamp, league_stamp, season_stamp
from leagues.views import (
    announcements,
    board,
    calendar,
    entry,
    figures,
    games,
    organiser,
    places,
    preview,
    pub_lists,
    public,
    roster,
    tables,
    weeks,
)
from pubpoker.pages.caching import kept_for_visitors

league_pages = [
    path("", kept_for_visitors(league_stamp)(tables.league), name="league"),
    path("manage/", organiser.manage, name="manage-league"),
    path("settings/", organiser.league_settings, name="league-settings"),
    path("status/", organiser.league_status, name="league-status"),
    path("delete/", places.delete_unused, {"model": League}, name="delete-league"),
    path("activity/", board.audit, name="league-audit"),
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
    path("enter/", entry.enter, name="enter"),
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
    path("note-shortfall/", board.note_shortfall, name="note-shortfall"),
    path("resolve-reports/", organiser.resolve_reports, name="resolve-reports"),
]

office_pages = [
    path("", board.board, name="board"),
    path("audit/", board.audit, name="audit"),
    path("mail/retry/", board.undelivered_mail, {"retry": True}, name="retry-mail"),
    path("mail/dismiss/", board.undelivered_mail, {"retry": False}, name="dismiss-mail"),
    path("figures/", figures.overview, name="figures"),
    path("figures/<slug:name>/", figures.rows, name="figure-rows"),
    path("figures/<slug:name>.<filetype>", figures.rows, name="figure-file"),
    path("announcements/", announcements.announcements, name="announcements"),
    path("announcements/<pk>/take-down/", announcements.take_down, name="take-down-announcement"),
    path("regions/", places.regions, name="regions"),
    path("regions/<pk>/", places.edit_region, name="edit-region"),
    path("regions/<pk>/delete/", places.delete_unused, {"model": Region}, name="delete-region"),
    path("pubs/", places.venues, name="venues"),
    path("pubs/new/", places.add_venue, name="add-venue"),
    path("pubs/load/", pub_lists.load, name="load-venues"),
    path("pubs/invite/", pub_lists.invite, name="invite-organisers"),
    path("pubs/<pk>/", places.edit_venue, name="edit-venue"),
    path("pubs/<pk>/leagues/new/", places.add_league, name="add-league"),
    path("pubs/<pk>/delete/", places.delete_unused, {"model": Venue}, name="delete-venue"),
    path("rounds/", calendar.rounds, name="rounds"),
    path("rounds/<pk>/", calendar.round_page, name="round"),
    path("rounds/<pk>/edit/", calendar.edit_round, name="edit-round"),
    path("rounds/<pk>/fill/", calendar.fill_round, name="fill-round"),
    path("rounds/<pk>/delete/", calendar.delete_round, name="delete-round"),
]

urlpatterns = [
    path("", include("leagues.urls.finding")),
    path("due/", organiser.due, name="due"),
    path("", include("leagues.urls.conduct")),
    path("", include("leagues.urls.imports")),
    path("", include("leagues.urls.identity")),
    path("", include("leagues.urls.exports")),
    path("", include("leagues.urls.joining")),
    path("", include("leagues.urls.nights")),
    path("", include("leagues.urls.rules")),
    path("", include("leagues.urls.outlook")),
    path("", include("leagues.urls.privacy")),
    path("leagues/<pk>/", include(league_pages)),
    path("seasons/<pk>/", include(season_pages)),
    path("weeks/<pk>/", weeks.week, name="week"),
    path("weeks/<pk>/more-time/", weeks.ask_for_time, name="ask-for-time"),
    path("weeks/<pk>/cancel-rest/", weeks.cancel_rest, name="cancel-rest"),
    path("games/<pk>/", kept_for_visitors(game_stamp)(public.game), name="game"),
    path("games/<pk>/correct/", entry.correct, name="correct"),
    path("games/<pk>/withdraw/", games.withdraw, name="withdraw"),
    path("drafts/<pk>/", preview.preview, name="preview"),
    path("drafts/<pk>/discard/", preview.discard, name="discard-draft"),
    path("actions/", include(actions)),
    path("office/", include(office_pages)),
]
